import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { approve, configFor, fail, refuse, stream } from "../support/provider.js";
import { PLAIN_TEXT, raisesThen, split, steps } from "./scripts.js";

const APPROVAL = JSON.stringify(approve());
const LONG = `${DESIGN}${Array.from({ length: 900 }, (_, at) => `Rule ${at} says that the service shall keep going.`).join("\n")}`;

async function withQuickRetries(script) {
  const { project, provider } = await projectWithPanel(script);
  const config = configFor(provider.url);
  Object.assign(config.providers.p, { retry_wait_seconds: 0 });
  project.write(".delphi-config.json", config);
  return { project, provider };
}

const storedAnswers = (project) =>
  project.exists(".git/xp-gate/answers")
    ? readdirSync(join(project.root, ".git/xp-gate/answers")).filter((name) => name.endsWith(".json"))
    : [];

test.for([
  ["an empty reply", () => "", /INVALID_EMPTY|EMPTY/],
  ["prose with no verdict", () => "Looks fine to me. APPROVED!", /INVALID_NO_VERDICT/],
  ["an unknown verdict", () => ({ verdict: "UNDECIDED" }), /INVALID_NO_VERDICT/],
  ["two verdicts", () => `${APPROVAL} or rather {"verdict":"REJECTED"}`, /INVALID_AMBIGUOUS/],
  ["a verdict only in its reasoning", () => `<think>${APPROVAL}</think>Hm.`, /INVALID_NO_VERDICT/],
  ["half an object", () => APPROVAL.slice(0, 30), /INVALID_CUT_OFF/],
  ["a reply that the output limit ended", (call) => stream(call, APPROVAL, { finish: "length" }), /INVALID_CUT_OFF/],
  ["a bad key", (call) => fail(call, 401, "Incorrect API key test-key-0123456789"), /\w/],
  ["an unknown model", (call) => fail(call, 404, "The model does not exist"), /\w/],
  ["a server error", (call) => fail(call, 500, "Oops"), /\w/],
  ["a reset", (call) => void call.response.destroy(), /\w/],
])("%s blocks the review, and the next run asks only that seat", async ([, reply, code]) => {
  const { project, provider } = await withQuickRetries((call) => (call.role === "technical" ? reply(call) : undefined));
  const blocked = await project.review(["design.md"]);
  expect(blocked).toMatchObject({ code: 3, verdict: "PROCESS_BLOCK", evidence: [] });
  expect(blocked.error.code).toMatch(code);
  expect(blocked.error.message).toContain(`technical, model-b at ${provider.url}`);
  expect(JSON.stringify(blocked) + project.read(blocked.report)).not.toContain("test-key");
  expect(project.exists(".sprint-state")).toBe(false);
  steps(provider);

  provider.script = () => undefined;
  expect(await project.review(["design.md"])).toMatchObject({ code: 0, id: blocked.id });
  expect(steps(provider)).toEqual({ "round-1": 1, specification: 1 });
});

test("an invalid reply is asked for once more, with what was wrong", async () => {
  const { project, provider } = await projectWithPanel(({ role, round, prompt }) =>
    role === "technical" && round === 1 && !prompt.includes("had no JSON object") ? "Fine." : undefined,
  );
  expect(await project.review(["design.md"])).toMatchObject({ code: 0, usage: { calls: 5 } });
  expect(steps(provider)).toEqual({ "round-1": 4, specification: 1 });
});

test("two invalid replies that a kill left on disk do not fail the next run", async () => {
  const { project, provider } = await projectWithPanel(({ role }) => (role === "technical" ? "Fine." : undefined));
  const preload = join(project.top, "kill.cjs");
  writeFileSync(
    preload,
    `const fs = require("node:fs"), { rmSync } = fs;
    fs.rmSync = (path, how) => (/answers.*json$/.test(path) ? process.kill(process.pid, "SIGKILL") : rmSync(path, how));`,
  );
  const killed = await project.run(["review", "design.md"], { env: { NODE_OPTIONS: `--require "${preload}"` } });
  expect(killed.code).toBe(null);
  provider.calls = [];
  provider.script = () => undefined;
  expect((await project.review(["design.md"])).code).toBe(0);
  expect(provider.calls.filter(({ role }) => role === "technical")).toHaveLength(1);
});

