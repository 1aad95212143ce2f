import { describe, expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { approve, stream } from "../support/provider.js";
import { ANSWER, scriptedSeat } from "./seat.js";

const MODELS = ["model-a", "model-b", "model-c"];
const RULES = Array.from({ length: 500 }, (_, at) => `Rule ${at} says that the service shall keep going.`);
const { signal } = new AbortController();
const pathOf = ({ request }) => request.url.replace(/\?.*/, "");

/** Ollama tells the window only of the model that it has loaded, and has room for one. */
function ollama(context_length) {
  let models = [];
  return (call) => {
    if (pathOf(call) === "/api/ps") return { models };
    if (pathOf(call) !== "/api/generate") return undefined;
    models = [{ name: `${call.model}:latest`, context_length }];
    return { done_reason: "load" };
  };
}

const llamaCpp = (n_ctx) => (call) => pathOf(call) === "/props" && { default_generation_settings: { n_ctx } };
const vllm = (max_model_len) => (call) =>
  pathOf(call) === "/v1/models" && { data: MODELS.map((id) => ({ id, max_model_len })) };

async function seatOn(tell, script = undefined) {
  const scripted = await scriptedSeat(script);
  scripted.provider.tell = tell;
  return scripted;
}

async function panelOn(tell, script = undefined) {
  const { project, provider } = await projectWithPanel(script);
  provider.tell = tell;
  return { project, provider };
}

describe("the real window", () => {
  test.each([
    ["Ollama", ollama],
    ["llama.cpp", llamaCpp],
    ["vLLM", vllm],
  ])("is told by %s, for three seats at once, with no paid call", async (_, server) => {
    const { seats, calls } = await seatOn(server(4096));
    expect(await Promise.all(seats.map((seat) => seat.window(signal)))).toEqual([4096, 4096, 4096]);
    expect(calls).toEqual([]);
  });

  test.each([
    ["nothing", () => undefined],
    ["nonsense", () => ({ models: "many", data: [{ id: "model-a", max_model_len: "big" }] })],
    ["zero", llamaCpp(0)],
  ])("is unknown where the server tells %s", async (_, tell) => {
    expect(await (await seatOn(tell)).seats[0].window(signal)).toBeUndefined();
  });

  test("is asked for in each run, and the last one told stands while the server is silent", async () => {
    const scripted = await seatOn(() => undefined);
    const told = [];
    for (const tell of [ollama(4096), () => undefined, ollama(32_768)]) {
      scripted.provider.tell = tell;
      await scripted.restart();
      told.push(await scripted.seats[0].window(signal));
    }
    expect(told).toEqual([4096, 4096, 32_768]);
  });

  test("splits a subject that the assumed one would hold, and every seat reads every line", async () => {
    const { project, provider } = await panelOn(ollama(4096));
    project.write("design.md", `${DESIGN}${RULES.join("\n")}\n`);
    const { code, stdout, stderr } = await project.run(["review", "design.md"]);
    expect(code).toBe(0);
    for (const output of [stdout, stderr]) expect(output).toMatch(/model-a a window of 4,096 tokens.* in \d+ parts/);
    expect(new Set(provider.calls.map(({ body }) => body.max_tokens))).toEqual(new Set([1024]));
    expect(Math.max(...provider.calls.map(({ prompt }) => prompt.length / 4))).toBeLessThan(3072);
    for (const model of MODELS) {
      const prompts = provider.calls.filter((call) => call.round === 1 && call.model === model).map((c) => c.prompt);
      expect(prompts.length).toBeGreaterThan(2);
      expect(RULES.filter((rule) => !prompts.some((prompt) => prompt.includes(rule)))).toEqual([]);
    }
  });

  test("that is too small for any subject is named with the server's setting, before any call", async () => {
    const { project, provider } = await panelOn(ollama(1024));
    const { code, stdout, stderr } = await project.run(["review", "design.md"]);
    expect([code, provider.calls]).toEqual([2, []]);
    expect(stdout + stderr).toMatch(/architecture seat.*1024 tokens.*OLLAMA_CONTEXT_LENGTH/);
  });

  test("is not asked for by a dry run, which would load the models", async () => {
    const { project, provider } = await panelOn(ollama(4096));
    expect((await project.run(["review", "design.md", "--dry-run"])).stdout).toContain("No server was asked");
    expect(provider.probes).toEqual([]);
  });

  test("is shown by doctor, and is no warning of a review that it does not split", async () => {
    const { project } = await panelOn(llamaCpp(8192));
    expect((await project.run(["doctor"])).stdout).toMatch(/warn +Seat A.*8,192 tokens.*128,000/);
    expect((await project.review(["design.md"])).warnings.join()).not.toContain("8,192");
  });
});

describe("a reply that overran the window", () => {
  const overrun = { prompt_tokens: 1500, completion_tokens: 2700 };

  test("is no vote, is counted as paid for, and names the setting", async () => {
    const script = (call) =>
      call.role === "technical" ? stream(call, JSON.stringify(approve()), { usage: overrun }) : undefined;
    const { project, provider } = await panelOn(ollama(4096), script);
    const { code, error, usage } = await project.review(["design.md"]);
    expect([code, error.code, usage.calls]).toEqual([3, "CONTEXT_OVERFLOW", provider.calls.length]);
    expect(error.message).toMatch(/technical.*4096 tokens.*OLLAMA_CONTEXT_LENGTH/);
    expect(project.exists(".sprint-state")).toBe(false);
  });

  test("is caught on an Ollama that was not asked beforehand, by its fingerprint", async () => {
    const reply = { system_fingerprint: "fp_ollama", usage: overrun };
    const choices = [{ message: { content: ANSWER }, finish_reason: "stop" }];
    const { ask } = await seatOn(
      ollama(4096),
      ({ response }) => void response.end(JSON.stringify({ ...reply, choices })),
    );
    await expect(ask()).rejects.toMatchObject({ code: "CONTEXT_OVERFLOW" });
  });

  test("cannot come of a prompt that Ollama would cut, which is never sent", async () => {
    const { ask, seats, calls } = await seatOn(ollama(4096));
    await seats[0].window(signal);
    const messages = [{ from: "user", text: RULES.join("\n") }];
    await expect(ask({ messages })).rejects.toMatchObject({ code: "CONTEXT_OVERFLOW" });
    expect(calls).toEqual([]);
  });
});
