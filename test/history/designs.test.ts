import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { verifyBuild } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { CONSENSUS, closed, gatedProject, OPEN, rejecting, SPECIFICATION_FILE } from "../gates/evidence.js";
import { DESIGN } from "../support/project.js";
import { objectingTo } from "../walkthrough/panel.js";
import { remindedOf } from "./panel.js";

const PLAIN = "Passwords are stored in plain text.";
const API = "# API\n\n## Errors\nEvery error has a code and a message, and none has a stack trace.\n";

async function rejectedProject(files, before = undefined) {
  const { project, provider, root } = await gatedProject();
  project.write("api.md", API);
  if (before) await project.review(before);
  provider.script = objectingTo(PLAIN);
  expect((await project.review(files)).verdict).toBe("REQUEST_CHANGES");
  provider.script = remindedOf(PLAIN);
  return { project, provider, root };
}

test.for([
  ["as it was", () => "design.md"],
  ["edited", (project) => project.write("design.md", DESIGN.replace("plain text", "a table")) ?? "design.md"],
  ["renamed", ({ root }) => renameSync(join(root, "design.md"), join(root, "plan.txt")) ?? "plan.txt"],
])("a file that is left out of the next review, %s, keeps the gate shut until it is gone", async ([, alter]) => {
  const { project, root } = await rejectedProject(["api.md", "design.md"]);
  const path = alter(project);
  const alone = await project.review(["api.md"]);
  expect(alone).toMatchObject({ findings: [], evidence: [], next_step: expect.stringContaining(`${path}: F1`) });
  expect([verifyBuild(root).ok, project.exists(CONSENSUS)]).toEqual([false, false]);
  rmSync(join(root, path));
  expect((await project.review(["api.md"])).reused).toBe(true);
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("an old approval that is run again opens nothing while another design stands rejected", async () => {
  const { project, root } = await rejectedProject(["design.md"], ["api.md"]);
  expect(await project.review(["api.md"])).toMatchObject({ reused: true, evidence: [] });
  expect(verifyBuild(root)).toEqual(closed(/design.md has text that review \S+ rejected: F1 Unsafe/));
});

test("a sentence that is moved to another file is not fixed, and a note that quotes it blocks nothing", async () => {
  const { project, root } = await rejectedProject(["design.md"]);
  project.write("design.md", DESIGN.replace(PLAIN, "See the appendix."));
  project.write("notes.md", `The panel objected to:\n\n> ${PLAIN}\n`);
  project.write("appendix.md", `# Appendix\n\n${PLAIN}\n`);
  expect((await project.review(["design.md"])).next_step).toMatch(/: appendix.md: F1[^;]*\. Put/);
  project.write("appendix.md", "# Appendix\n\nPasswords are hashed.\n");
  await project.review(["design.md"]);
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("a rejected text under a new name, with one more sentence, keeps its ledger", async () => {
  const { project, root } = await rejectedProject(["design.md"]);
  rmSync(join(root, "design.md"));
  const text = DESIGN.replace(PLAIN, `${PLAIN} That is simple.`);
  project.write("plan.md", text);
  for (const subject of [["plan.md"], ["--text", `${text}\nMore.`]]) {
    expect(await project.review(subject)).toMatchObject({ code: 1, failed_issues: [{ id: "F1", line: 5 }] });
  }
});

test("going back to an approved text reuses its approval, unless a later vote was on text that it has too", async () => {
  const { project, provider, root } = await gatedProject();
  await project.review(["design.md"]);
  for (const [quote, reused] of [
    ["Tokens never expire.", true],
    [PLAIN, false],
  ]) {
    provider.script = objectingTo(quote);
    project.write("design.md", `${DESIGN}${reused ? quote : "More."}\n`);
    expect((await project.review(["design.md"])).code).toBe(1);
    project.write("design.md", DESIGN);
    expect((await project.review(["design.md"])).reused).toBe(reused);
    expect(verifyBuild(root).ok).toBe(reused);
  }
});

test("a diff that is piped in neither shuts the build gate nor touches the specification", async () => {
  const { project, provider, root } = await gatedProject();
  await project.review(["design.md"]);
  project.write(SPECIFICATION_FILE, "kept");
  for (const [limit, script] of [undefined, rejecting].entries()) {
    provider.script = script ?? (() => undefined);
    project.write("src/app.js", `export const limit = ${limit};\n`);
    expect(await project.review(["-"], { input: project.git("diff") })).toMatchObject({ code: limit, evidence: [] });
    expect([verifyBuild(root), project.read(SPECIFICATION_FILE)]).toEqual([OPEN, "kept"]);
  }
});

test("once a rejected design is deleted, the gate names the approved one to run again", async () => {
  const { project, root, approved, rejected } = await gatedProject();
  project.write("billing.md", "# Billing\n\nAn invoice is sent each month.\nCard numbers are written to the log.\n");
  await approved(["design.md"]);
  await rejected(["billing.md"]);
  rmSync(join(root, "billing.md"));
  expect(verifyBuild(root)).toEqual(closed(/Run `xp-gate review design.md`/));
  expect(await approved(["design.md"])).toMatchObject({ reused: true });
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("a fix that is undone brings the blocker back, though the sentence has gained a word", async () => {
  const { project, provider } = await rejectedProject(["design.md"]);
  project.write("design.md", DESIGN.replace(PLAIN, "Passwords are hashed."));
  expect((await project.review(["design.md"])).code).toBe(0);
  project.write("design.md", DESIGN.replace("Passwords", "Our passwords"));
  provider.script = remindedOf("plain text");
  expect((await project.review(["design.md"])).failed_issues).toMatchObject([{ id: "F1" }]);
});
