import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WALK } from "../gates/evidence.js";
import { projectWithPanel, REPOSITORY } from "../support/project.js";
import { buildOlderProject, EVAL, PLAIN } from "./older-project.js";
import { remindedOf } from "./panel.js";

/** In each format, xp-gate rejected branch `bad` and design.md, approved branch `good`, and approved api.md after a fix. */
async function olderProject(format, folder = ".") {
  const fixture = join(REPOSITORY, `test/fixtures/reviews-${format}-history`);
  const { project, provider } = await projectWithPanel();
  buildOlderProject(project);
  if (folder !== ".") project.git("worktree", "add", "--detach", folder);
  for (const name of readdirSync(fixture, { recursive: true }).filter((one) => one.endsWith(".json"))) {
    const text = readFileSync(join(fixture, name), "utf8").replace(/127\.0\.0\.1:\d+/g, new URL(provider.url).host);
    project.write(join(folder, ".xp-gate/reviews", name), text);
  }
  project.write(join(folder, ".xp-gate/reviews/.gitignore"), "*\n");
  return { project, provider };
}

test.for([
  [1, []],
  [1, ["docket.json"]],
  [2, []],
  [2, ["docket.json"]],
])("approvals of format %i are reused, and its rejections stand, with %j lost", async ([format, lost]) => {
  const { project, provider } = await olderProject(format);
  for (const name of lost) rmSync(join(project.root, ".xp-gate/reviews", name));
  expect((await project.run(["verify", "push"])).stdout).toMatch(/ended in REQUEST_CHANGES: F1 Unsafe/);
  expect(project.exists(".xp-gate")).toBe(false);
  expect(await project.review(WALK)).toMatchObject({ code: 1, reused: true });
  project.git("switch", "good");
  project.git("commit", "--amend", "--message=Reworded");
  expect(await project.review(WALK)).toMatchObject({ code: 0, reused: true });
  const designsBranch = format === 1 ? "good" : "bad";
  project.git("switch", designsBranch);
  expect((await project.review(["api.md"])).next_step).toMatch(/: design.md: F1[^;]*\. Put/);
  expect(provider.calls).toEqual([]);

  provider.script = remindedOf(EVAL);
  project.git("switch", "--create", "renamed", "bad");
  project.commit({ "b.js": "more();\n" });
  expect(await project.review(WALK)).toMatchObject({ code: 1, failed_issues: [{ id: "F1" }] });
  provider.script = remindedOf(PLAIN);
  project.write("design.md", project.read("design.md").replace("in plain text", "hashed"));
  expect(await project.review(["design.md"])).toMatchObject({ code: 0, findings: [{ status: "resolved" }] });
  expect((await project.run(["verify", "build"])).code).toBe(0);
});

test("the records that version 0.1 left in a linked work tree move to the repository", async () => {
  const { project } = await olderProject(1, "../linked");
  expect(await project.review(WALK)).toMatchObject({ code: 1, reused: true });
  project.git("worktree", "remove", "--force", "../linked");
  expect(await project.review(["design.md"])).toMatchObject({ code: 1, reused: true });
});

test("a cache of the store carries a rejection and its fix to another clone", async () => {
  const { project, provider } = await olderProject(2);
  await project.review(WALK);
  const cwd = join(project.top, "clone");
  project.git("clone", "--branch=main", ".", cwd);
  for (const name of [".git/xp-gate", ".delphi-config.json"])
    cpSync(join(project.root, name), join(cwd, name), { recursive: true });
  project.git("-C", cwd, "switch", "--detach", "origin/bad");
  project.write("../clone/a.js", project.read("a.js").replace(EVAL, "read(input);"));
  project.git("-C", cwd, "commit", "--amend", "--no-edit", "a.js");
  provider.script = remindedOf(EVAL);
  const result = await project.review([...WALK, "--base", "origin/main"], { cwd });
  expect(result).toMatchObject({ code: 0, rounds: [{ round: 2 }], findings: [{ id: "F1", status: "resolved" }] });
});

test("older records that git tracks are neither moved nor trusted", async () => {
  const { project } = await olderProject(2);
  project.git("switch", "good");
  project.git("add", "--force", ".xp-gate");
  expect(await project.review(WALK)).toMatchObject({ code: 0, reused: false });
  expect(project.exists(".xp-gate/reviews/docket.json")).toBe(true);
});

test("an older record that cannot be read is moved as it is, and shuts the gates", async () => {
  const { project } = await olderProject(2);
  const [id] = readdirSync(join(project.root, ".xp-gate/reviews")).filter((name) => /^\d/.test(name));
  project.write(`.xp-gate/reviews/${id}/record.json`, "{ torn");
  expect((await project.review(WALK)).error.message).toContain(`${id}/record.json is damaged`);
  expect(project.read(`.git/xp-gate/${id}/record.json`)).toBe("{ torn");
});
