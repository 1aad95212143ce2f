import { verifyBuild } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { addRemote } from "../walkthrough/repository.js";
import { closed, gatedProject, OPEN, WALK } from "./evidence.js";

/** Each feature has its own build gate. */

const BILLING = "# Billing\n\n## Invoices\nAn invoice is sent each month.\nCard numbers are written to the log.\n";
const play = (project, commands) => commands.split(", ").map((command) => project.git(...command.split(" ")));
const statusOf = async (project) => JSON.parse((await project.run(["status", "--json"])).stdout);

test.for(["billing.md", "design.md"])("a rejected %s on one branch leaves another's gate open", async (name) => {
  const { project, root, approved, rejected } = await gatedProject();
  project.git("switch", "-c", "auth");
  project.commit({ "design.md": project.read("design.md") });
  await approved(["design.md"]);
  project.git("switch", "-c", "billing", "main");
  expect(verifyBuild(root)).toEqual(closed(/No design has been approved for the branch billing/));
  project.commit({ [name]: BILLING.replace("the log", "a vault") });
  await approved([name]);
  project.commit({ [name]: BILLING });
  await rejected([name]);
  expect(verifyBuild(root)).toEqual(closed(/ended in REQUEST_CHANGES: F1/));
  expect((await statusOf(project)).blockers).toMatchObject([{ id: "F1", branch: "billing" }]);
  project.git("switch", "auth");
  expect(verifyBuild(root)).toEqual(OPEN);
  expect((await statusOf(project)).next).not.toBe("fix");
});

test.for([
  ["itself", "switch feature", true],
  ["itself, rebased", "switch main, commit --allow-empty -m Other, rebase main feature", true],
  ["one made from it", "switch -c child", true],
  ["one made from the default branch", "switch -c sibling main", false],
  ["the default branch", "switch main", false],
  ["the default branch after a merge", "switch main, merge --no-ff --no-edit feature", false],
  ["new work after a merge", "switch main, merge feature, switch -c next", false],
  ["new work after a squash", "switch main, merge --squash feature, commit -m Squashed, switch -c next", false],
  ["new work under its name", "switch main, merge feature, branch -d feature, switch -c feature", false],
])("a feature's approval and specification, on %s", async ([, commands, isItsOwn]) => {
  const { project, provider, root, approved } = await gatedProject();
  addRemote(project);
  play(project, "push origin main, switch -c feature");
  await approved(["design.md"]);
  project.commit({ "design.md": project.read("design.md"), "a.js": "built();\n" });
  play(project, commands);
  expect(verifyBuild(root).ok).toBe(isItsOwn);
  project.commit({ "b.js": "more();\n" });
  await approved(WALK);
  expect(provider.calls.at(-1).prompt.includes("The approved specification")).toBe(isItsOwn);
});

test("a design that is approved on the default branch holds for a branch made then, until that is merged", async () => {
  const { project, root, approved } = await gatedProject();
  await approved(["design.md"]);
  project.commit({ "design.md": project.read("design.md") });
  project.git("switch", "-c", "feature");
  project.commit({ "a.js": "built();\n" });
  expect(verifyBuild(root)).toEqual(OPEN);
  play(project, "switch main, merge feature, switch -c next");
  expect(verifyBuild(root)).toEqual(closed(/If design.md is the design of this work too/));
  expect(await approved(["design.md"])).toMatchObject({ reused: true });
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("a branch made from a feature does not shed the blockers of its design", async () => {
  const { project, root, approved, rejected } = await gatedProject();
  project.git("switch", "-c", "feature");
  project.commit({ "billing.md": BILLING });
  await rejected(["billing.md"]);
  project.git("switch", "-c", "child");
  expect((await approved(["design.md"])).evidence).toEqual([]);
  expect(verifyBuild(root)).toEqual(closed(/billing.md has text that review/));
});

test("other requirements shut the gate until the design has been judged against them", async () => {
  const { root, approved } = await gatedProject();
  const require = (text) => approved(["--mode", "requirements", "--text", text]);
  await require("A user signs in with a password.");
  await approved(["design.md"]);
  await require("A user signs in with a password.");
  expect(verifyBuild(root)).toEqual(OPEN);
  await require("An admin exports all invoices as CSV.");
  expect(verifyBuild(root)).toEqual(closed(/Other requirements have been approved/));
  await approved(["design.md"]);
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("a feature's walkthrough is reused after its merge, where its specification no longer applies", async () => {
  const { project, approved } = await gatedProject();
  addRemote(project);
  play(project, "push origin main, switch -c feature");
  await approved(["design.md"]);
  project.commit({ "a.js": "built();\n" });
  await approved(WALK);
  for (const commands of ["switch main, merge feature", "switch feature, branch -f main origin/main"]) {
    play(project, commands);
    expect((await approved(WALK)).reused, commands).toBe(true);
  }
});

test("a sprint can be closed after its branch is merged", async () => {
  const { project, approved } = await gatedProject();
  const step = async (phase) => (await project.run(["phase-transition", phase, "in_progress"])).code;
  project.git("switch", "-c", "feature");
  await approved(["design.md"]);
  expect(await step("BUILD")).toBe(0);
  project.commit({ "design.md": project.read("design.md"), "a.js": "built();\n" });
  play(project, "switch main, merge feature");
  expect([await step("BUILD"), await step("CLOSE")]).toEqual([1, 0]);
});

test("reuse on another branch leaves the cost where it was paid", async () => {
  const { project, approved } = await gatedProject();
  project.git("switch", "-c", "first");
  const { id } = await approved(["design.md"]);
  project.git("switch", "-c", "second");
  await approved(["design.md"]);
  expect(project.json(`.git/xp-gate/${id}/record.json`)).toMatchObject({
    branch: "first",
    uses: [{ branch: "first" }, { branch: "second" }],
  });
  const { stdout } = await project.run(["report"]);
  expect([stdout.includes("first"), stdout.includes("second")]).toEqual([true, false]);
});

test("status names each blocker that a gate names, also after the branch is renamed", async () => {
  const { project, rejected } = await gatedProject();
  project.git("switch", "-c", "work");
  project.commit({ "a.js": "unsafe();\n" });
  await rejected(WALK);
  for (const commands of ["branch -m other", "switch --detach"]) {
    play(project, commands);
    const { gates, blockers } = await statusOf(project);
    expect([gates.push, blockers]).toMatchObject([closed(/F1 It is unsafe/), [{ id: "F1" }]]);
  }
});

test("status does not say that a push would be refused when git runs no hook", async () => {
  const { project } = await gatedProject();
  await project.run(["init", "--yes"]);
  await project.review(["design.md"]);
  project.git("switch", "-c", "work");
  project.commit({ "a.js": "work();\n" });
  expect(await statusOf(project)).toMatchObject({
    runs_push_hook: true,
    next_step: expect.stringContaining("would refuse"),
  });
  project.git("config", "core.hooksPath", ".githooks");
  expect(await statusOf(project)).toMatchObject({
    runs_push_hook: false,
    next_step: expect.stringContaining("runs no push hook"),
  });
});
