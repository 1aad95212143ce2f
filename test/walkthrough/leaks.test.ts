import { describe, expect, test } from "vitest";
import { findLeaks, findLeaksInLargeFile } from "../../packages/core/src/subject/change/leaks.js";
import { githubToken, noise, privateKey } from "../support/secrets.js";
import { branchWithPanel, waiveAll } from "./panel.js";
import { addRemote, branchFrom, commitAll, numbered, repository } from "./repository.js";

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

describe("a token that is added in one commit and removed in the next", () => {
  const token = githubToken("real");

  async function mayPush(project) {
    const input = `refs/heads/work ${project.git("rev-parse", "HEAD")} refs/heads/work ${"0".repeat(40)}\n`;
    const url = project.git("remote", "get-url", "origin");
    return (await project.run(["hook", "pre-push", "origin", url], { input })).code === 0;
  }

  /** The change is approved first, and the two commits leave its diff as it was. */
  async function rejected() {
    const branch = await branchWithPanel({ "a.js": "a();\n" });
    const { project, walk } = branch;
    addRemote(project);
    project.git("push", "origin", "main");
    const clean = project.commit({ "a.js": "b();\n" });
    expect((await walk()).verdict).toBe("APPROVED");
    const commit = project.commit({ "try.js": `a();\nuse("${token}");\n` });
    project.git("rm", "try.js");
    project.commit({});
    expect(await mayPush(project)).toBe(false);
    const result = await walk();
    expect(result).toMatchObject({
      code: 1,
      calls: [],
      failed_issues: [{ title: "A secret (GitHub token) in try.js", file: "try.js", line: 2 }],
    });
    expect(JSON.stringify(result)).toContain(`Rewrite commit ${commit.slice(0, 12)}`);
    expect(JSON.stringify(result)).not.toContain(token);
    expect(await mayPush(project)).toBe(false);
    return { ...branch, clean, commit };
  }

  test("is a blocker that no answer and no further commit closes, but rewritten history does", async () => {
    const { project, walk, clean } = await rejected();
    expect((await walk(["--addressed", "It is removed"])).code).toBe(1);
    project.commit({ "b.js": "c();\n" });
    expect((await walk()).code).toBe(1);
    await walk(["--base", "HEAD~"]);
    expect(await mayPush(project)).toBe(false);

    project.git("reset", "--soft", clean);
    project.commit({});
    expect((await walk()).verdict).toBe("APPROVED");
    expect(await mayPush(project)).toBe(true);
  });

  test("a waiver closes it for that token alone, and the seats are told of the file", async () => {
    const { project, walk, commit } = await rejected();
    project.commit({ "b.js": "c();\n" });
    await waiveAll(project, await walk());
    expect(await mayPush(project)).toBe(false);
    const { verdict, calls } = await walk();
    expect([verdict, await mayPush(project)]).toEqual(["APPROVED", true]);
    expect(calls[0].prompt).toContain(`- try.js (${commit.slice(0, 12)})`);

    project.commit({}, `Use ${githubToken("other")}`);
    expect((await walk()).failed_issues).toMatchObject([{ title: "A secret (GitHub token) in a commit message" }]);
  });
});

test("a token in staged work is a blocker before it is committed, in the subject's language", async () => {
  const { project, walk } = await branchWithPanel({});
  const stage = (text) => {
    project.write("说明.md", `${"这是一份部署说明，写给值班的同事。\n".repeat(3)}${text}\n`);
    project.git("add", "说明.md");
    return walk(["--staged"]);
  };
  expect((await stage(githubToken("staged"))).findings).toMatchObject([
    { title: "说明.md 中有密钥（GitHub token）", detail: expect.stringContaining("尚未提交") },
  ]);
  expect((await stage("令牌在环境变量里。")).verdict).toBe("APPROVED");
});
