import { basename } from "node:path";
import { guardEdit, verifyBuild, verifyConsensus, verifyPush, verifyRequirements } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import {
  CONSENSUS,
  closed,
  DESIGN_EVIDENCE,
  fixture,
  gatedProject,
  OPEN,
  REQUIRE,
  REQUIREMENTS,
  SPRINT,
  setClock,
  WALK,
  WALKTHROUGH,
} from "./evidence.js";

const fixtureOf = (format, file) => fixture(`${format}/${basename(file).replace(/^\./, "")}`);

async function projectWith(format, files) {
  const gated = await gatedProject();
  for (const file of files) gated.project.write(file, fixtureOf(format, file));
  return gated;
}

describe("format 1", () => {
  const FILES = [CONSENSUS, DESIGN_EVIDENCE, REQUIREMENTS, WALKTHROUGH, SPRINT];

  test("opens every gate, also when an editor has saved it again", async () => {
    const { project, root } = await projectWith("format-1", FILES);
    setClock(project.json(WALKTHROUGH).timestamp);
    const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    for (const save of [String, windows, (text) => Buffer.from(windows(text), "utf16le")]) {
      for (const file of FILES) project.write(file, save(fixtureOf("format-1", file)));
      for (const verify of [verifyBuild, verifyConsensus, verifyPush, verifyRequirements])
        expect(verify(root)).toEqual(OPEN);
      expect(guardEdit({ cwd: root, paths: [SPRINT] })).toEqual(closed(/written by xp-gate alone/));
      expect(guardEdit({ cwd: root, paths: ["src/app.js"] })).toEqual(OPEN);
    }
  });

  test("has the fields that are written today", async () => {
    const { project, approved } = await gatedProject();
    for (const args of [REQUIRE, WALK, ["design.md"]]) await approved(args);
    await project.run(["phase-transition", "3", "in_progress"]);
    const varying =
      /"(timestamp|expires|started_at|requirements_hash|review_id|evidence_id)": ".*"|"(?:sprint-|patch:)\w+"/g;
    const steady = (text) => JSON.parse(text.replace(varying, (_all, key) => (key ? `"${key}": ""` : '""')));
    for (const file of FILES)
      expect.soft(steady(project.read(file)), file).toEqual(steady(fixtureOf("format-1", file)));
  });
});

describe("another package's files", () => {
  test("open no gate, since they have no base and no hash", async () => {
    const { project, root } = await projectWith("older", [WALKTHROUGH, CONSENSUS, REQUIREMENTS]);
    const { timestamp, expires } = project.json(WALKTHROUGH);
    const renewed = fixtureOf("older", WALKTHROUGH)
      .replace(timestamp, new Date().toISOString())
      .replace(expires, new Date(Date.now() + 3_600_000).toISOString());
    project.write(WALKTHROUGH, renewed);
    for (const verify of [verifyPush, verifyConsensus, verifyRequirements]) {
      expect(verify(root)).toEqual(closed(/xp-gate did not write it/));
    }
    expect(verifyBuild(root)).toEqual(closed(/No design has been approved/));
  });

  test("a sprint goes on, and keeps its own keys", async () => {
    const { project, approved } = await projectWith("older", [SPRINT]);
    const { phase_history, phase, ...kept } = project.json(SPRINT);
    await approved(["design.md"]);
    expect(await project.run(["phase-transition", "3", "in_progress"])).toMatchObject({ code: 0 });
    expect(project.json(SPRINT)).toMatchObject({ ...kept, phase: 3, phase_history: [...phase_history, { phase: 3 }] });
  });
});
