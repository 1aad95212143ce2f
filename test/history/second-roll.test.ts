import { expect, test } from "vitest";
import { WALK, WALKTHROUGH } from "../gates/evidence.js";
import { blocker, fail, refuse, vote } from "../support/provider.js";
import { inTerminal } from "../support/terminal.js";
import { remindedOf } from "./panel.js";
import { EVAL, FAULTY, pushedProject } from "./pushed-project.js";

/** A blocker is open until a vote or a waiver closes it, and only a person gets a second roll. */

async function rejected() {
  const pushed = await pushedProject();
  pushed.project.commit(FAULTY);
  return { ...pushed, first: await pushed.reject() };
}

test("blockers that arrive before a kill are on the ballot after one more commit", async () => {
  const { project, provider, walk, gate } = await pushedProject();
  project.commit(FAULTY);
  const findings = {
    architecture: blocker("Runs input", EVAL, { severity: "critical" }),
    technical: blocker("Never ends", "end();", { severity: "critical" }),
  };
  provider.script = (call) => (findings[call.role] ? refuse([findings[call.role]]) : new Promise(() => {}));
  const run = project.run(["review", ...WALK]);
  const titles = async () =>
    JSON.parse((await project.run(["status", "--json"])).stdout).blockers.map(({ title }) => title);
  await expect.poll(async () => (await titles()).sort(), { timeout: 60_000 }).toEqual(["Never ends", "Runs input"]);
  run.child.kill("SIGKILL");
  await run;

  project.commit({ "b.js": "more();\n" });
  provider.script = remindedOf(EVAL);
  expect(await walk()).toMatchObject({ code: 1, failed_issues: [{ severity: "critical" }, { severity: "critical" }] });
  expect((await gate(["work"])).ok).toBe(false);
});

test.for([
  ["agree", 1],
  ["disagree", 0],
])("a stopped run's blocker gets its vote though the seats are asked anew: %s", async ([stance, code]) => {
  const { project, provider, walk, gate } = await pushedProject();
  project.commit(FAULTY);
  const answers = {
    technical: () => refuse([blocker("Runs input", EVAL)]),
    feasibility: (call) => fail(call, 401, "No"),
  };
  provider.script = (call) => answers[call.role]?.(call);
  expect(await walk()).toMatchObject({ verdict: "PROCESS_BLOCK" });

  provider.script = (call) => (call.round > 1 ? vote(call, stance) : undefined);
  const result = await walk(["--level", "complex"]);
  expect(result).toMatchObject({ code, findings: [{ title: "Runs input" }] });
  expect((await gate(["work"])).ok).toBe(code === 0);
  expect(await walk()).toMatchObject({ code, reused: true });
});

test("git clean loses no verdict and no answer", async () => {
  const { project, walk, first } = await rejected();
  project.git("clean", "-xfd", "--exclude=.delphi-config.json");
  expect(await walk()).toMatchObject({ id: first.id, code: 1, reused: true, calls: [] });
});

test("with no terminal, --fresh over an open blocker is refused before any call", async () => {
  const { walk } = await rejected();
  const message = expect.stringMatching(/F1 Unsafe.*confirmed on a terminal/);
  expect(await walk(["--fresh"])).toMatchObject({ code: 2, calls: [], error: { message } });
});

test("on a terminal it asks, and the evidence records what was set aside", async (context) => {
  const { project, provider, first, gate } = await rejected();
  provider.calls = [];
  const terminal = inTerminal(context, project, ["review", ...WALK, "--fresh"]);
  await terminal.type("Start over?");
  expect([terminal.screen().includes("F1 Unsafe"), provider.calls]).toEqual([true, []]);
  await terminal.type("[y/N]", "y", "Enter");
  expect(await terminal.exited()).toBe(0);
  expect(project.json(WALKTHROUGH).set_aside).toEqual([
    { review: first.id, id: "F1", title: `Unsafe: ${EVAL}`, file: "a.js" },
  ]);
  expect((await gate(["work"])).ok).toBe(true);
});

test("a fix that was never committed resolves nothing, and an answer buys one ballot", async () => {
  const { project, provider, walk } = await rejected();
  project.write("a.js", "start();\nparse(input);\nend();\n");
  provider.script = (call) => vote(call, "resolved");
  expect(await walk(["--addressed", "It is parsed now."])).toMatchObject({ code: 1, reused: false });
  provider.script = (call) => vote(call, "disagree");
  const again = await walk(["--addressed", "Really, it is."]);
  expect(again).toMatchObject({ code: 1, reused: true, calls: [] });
  expect(again.warnings.join()).toContain("has had its one ballot");

  // Nor does other context buy the answer another hearing.
  project.write("note.txt", "Some context.\n");
  const withContext = await walk(["--addressed", "Really, it is.", "--context", "note.txt"]);
  expect([withContext.code, withContext.calls[0].prompt.includes("Really")]).toEqual([1, false]);

  provider.script = (call) => vote(call, "resolved");
  project.git("commit", "--all", "--message=Parse it");
  expect((await walk(["--addressed", "It is parsed now."])).code).toBe(0);
});

test("new context on unchanged text is an answer too, and buys one ballot", async () => {
  const { project, provider, walk } = await rejected();
  for (const stance of ["agree", "disagree"]) {
    project.write("../note.md", `Please ${stance}.\n`);
    provider.script = (call) => vote(call, stance);
    expect(await walk(["--context", "../note.md"])).toMatchObject({ code: 1, failed_issues: [{ id: "F1" }] });
  }
});

test("an answer can still have a mistaken blocker withdrawn", async () => {
  const { provider, walk, gate } = await rejected();
  provider.script = (call) => vote(call, "disagree");
  expect(await walk(["--addressed", "The input is a constant."])).toMatchObject({
    code: 0,
    findings: [{ status: "withdrawn" }],
  });
  expect((await gate(["work"])).ok).toBe(true);
});

test("the fifth rejection in a row goes to a person, and an approval ends the count", async () => {
  const { project, walk, first, reject } = await rejected();
  const flags = [first.escalation_needed];
  for (const time of [2, 3, 4, 5]) {
    if (time === 3) project.git("branch", "--move", "other");
    project.commit({ "b.js": `attempt(${time});\n` });
    flags.push((await walk()).escalation_needed);
  }
  expect(flags).toEqual([false, false, false, false, true]);
  expect((await walk()).next_step).toMatch(/rejected 5 times in a row.*hand it to a person/);

  expect(JSON.parse((await project.run(["status", "--json"])).stdout).next).toBe("escalate");

  project.commit({ "a.js": "start();\nend();\n" });
  expect(await walk()).toMatchObject({ code: 0, escalation_needed: false });
  project.commit({ "c.js": `run(() => {\n${EVAL}\n});\n` });
  expect((await reject()).escalation_needed).toBe(false);
});
