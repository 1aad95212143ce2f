import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { review as reviewInProcess } from "@xp-gate/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { DESIGN } from "../support/project.js";
import { lookUp } from "../support/provider.js";
import { branchWithPanel, readBy, WALKTHROUGH } from "./panel.js";
import { commitAll, numbered } from "./repository.js";

const PRIVATE = ["config/master.key", "infra/terraform.tfstate", "rootkey.csv"];
/** Plain words, which masking leaves alone. */
const textOf = (path, lines = 9) => numbered(lines, (at) => `confidential line ${at} of file ${PRIVATE.indexOf(path)}`);

const lookingEverywhere = ({ turn }) => {
  const reads = [...PRIVATE, "moved.txt", "link.md"].flatMap((path) =>
    ["head", "base"].map((side) => ["read_file", { path, side }]),
  );
  return turn === 0 ? lookUp(["search", { pattern: "line \\d of" }], ...reads) : undefined;
};

test("a file for keys or state reaches no seat by any way in", async () => {
  const { project, provider } = await branchWithPanel({ "a.js": "a();\n" }, { script: lookingEverywhere });
  const writeAll = (lines) => {
    for (const path of PRIVATE) project.write(path, textOf(path, lines));
  };
  /** Gives what the command printed, once it is sure that nothing private was sent or printed. */
  async function review(args, { input = undefined, isRefused = false } = {}) {
    const earlier = provider.calls.length;
    const { stdout, stderr } = await project.run(["review", ...args], { input });
    const calls = provider.calls.slice(earlier);
    expect(JSON.stringify(calls.map(({ body }) => body)) + stdout + stderr, args.join(" ")).not.toContain(
      "confidential",
    );
    expect(calls.length === 0, `${args.join(" ")}: ${stdout}${stderr}`).toBe(isRefused);
    return stdout + stderr;
  }
  let edits = 0;
  const withEdit = (args) => {
    project.write("a.js", `a(${++edits});\n`);
    project.git("add", "a.js");
    return review(args);
  };

  writeAll();
  expect(await withEdit(["--uncommitted"])).toContain(`Untracked, and not reviewed: ${PRIVATE.join(", ")}`);
  project.git("add", ...PRIVATE);
  expect(await withEdit(["--staged"])).toContain("private: rootkey.csv");
  commitAll(project);
  project.commit({ "b.js": "b();\n" });
  await review(WALKTHROUGH);
  writeAll(10);
  await withEdit(["--uncommitted", "--base", "HEAD"]);

  for (const flags of [[], ["--color=always"], ["--no-prefix", "--word-diff"]]) {
    project.write("a.js", `a(${++edits});\n`);
    expect(await review(["-"], { input: project.git("diff", ...flags, "main") })).toContain("master.key");
    expect(JSON.stringify(provider.calls.at(-1).body)).toContain(`a(${edits});`);
  }
  project.write("../work.patch", project.git("log", "--patch", "main.."));
  await review(["../work.patch"]);
  await review(["design.md", "--context", "../work.patch"]);

  symlinkSync(PRIVATE[0], join(project.root, "link.md"));
  for (const path of [...PRIVATE, "link.md"]) await review([path], { isRefused: true });
  for (const flag of ["--context", "--findings"]) await review(["design.md", flag, PRIVATE[1]], { isRefused: true });
  commitAll(project);
  project.write("design.md", `${DESIGN}\n${[...PRIVATE, "link.md"].map((path) => `See [this](${path}).\n`).join("")}`);
  await review(["design.md"]);

  project.git("mv", PRIVATE[0], "moved.txt");
  project.git("rm", PRIVATE[1]);
  project.write("moved.txt", textOf(PRIVATE[0], 11));
  commitAll(project);
  await review([...WALKTHROUGH, "--base", "HEAD~"]);
});

test("untracked tables, dumps and logs are named, and sent once they are staged", async () => {
  const { project, walk } = await branchWithPanel({ "a.js": "a();\n" });
  const data = ["backup-2024.json", "dump.sql", "logs/app.log.1", "nohup.out", "客户.csv"];
  const source = ["db/migrations/001_users.sql", "logs/format.js", "src/dump.js", "src/login.json"];
  for (const path of data) project.write(path, `a row of ${path}\n`);
  for (const path of source) project.write(path, `source of ${path}\n`);
  const untracked = await walk(["--uncommitted"]);
  expect(untracked.files.map(({ path }) => path)).toEqual(source);
  expect(untracked.warnings).toContainEqual(expect.stringContaining(`${data.join(", ")}. Tables, dumps and logs`));
  expect(JSON.stringify(untracked.calls.map(({ body }) => body))).not.toContain("a row of");

  project.git("add", "dump.sql");
  expect(readBy("technical", (await walk(["--uncommitted"])).calls).match(/a row of .*/g)).toEqual([
    "a row of dump.sql",
  ]);
});

test("an untracked data file is held back from 20 KB, and a secret in uncommitted work names no commit", async () => {
  const { project, walk } = await branchWithPanel({ "a.js": "a();\n" });
  const large = ["users.json", "users.xml", "users.yaml"];
  for (const path of large) project.write(path, "a row\n".padEnd(20_480));
  project.write("small.json", "{}\n".padEnd(20_479));
  project.write("yarn.lock", "b@1.0.0:\n".padEnd(20_480));
  project.write("package-lock.json", "{}\n".padEnd(20_480));
  project.write(".env", "DB_PASSWORD=Tr0ub4dor3xyz\n");
  const { files, warnings, calls } = await walk(["--uncommitted"]);
  expect(files.map(({ path }) => path)).toEqual([".env", "package-lock.json", "small.json", "yarn.lock"]);
  expect(warnings).toContainEqual(expect.stringContaining(`not reviewed: ${large.join(", ")}.`));
  expect(JSON.stringify(calls.map(({ body }) => body))).not.toMatch(/a row\\n|Tr0ub4dor/);
  expect(warnings.filter((text) => text.includes("a secret"))).toEqual([
    expect.stringMatching(/^Work that is not committed .* in \.env\).*\.gitignore/),
  ]);
});

test.each([
  ["terraform.tfstate", "old.txt", "old.txt private"],
  ["customers", "clients", "clients/a.txt ignored"],
])("moving %s to %s is named as the cause, and a person can accept it", async (from, to, leftOut) => {
  const files = { "terraform.tfstate": "state\n", "customers/a.txt": "row\n" };
  const { project, provider, walk } = await branchWithPanel({
    ...files,
    "customers/.delphi-config.json": { ignore: ["*.txt"] },
  });
  project.git("mv", from, to);
  if (from === "customers") project.git("mv", "clients/.delphi-config.json", "clients/settings.json");
  commitAll(project);
  const held = await walk();
  expect(held.files.map(({ path, reason }) => `${path} ${reason}`)).toContain(leftOut);
  expect(JSON.stringify(held)).toContain("were renamed from or to a name");
  expect(JSON.stringify(held)).not.toContain("base's config");
  expect(held.evidence).toEqual([]);

  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const confirm = vi.fn(async () => true);
  provider.calls = [];
  const accepted = await reviewInProcess({ mode: "code-walkthrough", cwd: project.root }, { confirm });
  expect(confirm.mock.calls).toEqual([[expect.stringContaining("because of a rename")]]);
  expect([accepted.evidence, provider.calls]).toEqual([expect.arrayContaining([".code-walkthrough-result.json"]), []]);
});