test("a ballot with no position on a blocker is no vote", async () => {
  const { project } = await projectWithPanel((call) => (call.round === 1 ? split(call) : approve()));
  expect((await project.review(["design.md"])).error.code).toBe("INVALID_MISSING_POSITIONS");
});

test("a failed specification call keeps the votes", async () => {
  const { project, provider } = await projectWithPanel(({ step }) => (step === "specification" ? "No." : undefined));
  expect(await project.review(["design.md"])).toMatchObject({ code: 3, evidence: [] });
  expect(project.exists(".sprint-state")).toBe(false);
  steps(provider);
  provider.script = () => undefined;
  expect((await project.review(["design.md"])).code).toBe(0);
  expect(steps(provider)).toEqual({ specification: 1 });
});

test("a stopped review leaves an earlier approval standing, and --fresh resumes it", async () => {
  const { project, provider } = await projectWithPanel();
  await project.review(["design.md"]);
  provider.script = ({ role }) => (role === "technical" ? "" : undefined);
  expect((await project.review(["design.md", "--fresh"])).code).toBe(3);
  expect((await project.run(["verify", "build"])).code).toBe(0);
  steps(provider);
  provider.script = () => undefined;
  await project.review(["design.md", "--fresh"]);
  expect(steps(provider)).toEqual({ "round-1": 1, specification: 1 });
});

test("a gateway that serves one model under three names blocks the review, and none of its replies is kept", async () => {
  const names = { architecture: "one-model", technical: "One-Model ", feasibility: "ONE-MODEL" };
  const { project, provider } = await projectWithPanel((call) => stream(call, APPROVAL, { model: names[call.role] }));
  expect(await project.review(["design.md"])).toMatchObject({ code: 3, error: { code: "SHARED_MODEL" } });
  expect(storedAnswers(project)).toEqual([]);
  provider.script = () => undefined;
  expect((await project.review(["design.md"])).code).toBe(0);
});

test("a gateway that falls back to another seat's model in Round 2 costs only that reply", async () => {
  const withdrawn = raisesThen(() => "disagree");
  const { project, provider } = await projectWithPanel((call) => {
    const isFallback = call.round === 2 && call.role === "feasibility";
    return isFallback ? stream(call, JSON.stringify(withdrawn(call)), { model: "model-a" }) : withdrawn(call);
  });
  expect((await project.review(["design.md"])).error.code).toBe("SHARED_MODEL");
  steps(provider);
  provider.script = withdrawn;
  expect((await project.review(["design.md"])).code).toBe(0);
  expect(steps(provider)).toEqual({ "round-2": 1, specification: 1 });
});

test("a provider that names no model leaves resolved_model null, and the result says so", async () => {
  const { project } = await projectWithPanel((call) =>
    call.round ? stream(call, APPROVAL, { model: "" }) : undefined,
  );
  const result = await project.review(["design.md"]);
  expect(result.experts.map((expert) => expert.resolved_model)).toEqual([null, null, null]);
  expect(result.warnings.at(-1)).toContain("unverified");
});

