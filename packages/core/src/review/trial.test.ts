import { expect, test } from "vitest";
import { DESIGN, scratchProject } from "../../../../test/support/project.js";
import { approve, blocker, refuse, SPECIFICATION } from "../../../../test/support/provider.js";
import { verifyBuild } from "../gates.js";
import { listReviews } from "../store/reviews.js";
import { perRole } from "../terms.js";
import { review } from "./review.js";

function projectWithSource() {
  const project = scratchProject();
  project.write("design.md", DESIGN);
  const panelOf = (size) => perRole((role) => ({ provider: "embedded", model: `${size}-${role}` }));
  const state = { reply: approve(), requests: [], prepared: 0 };
  const turn = async (request) => {
    state.requests.push(request);
    const text = JSON.stringify(request.step === "specification" ? SPECIFICATION : state.reply);
    return { text, toolCalls: [], model: null, usage: { inputTokens: 0, cachedTokens: 0, outputTokens: 0 } };
  };
  const source = {
    name: "embedded",
    panel: panelOf("large"),
    trial: { panel: panelOf("small"), maxRounds: 1 },
    model: async ({ model }) => ({ endpoint: "embedded", channel: "local", download: `hf:${model}`, turn }),
    prepare: async () => void state.prepared++,
  };
  const run = (request, confirm) =>
    review({ cwd: project.root, files: ["design.md"], ...request }, { sources: [source], env: project.env, confirm });
  return { project, state, run, panelOf };
}

test("a trial's approval writes no evidence, and it uses no tools", async () => {
  const { project, state, run } = projectWithSource();
  const result = await run({ trial: true });
  expect(result).toMatchObject({ verdict: "APPROVED", trial: true, evidence: [] });
  expect([result.warnings[0], result.next_step]).toEqual([
    expect.stringContaining("unfit"),
    expect.stringContaining("xp-gate init --global"),
  ]);
  expect([project.exists(result.report), verifyBuild(project.root).ok]).toEqual([true, false]);
  expect(state.requests.map(({ tools }) => tools)).toEqual([[], [], []]);
  expect([(await run({ trial: true })).reused, state.prepared]).toEqual([true, 1]);
});

test("a trial's rejection takes no approval back, and leaves no ledger", async () => {
  const { project, state, run } = projectWithSource();
  await run({ embedded: true });
  state.reply = refuse([blocker("Plain", "plain text")]);
  expect(await run({ trial: true })).toMatchObject({ verdict: "REQUEST_CHANGES", rounds_used: 1 });
  expect([verifyBuild(project.root).ok, listReviews(project.root).length]).toEqual([true, 1]);
  state.reply = approve();
  project.write("design.md", `${DESIGN}More.\n`);
  expect(await run({ embedded: true })).toMatchObject({ verdict: "APPROVED", findings: [] });
});

test("--trial beside another panel is refused", async () => {
  await expect(projectWithSource().run({ trial: true, embedded: true })).rejects.toThrow("Give one of them");
});

test("a hub model that a tracked config names needs consent, once", async () => {
  const { project, state, run, panelOf } = projectWithSource();
  project.commit({ ".delphi-config.json": { experts: panelOf("theirs") } });
  await expect(run({})).rejects.toThrow("would download and run the model hf:theirs-architecture");
  expect(state.prepared).toBe(0);
  expect((await run({}, async () => true)).verdict).toBe("APPROVED");
  expect((await run({ fresh: true })).verdict).toBe("APPROVED");
});
