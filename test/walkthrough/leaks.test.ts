import { expect, test } from "vitest";
import { findLeaks, findLeaksInLargeFile } from "../../packages/core/src/subject/change/leaks.js";
import { githubToken, noise, privateKey } from "../support/secrets.js";
import { branchFrom, commitAll, numbered, repository } from "./repository.js";

const placesOf = ({ leaks }) => leaks.map(({ commit, path, line, kind }) => [commit, path, line, kind]);

test("each token or private key that a commit adds is listed once, wherever it stands and whatever became of it", async () => {
  const project = repository();
  const [old, gone, message, ignored, name] = ["old", "gone", "message", "ignored", "name"].map(githubToken);
  const { pem, body } = privateKey();
  branchFrom(project, { "old.js": `use("${old}");\n`, ".delphi-config.json": { ignore: ["data/"] } });
  const first = project.commit({ "a.js": `a();\nuse("${gone}");\n`, "old.js": `b();\nuse("${old}");\n` });
  const second = project.commit({ "deploy.key": pem, "copy.js": `use("${gone}");\n` }, `Deploy\n\nUse ${message}`);
  const third = project.commit({ "data/a": ignored, [name]: "a\n", "b.py": `password = "${noise(20)}"\n` });
  project.git("rm", "a.js", "copy.js", "deploy.key");
  commitAll(project);

  const change = await project.change();
  expect(placesOf(change)).toEqual([
    [first, "a.js", 2, "GitHub token"],
    [second, "", 3, "GitHub token"],
    [second, "deploy.key", 2, "private key"],
    [third, "data/a", 1, "GitHub token"],
    [third, "[masked GitHub token]", 1, "GitHub token"],
  ]);
  for (const secret of [gone, message, ignored, name, ...body]) {
    expect(JSON.stringify(change.leaks)).not.toContain(secret.slice(8, 20));
  }
  expect(change.transientFiles).toEqual([
    { path: "a.js", commit: first },
    { path: "copy.js", commit: second },
    { path: "deploy.key", commit: second },
  ]);

  project.git("reset", "--soft", "main");
  project.git("rm", "-f", "data/a", name);
  commitAll(project);
  expect(await project.change()).toMatchObject({ leaks: [], transientFiles: [] });
});

test("a key has one fingerprint however it is quoted, and another key has another", () => {
  const { pem, body } = privateKey();
  const other = pem.replace(body[3], body[3].toLowerCase());
  const [plain, quoted, changed, ...rest] = findLeaks(`${pem}\n${JSON.stringify({ pem })}\n${other}`);
  expect(rest).toEqual([]);
  expect(quoted.fingerprint).toBe(plain.fingerprint);
  expect(changed.fingerprint).not.toBe(plain.fingerprint);
});

test("a file that is searched in pieces has the same leaks, in UTF-16 too", async () => {
  const project = repository();
  const { pem } = privateKey();
  const text = numbered(2500, (at) => `row ${githubToken(`${at}`)}\n${pem}`);
  project.commit({ a: text, b: Buffer.from(`\ufeff${text}`, "utf16le") });
  const whole = findLeaks(text);
  expect([text.length > 2 << 20, whole.length]).toEqual([true, 5000]);
  for (const path of ["a", "b"]) expect(await findLeaksInLargeFile(project.root, `HEAD:${path}`)).toEqual(whole);
});