test.for([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("after %s in Round 2 the same command makes only the missing calls", async ([signal, code]) => {
  const withdrawn = raisesThen(() => "disagree");
  const { project, provider } = await projectWithPanel((call) =>
    call.round === 2 && call.role === "feasibility" ? new Promise(() => {}) : withdrawn(call),
  );
  const run = project.run(["review", "design.md"]);
  await expect.poll(() => storedAnswers(project).length, { timeout: 60_000 }).toBe(5);
  await expect.poll(() => provider.calls.length, { timeout: 60_000 }).toBe(6);
  run.child.kill(signal);
  expect((await run).code).toBe(code);
  steps(provider);
  provider.script = withdrawn;
  expect((await project.review(["design.md"])).code).toBe(0);
  expect(steps(provider)).toEqual({ "round-2": 1, specification: 1 });
});

test("--budget stops before the call that would pass it, and a larger one resumes", async () => {
  const { project, provider } = await projectWithPanel(split);
  const stopped = await project.review(["design.md", "--budget", "5000"]);
  expect(stopped).toMatchObject({ code: 3, error: { code: "BUDGET_EXCEEDED" } });
  expect(stopped.usage.calls).toBeGreaterThan(0);
  expect(stopped.usage.input_tokens + stopped.usage.output_tokens).toBeLessThanOrEqual(5000);
  expect((await project.review(["design.md", "--budget", "500000"])).verdict).toBe("NO_CONSENSUS");
  expect(provider.calls).toHaveLength(15);
});

test("prices in the config give a cost", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } };
  const script = (call) => stream(call, JSON.stringify(refuse([PLAIN_TEXT])), { usage });
  const { project } = await projectWithPanel(script, { seat: { prices: { input: 1, output: 10, cached: 0.5 } } });
  const spent = { calls: 3, input_tokens: 3000, cached_tokens: 1200, output_tokens: 300, cost: 0.0054 };
  expect((await project.review(["design.md", "--max-rounds", "1"])).usage).toEqual(spent);
});

test.for([
  ["says so", (call) => fail(call, 400, { code: "context_length_exceeded", message: "maximum context length" })],
  [
    "silently cuts the prompt",
    (call) => stream(call, APPROVAL, { usage: { prompt_tokens: 4096, completion_tokens: 9 } }),
  ],
])("a seat whose window is too small, and that %s, reads every line in smaller parts", async ([, overflow]) => {
  const fits = ({ role, prompt }) => role !== "technical" || prompt.length < 16_000;
  const last = { ...PLAIN_TEXT, quote: "Rule 899 says" };
  const { project, provider } = await projectWithPanel((call) => {
    if (!fits(call)) return overflow(call);
    return call.role === "technical" && call.prompt.includes(last.quote) ? refuse([last]) : undefined;
  });
  project.write("design.md", LONG);
  expect(await project.review(["design.md", "--max-rounds", "1"])).toMatchObject({
    code: 1,
    findings: [{ line: 908 }],
  });
  const read = provider.calls.filter((call) => call.role === "technical" && fits(call)).map(({ prompt }) => prompt);
  expect(LONG.split("\n").filter((line) => !read.some((prompt) => prompt.includes(line)))).toEqual([]);
});

test("a window too small for anything is an error that names context_tokens", async () => {
  const { project } = await projectWithPanel((call) =>
    fail(call, 400, { code: "context_length_exceeded", message: "x" }),
  );
  project.write("design.md", LONG);
  const { error } = await project.review(["design.md"]);
  expect(error).toMatchObject({ code: "CONTEXT_OVERFLOW", message: expect.stringContaining("context_tokens") });
});

test.for(["model-b-2024-08-06", "openai/model-b"])(
  "a seat answered by %s beside one on model-b shares its model",
  async (model) => {
    const { project } = await projectWithPanel((call) => {
      if (call.role === "architecture") stream(call, JSON.stringify(approve()), { model });
    });
    expect(await project.review(["design.md"])).toMatchObject({ error: { code: "SHARED_MODEL" }, evidence: [] });
  },
);

test("two dated versions that were asked for by name pass the review and the gate, with a warning", async () => {
  const { project } = await projectWithPanel(undefined, { models: ["m-2024-08-06", "m-2024-11-20", "other"] });
  expect((await project.review(["design.md"])).warnings.at(-1)).toContain("two versions of one model");
  expect((await project.run(["verify", "build"])).code).toBe(0);
  const path = ".sprint-state/phase-outputs/design-reviewed.json";
  project.write(path, project.read(path).replace('"resolved_model": "other"', '"resolved_model": "vendor/m"'));
  expect((await project.run(["verify", "build"])).code).toBe(1);
});
