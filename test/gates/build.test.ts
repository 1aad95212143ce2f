import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { verifyBuild, verifyConsensus, verifyPush } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { DESIGN } from "../support/project.js";
import {
  CONSENSUS,
  closed,
  DESIGN_EVIDENCE,
  gatedProject,
  OPEN,
  REQUIRE,
  SPECIFICATION_FILE,
  WALK,
} from "./evidence.js";

const INDEX = ".git/xp-gate/index.json";
const PLAN = `${DESIGN}\n## 任务\n- [ ] Hash the passwords\n  1. [ ] Pick a cost\n\nRead \`list[ ]\` first.\n`;

test("a design may be saved again or ticked off, and not otherwise changed", async () => {
  const { project, root, approved } = await gatedProject();
  project.write("design.md", PLAN);
  await approved(["design.md"]);
  const changed = closed(/design.md has changed since it was approved. Run `xp-gate review design.md`/);
  for (const [label, content, expected] of [
    ["CRLF", PLAN.replaceAll("\n", "\r\n"), OPEN],
    ["CR", PLAN.replaceAll("\n", "\r"), OPEN],
    ["a byte-order mark", `\ufeff${PLAN}`, OPEN],
    ["UTF-16", Buffer.from(`\ufeff${PLAN}`, "utf16le"), OPEN],
    ["white space at line ends", PLAN.replaceAll("\n", " \t\n"), OPEN],
    ["no last line end", PLAN.trimEnd(), OPEN],
    ["ticked boxes", PLAN.replace("- [ ]", "- [x]").replace("1. [ ]", "1. [X]"), OPEN],
    ["a word", PLAN.replace("five", "fifty"), changed],
    ["an indent", PLAN.replace("  1.", "1."), changed],
    ["brackets in code", PLAN.replace("list[ ]", "list[x]"), changed],
    ["one more ticked task", `${PLAN}- [x] Drop the limit\n`, changed],
    ["emptied", "", changed],
  ]) {
    project.write("design.md", content);
    expect.soft(verifyBuild(root), label).toEqual(expected);
  }
  rmSync(join(root, "design.md"));
  expect(verifyBuild(root)).toEqual(closed(/design.md was approved, but is gone/));
});

test("a requirements approval does not open the gate, and a later walkthrough does not close it", async () => {
  const { project, root, approved, rejected } = await gatedProject();
  await approved(REQUIRE);
  expect(verifyBuild(root)).toEqual(closed(/No design has been approved/));
  await approved(["design.md"]);
  await approved(WALK);
  expect(project.json(CONSENSUS).mode).toBe("code-walkthrough");
  expect(verifyBuild(root)).toEqual(OPEN);
  await rejected([...WALK, "--fresh"]);
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("a rejection of the same file takes the evidence back, and a failed panel does not", async () => {
  const { project, provider, root, approved, rejected } = await gatedProject();
  project.write("specification.yaml", "mine: true\n");
  await approved(["design.md"]);
  provider.script = () => "No verdict here.";
  expect(await project.review(["design.md", "--fresh"])).toMatchObject({ verdict: "PROCESS_BLOCK" });
  expect([verifyBuild(root), verifyConsensus(root)]).toEqual([OPEN, OPEN]);

  project.write("design.md", PLAN);
  const { id } = await rejected(["design.md"]);
  expect([DESIGN_EVIDENCE, SPECIFICATION_FILE, CONSENSUS].filter(project.exists)).toEqual([]);
  expect(verifyBuild(root)).toEqual(closed(`ended in REQUEST_CHANGES.*xp-gate report ${id}`));
  expect(project.read("specification.yaml")).toBe("mine: true\n");
});

test("neither approved inline text nor another approved file outvotes a rejected file", async () => {
  const { project, root, approved, rejected } = await gatedProject();
  await approved(["design.md"]);
  project.write("my plan.md", PLAN);
  await rejected(["my plan.md"]);
  expect(verifyBuild(root)).toEqual(closed(/newest design review .* `xp-gate review 'my plan.md'`/));
  await approved(["--text", DESIGN.replace("Auth", "Harmless")]);
  expect(verifyBuild(root)).toEqual(closed(/my plan.md has text that review \S+ rejected/));
  await approved(["design.md"]);
  expect(verifyBuild(root)).toEqual(closed(/my plan.md has text that review \S+ rejected/));
  await approved(["design.md", "my plan.md"]);
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("partial input earns no evidence, and no .sprint-state folder", async () => {
  const { project, root } = await gatedProject();
  const result = await project.review(["--text", "We might put a cache in front of the shop some day"]);
  expect(result).toMatchObject({ verdict: "PASS_WITH_CAVEATS", evidence: [] });
  expect(project.exists(".sprint-state")).toBe(false);
  expect(verifyBuild(root)).toEqual(closed(/ended in PASS_WITH_CAVEATS/));
});

test("a store that cannot be read shuts every gate, and says how to mend it", async () => {
  const { project, root, approved } = await gatedProject();
  await approved(["design.md"]);
  const { id } = await approved(WALK);
  const gates = () => [verifyBuild, verifyPush, verifyConsensus].map((verify) => verify(root));
  for (const spoil of [() => project.write(INDEX, "{"), () => rmSync(join(root, INDEX))]) {
    spoil();
    expect(gates()).toEqual(Array(3).fill(closed(/index.json cannot be read.*Run `xp-gate status`/)));
    await project.run(["status"]);
    expect(gates()).toEqual([OPEN, OPEN, OPEN]);
  }

  for (const path of [INDEX, `.git/xp-gate/${id}/record.json`]) project.write(path, "{");
  const mend = new RegExp(`${id}/record.json is damaged.*Restore it.*a person deletes`);
  expect((await project.run(["status"])).stdout).toMatch(mend);
  expect(await project.review(["design.md"])).toMatchObject({
    code: 2,
    error: { message: expect.stringMatching(mend) },
  });
  expect((await project.run(["verify", "build"])).code).toBe(1);
  rmSync(join(root, `.git/xp-gate/${id}`), { recursive: true });
  expect(await approved(["design.md"])).toMatchObject({ reused: true });

  for (const path of [".git/xp-gate", DESIGN_EVIDENCE]) rmSync(join(root, path), { recursive: true });
  expect(verifyBuild(root)).toEqual(closed(/No design has been approved/));
});

test("evidence is not written through a link that leaves the project", async () => {
  const { project, root } = await gatedProject();
  const outside = join(project.top, "outside");
  mkdirSync(outside);
  symlinkSync(outside, join(root, ".sprint-state"));
  const result = await project.review(["design.md"]);
  expect(result.code).not.toBe(0);
  expect(result.error.message).toContain("leaves the project");
  expect(readdirSync(outside)).toEqual([]);
});

test("evidence that git tracks is named in a warning", async () => {
  const { project, approved } = await gatedProject();
  project.commit({ [CONSENSUS]: "{}" });
  expect((await approved(["design.md"])).warnings.join()).toContain(`git rm --cached ${CONSENSUS}`);
});
