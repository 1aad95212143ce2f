import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel, scratchProject } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { validRun } from "./sarif-schema.js";

const STATEMENT = "实现用户注册流程，支持邮箱验证和密码重置";

const tokensOf = ({ usage }) => (usage.input_tokens + usage.output_tokens).toLocaleString("en");

function rejecting(call) {
  if (call.round > 1) return vote(call, "agree");
  if (call.role === "technical") return refuse([blocker("Plain passwords", "Passwords are stored in plain text.")]);
}

test("with no review, the list says so and a page is an error", async () => {
  const project = scratchProject();
  const said = expect.stringContaining("No review is on record");
  expect(await project.run(["report"])).toMatchObject({ code: 0, stdout: said });
  expect(await project.run(["report", "--html", "r.html"])).toMatchObject({ code: 2, stderr: said });
  expect(project.exists("r.html")).toBe(false);
});

test("a past review names its report where that is, also from a linked work tree", async () => {
  const { project } = await projectWithPanel();
  const { id } = await project.review(["design.md"]);
  project.commit({}, "Start");
  project.git("worktree", "add", "linked");
  const { stdout } = await project.run(["report", id, "--format", "json"], { cwd: join(project.root, "linked") });
  const { report } = JSON.parse(stdout);
  expect(existsSync(resolve(project.root, "linked", report)), report).toBe(true);
});

test("past reviews are listed newest first, and each prints as it did", async () => {
  const { project, provider } = await projectWithPanel(rejecting);
  const design = await project.review(["design.md"]);
  provider.script = () => undefined;
  const statement = await project.review(["--mode", "requirements", "--text", STATEMENT]);
  const report = async (...args) => {
    const { code, stdout, stderr } = await project.run(["report", ...args]);
    expect(code, stderr).toBe(0);
    return stdout;
  };

  const rows = (await report()).split("\n").slice(1, 3);
  const when = expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d$/);
  expect(rows.map((row) => row.split(/ {2,}/))).toEqual([
    [statement.id, when, "requirements", "APPROVED", "main", tokensOf(statement), "-", STATEMENT],
    [design.id, when, "design", "REQUEST_CHANGES", "main", tokensOf(design), "-", "design.md"],
  ]);
  expect(JSON.parse(await report("--format", "json")).reviews.map(({ id }) => id)).toEqual([statement.id, design.id]);

  expect(await report(design.id)).toMatch(/^\[DelphiReview\].*design\.md:5/s);
  expect(design).toMatchObject(JSON.parse(await report(design.id, "--format", "json")));
  expect(validRun(await report(design.id, "--format", "sarif")).results[0].message.text).toContain("Plain passwords");

  expect(await report("--html", "页 面.html")).toContain(statement.id);
  expect(project.read("页 面.html")).toContain("评审通过");
  await report(design.id, "--html", "页 面.html");
  expect(project.read("页 面.html")).toContain("<mark>Passwords are stored in plain text.</mark>");
});

test("an unknown id or a file that cannot be written gets its cause, and nothing is lost", async () => {
  const { project } = await projectWithPanel();
  await project.review(["design.md"]);
  for (const [args, cause] of [
    [["nothing-like-it"], "nothing-like-it"],
    [["--html", "absent/r.html"], "its folder does not exist"],
    [["--html", ".git"], "it is a folder"],
    [["--html", "design.md"], "would replace a file that is not HTML"],
  ]) {
    const stderr = expect.stringContaining(cause);
    expect(await project.run(["report", ...args])).toMatchObject({ code: 2, stdout: "", stderr });
  }
  expect(project.read("design.md")).toBe(DESIGN);
  const { stdout } = await project.run(["report", "nothing-like-it", "--format", "json"]);
  expect(JSON.parse(stdout).error.code).toBe("DelphiInputError");
});

test("a review that cannot start still prints valid SARIF", async () => {
  const { code, stdout } = await scratchProject().run(["review", "--text", DESIGN, "--format", "sarif"]);
  expect(code).toBe(2);
  expect(validRun(stdout).invocations[0].executionSuccessful).toBe(false);
});
