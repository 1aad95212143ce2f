import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { configFor, vote } from "../support/provider.js";
import { PLAIN_TEXT, raisesThen, split, steps } from "./scripts.js";

const FIXED = DESIGN.replace("in plain text", "as Argon2 hashes");
const resolves = raisesThen(() => "resolved");

async function rejected(args = ["design.md"]) {
  const { project, provider } = await projectWithPanel(raisesThen(() => "agree"));
  const first = await project.review(args);
  expect(first.verdict).toBe("REQUEST_CHANGES");
  steps(provider);
  provider.script = resolves;
  return { project, provider, first };
}

test("an unchanged review costs no call, and writes its evidence again", async () => {
  const { project, provider } = await projectWithPanel();
  const first = await project.review(["design.md"]);
  rmSync(join(project.root, ".sprint-state"), { recursive: true });
  const second = await project.review(["design.md"]);
  expect(second).toMatchObject({ code: 0, id: first.id, reused: true, usage: { calls: 0 }, evidence: first.evidence });
  expect(provider.calls).toHaveLength(4);
  expect((await project.run(["verify", "build"])).code).toBe(0);
});

test("a rejection is not rolled again by a new name, other line ends, another level or a lost index", async () => {
  const { project, provider, first } = await rejected();
  renameSync(join(project.root, "design.md"), join(project.root, "plan.md"));
  project.write("plan.md", DESIGN.replaceAll("\n", " \t\r\n"));
  project.write(".git/xp-gate/index.json", "{ torn");
  const again = await project.review(["plan.md", "--level", "复杂"]);
  expect(again).toMatchObject({ code: 1, id: first.id, reused: true, findings: [{ file: "plan.md", line: 5 }] });
  expect(steps(provider)).toEqual({});
});

test("a fix is re-reviewed from Round 2, with the ledger and what was addressed", async () => {
  const { project, provider, first } = await rejected();
  project.write("design.md", FIXED);
  const second = await project.review(["design.md", "--addressed", "Now hashed."]);
  expect(second).toMatchObject({ code: 0, continues: first.id, level: "standard", rounds: [{ round: 2 }] });
  expect(second.findings).toMatchObject([{ id: "F1", status: "resolved" }]);
  expect(steps(provider)).toEqual({ "round-2": 3, specification: 1 });
  for (const words of ["Now hashed.", "Argon2", PLAIN_TEXT.title])
    expect(provider.calls.at(-2).prompt).toContain(words);

  project.write("design.md", `${FIXED}\nOne more sentence.\n`);
  provider.script = () => undefined;
  expect(await project.review(["design.md"])).toMatchObject({ code: 0, continues: second.id, reused: false });
  expect(provider.calls.at(-2).prompt).toContain('"from":"One more sentence."');
  expect(steps(provider)).toEqual({ "round-2": 3, specification: 1 });
});

test("a re-review is told which lines changed, and with new context that any may have", async () => {
  const { project, provider } = await rejected();
  provider.script = raisesThen(() => "agree");
  const places = () =>
    provider.calls
      .at(-1)
      .prompt.match(/^\{"file".*/gm)
      .map(JSON.parse);
  project.write("design.md", FIXED.replace("## Limits\n", "## Limits\nNew.\nAlso new.\n"));
  await project.review(["design.md"]);
  expect(places()).toEqual([{ file: "design.md", from: "Passwords are stored as Argon2 hashes.", lines: 5 }]);
  project.write("design.md", FIXED);
  await project.review(["design.md"]);
  expect(places()).toEqual([{ file: "design.md", from: "A user may try five passwords a minute.", lines: 1 }]);
  project.write("CONTEXT.md", "No database is allowed.");
  await project.review(["design.md"]);
  expect(provider.calls.at(-1).prompt).not.toContain("raise nothing new");
});

test("an answer to an unchanged text gets one vote, and the same answer no second one", async () => {
  const { project, provider } = await rejected();
  provider.script = raisesThen(() => "agree");
  for (const reused of [false, true]) {
    expect(await project.review(["design.md", "--addressed", "It is a toy."])).toMatchObject({ code: 1, reused });
  }
  expect(steps(provider)).toEqual({ "round-2": 3 });
});

test("a change of the given context gets a vote", async () => {
  const { project, provider } = await projectWithPanel();
  await project.review(["design.md"]);
  project.write("CONTEXT.md", "A session is a signed-in browser.");
  expect((await project.review(["design.md"])).reused).toBe(false);
  expect(provider.calls.at(-2).prompt).toContain("a signed-in browser");
});

test("inline text counts as one file, so rewording it is no new roll", async () => {
  const { project, provider, first } = await rejected(["--text", DESIGN]);
  provider.script = raisesThen(() => "agree");
  const reworded = "# Sign-in\n\n## Storage\nEach password is kept as it was typed, and sessions last an hour.\n";
  expect(await project.review(["--text", reworded])).toMatchObject({ code: 1, continues: first.id });
  provider.script = resolves;
  expect(await project.review(["--text", `${FIXED}.`, "--continue", first.id])).toMatchObject({
    code: 0,
    continues: first.id,
  });
  expect(await project.review(["--text", FIXED, "--continue", "../x"])).toMatchObject({ code: 2 });
});

test("--continue alone finds the files of its review", async () => {
  const { project, first } = await rejected();
  project.write("design.md", FIXED);
  expect(await project.review(["--continue", first.id])).toMatchObject({ code: 0, files: [{ path: "design.md" }] });
});

test("a larger --max-rounds goes on where the panel stopped", async () => {
  const { project, provider } = await projectWithPanel(split);
  await project.review(["design.md", "--max-rounds", "2"]);
  steps(provider);
  provider.script = raisesThen(() => "disagree");
  expect((await project.review(["design.md", "--max-rounds", "2"])).reused).toBe(true);
  expect(await project.review(["design.md", "--max-rounds", "4"])).toMatchObject({ code: 0, rounds_used: 3 });
  expect(steps(provider)).toEqual({ "round-3": 3, specification: 1 });
});

test("a disagreement raises the next review to complex", async () => {
  const { project, provider } = await projectWithPanel(split);
  await project.review(["design.md", "--max-rounds", "2"]);
  project.write("design.md", FIXED);
  provider.script = resolves;
  expect((await project.review(["design.md"])).level).toBe("complex");
});

test("with no blocker open, --fresh asks everything again, each time", async () => {
  const { project, provider } = await projectWithPanel();
  for (let time = 0; time < 3; time++) {
    expect(await project.review(["design.md", "--fresh"])).toMatchObject({ code: 0, findings: [] });
    expect(steps(provider)).toEqual({ "round-1": 3, specification: 1 });
  }
});

test("a swapped seat reads blind beside the other two seats' stored Round 1, and then the blockers are voted on", async () => {
  const { project, provider } = await rejected();
  project.write(".delphi-config.json", configFor(provider.url, { models: ["model-a", "model-x", "model-c"] }));
  provider.script = (call) => vote(call, "agree");
  expect(await project.review(["design.md"])).toMatchObject({ code: 1, failed_issues: [{ id: "F1" }] });
  expect(provider.calls.at(-4).prompt).not.toContain(PLAIN_TEXT.title);
  expect(steps(provider)).toEqual({ "round-1": 1, "round-2": 3 });
});

test("two runs of the same review at once pay for it once", async () => {
  const { project, provider } = await projectWithPanel();
  const results = await Promise.all([1, 2, 3].map(() => project.review(["design.md"])));
  expect(results.map(({ reused }) => reused).sort()).toEqual([false, true, true]);
  expect(provider.calls).toHaveLength(4);
});
