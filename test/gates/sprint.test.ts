import { join } from "node:path";
import { verifyBuild, verifyConsensus, verifyRequirements } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { DESIGN } from "../support/project.js";
import { gatedProject, OPEN, REQUIRE, SPRINT } from "./evidence.js";

async function sprintProject() {
  const gated = await gatedProject();
  const { project } = gated;
  const run = (step, ...flags) => project.run(["phase-transition", ...step.split(" "), ...flags]);
  const state = () => (project.exists(SPRINT) ? project.read(SPRINT) : null);
  return {
    ...gated,
    async moves(step, ...flags) {
      const outcome = await run(step, ...flags);
      expect(outcome, step).toMatchObject({ code: 0, stderr: "" });
      return outcome.stdout;
    },
    async stays(code, step, ...flags) {
      const before = state();
      const { stdout, stderr, ...outcome } = await run(step, ...flags);
      expect([outcome.code, state()], step).toEqual([code, before]);
      return stdout + stderr;
    },
  };
}

test("2 completed needs the requirements gate, and entering any later phase the build gate", async () => {
  const { project, approved, moves, stays } = await sprintProject();
  await stays(1, "3 in_progress");
  expect(project.exists(".sprint-state")).toBe(false);
  await moves("design in_progress");
  expect(await stays(1, "2 completed")).toContain("`xp-gate review --mode requirements FILE`");
  await approved(REQUIRE);
  await moves("2 completed", "--outputs", '{"design":"设计.md"}');
  for (const step of ["3 skipped", "4 completed", "6 in_progress"]) {
    expect(await stays(1, step)).toContain("No design has been approved");
  }
  await approved(["design.md"]);
  await moves("3 in_progress", "--outputs", '{"branch":"main"}');
  expect(project.json(SPRINT)).toMatchObject({
    _schema_version: 1,
    evidence_schema_version: 2,
    phase: 3,
    phase_history: [
      { phase: 2, phase_name: "DESIGN", status: "completed" },
      { phase: 3, phase_name: "BUILD", status: "in_progress" },
    ],
    outputs: { design: "设计.md", branch: "main" },
  });

  project.write("design.md", `${DESIGN}\nNo limit for admins.\n`);
  await moves("3 completed");
  expect(await stays(1, "4 in_progress")).toContain("design.md has changed");
});

test.for([
  ["closed", "6 completed"],
  ["given up", "3 in_progress"],
])("a new sprint does not inherit the approvals of one that was %s", async ([, lastStep]) => {
  const { project, root, approved, moves, stays } = await sprintProject();
  await approved(REQUIRE);
  await approved(["design.md"]);
  await moves(lastStep);
  project.write(SPRINT, { ...project.json(SPRINT), team: "支付" });
  if (lastStep === "6 completed") expect(await stays(1, "3 in_progress")).toContain("belongs to the last sprint");

  expect(await moves("1 in_progress")).toContain("A new sprint has begun");
  expect(project.json(SPRINT)).toMatchObject({ team: "支付", phase_history: [{ phase: 1 }] });
  expect([verifyBuild, verifyRequirements, verifyConsensus].map((verify) => verify(root).ok)).toEqual([
    false,
    false,
    false,
  ]);
  await stays(1, "2 completed");
  await stays(1, "3 in_progress");
  await approved(["design.md"]);
  await moves("3 in_progress");
});

test("a design approved between two sprints belongs to the new one", async () => {
  const { project, root, approved, moves } = await sprintProject();
  await approved(["design.md"]);
  await moves("6 completed");
  project.write("next.md", DESIGN.replace("Auth", "Billing"));
  await approved(["next.md"]);
  await moves("1 completed");
  expect(verifyBuild(root)).toEqual(OPEN);
});

test("steps taken at once are all recorded, from any folder of the project", async () => {
  const { project, root, moves } = await sprintProject();
  const keys = ["a", "b", "c", "d"];
  await Promise.all(keys.map((key) => moves("1 in_progress", "--dir", join(root, "src"), "--outputs", `{"${key}":1}`)));
  expect(Object.keys(project.json(SPRINT).outputs).toSorted()).toEqual(keys);
});

test("bad input is named, and changes nothing", async () => {
  const { project, stays } = await sprintProject();
  expect(await stays(2, "7 completed")).toContain("Give 1 to 6");
  expect(await stays(2, "1 done")).toContain("in_progress, completed, skipped");
  for (const outputs of ["{a:1}", "[]"])
    expect(await stays(2, "1 completed", "--outputs", outputs)).toContain("JSON object");
  expect(await stays(2, "1 completed", "--dir", "gone")).toContain("is not a folder");
  for (const content of ['{"phase": 3', '{"_schema_version": 2}']) {
    project.write(SPRINT, content);
    expect(await stays(2, "1 completed")).toContain("move it aside to start a new sprint");
  }
});
