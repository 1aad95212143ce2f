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

const warned = (...parts) => ({ ok: true, warnings: parts.map((part) => expect.stringContaining(part)) });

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

describe("the older package's evidence", () => {
  test("a walkthrough passes with a warning, until xp-gate has one on record", async () => {
    const { project, root, approved } = await projectWith("older", [WALKTHROUGH]);
    const { commit, timestamp, expires } = project.json(WALKTHROUGH);
    const now = Date.now();
    const current = fixtureOf("older", WALKTHROUGH)
      .replace(timestamp, new Date(now).toISOString())
      .replace(expires, new Date(now + 3_600_000).toISOString());
    expect(verifyPush(root)).toEqual(closed(/expired/));
    project.write(WALKTHROUGH, current);
    await approved(["design.md"]);
    expect(verifyPush(root)).toEqual(warned("older package's evidence"));
    const input = `refs/heads/main ${commit} refs/heads/main ${"0".repeat(40)}\n`;
    expect(await project.run(["hook", "pre-push"], { input })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("older"),
    });

    await approved(WALK);
    project.write(WALKTHROUGH, current);
    expect(verifyPush(root)).toEqual(closed(/base is missing, and xp-gate has a walkthrough of its own on record/));
  });

  test("a design approval passes with a warning, outlives other modes, and ends with the first design review", async () => {
    const { project, root, approved, rejected } = await projectWith("older", [CONSENSUS]);
    const accepted = warned("older package's evidence", "no expert records");
    expect([verifyBuild(root), verifyConsensus(root)]).toEqual([accepted, warned("no expert records")]);
    await approved(WALK);
    expect(verifyBuild(root)).toEqual(accepted);
    await rejected(["design.md"]);
    project.write(CONSENSUS, fixtureOf("older", CONSENSUS));
    expect(verifyBuild(root)).toEqual(closed(/ended in REQUEST_CHANGES/));
  });

  test("only an approval of a design opens the build gate", async () => {
    const { project, root } = await gatedProject();
    const older = JSON.parse(fixtureOf("older", CONSENSUS));
    for (const change of [{ mode: "requirements" }, { verdict: "REQUEST_CHANGES" }, { consensus_ratio: 0.67 }]) {
      project.write(CONSENSUS, { ...older, ...change });
      expect(verifyBuild(root).ok, JSON.stringify(change)).toBe(false);
    }
  });

  test("a requirements approval passes only when its records name their channel", async () => {
    const { project, root } = await projectWith("older", [REQUIREMENTS]);
    expect(verifyRequirements(root)).toEqual(OPEN);
    const older = project.json(REQUIREMENTS);
    const expert_verdicts = older.expert_verdicts.map(({ channel, resolved_model, ...rest }) => rest);
    project.write(REQUIREMENTS, { ...older, expert_verdicts });
    expect(verifyRequirements(root)).toEqual(closed(/expert_verdicts\[0\].channel is missing/));
  });

  test("a sprint goes on, and keeps its own keys", async () => {
    const { project } = await projectWith("older", [SPRINT, CONSENSUS]);
    const { phase_history, phase, ...kept } = project.json(SPRINT);
    expect(await project.run(["phase-transition", "3", "in_progress"])).toMatchObject({ code: 0 });
    expect(project.json(SPRINT)).toMatchObject({ ...kept, phase: 3, phase_history: [...phase_history, { phase: 3 }] });
  });
});
