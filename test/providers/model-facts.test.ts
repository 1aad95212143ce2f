import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { catalogued } from "../../packages/core/src/models/catalogue.js";
import { withModelFacts } from "../../packages/core/src/seat/panel.js";
import { projectWithPanel } from "../support/project.js";
import { stream } from "../support/provider.js";
import { projectWith, seatsOn } from "./configs.js";
import { ANSWER, panelOf, scriptedSeat } from "./seat.js";

const { signal } = new AbortController();
const OPUS = { contextTokens: 1_000_000, maxTokens: 32_000, prices: { input: 5, output: 25, cached: 0.5 } };
const listing = (entry) => (call) => call.request.url.endsWith("/models") && { data: [entry] };

async function factsOf(model, { settings = {}, tell = undefined } = {}) {
  const scripted = await scriptedSeat(undefined, settings, {}, model);
  if (tell) scripted.provider.tell = tell;
  const [seat] = await withModelFacts(scripted.seats, signal);
  await scripted.ask();
  expect(scripted.sent("max_tokens")).toEqual([seat.maxTokens]);
  return seat;
}

test.each([
  ["claude-opus-4-8", OPUS],
  ["anthropic/claude-opus-4.8", OPUS],
  ["GLM-5", { contextTokens: 200_000 }],
  ["qwen3-max", { prices: { input: expect.any(Number) } }],
  ["gpt-4", { contextTokens: 8192, maxTokens: 2048 }],
  ["model-a", { contextTokens: 128_000, maxTokens: 16_000, prices: undefined }],
])("with no config, %s has the catalogue's window and prices", async (model, facts) => {
  expect(await factsOf(model)).toMatchObject(facts);
});

test("the catalogue takes the endpoint's own price first, and makes no request", async () => {
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No network"));
  onTestFinished(() => fetch.mockRestore());
  const [abroad, home] = await Promise.all(
    ["api.z.ai", "open.bigmodel.cn"].map((host) => catalogued("glm-5.2", `https://${host}/v4`)),
  );
  expect(abroad.prices.input).not.toBe(home.prices.input);
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  [
    "OpenRouter",
    { context_length: 300_000, pricing: { prompt: "0.000003", completion: "0.000015", input_cache_read: "0.0000003" } },
    { contextTokens: 300_000, prices: { input: 3, output: 15, cached: 0.3 } },
  ],
  ["Anthropic", { max_input_tokens: 200_000 }, { ...OPUS, contextTokens: 200_000 }],
  ["vLLM on this machine", { max_model_len: 262_144 }, { contextTokens: 262_144, prices: { input: 0, output: 0 } }],
  ["a router with no fixed price", { context_length: "many", pricing: { prompt: "-1", completion: "-1" } }, OPUS],
])("the list of %s goes over the catalogue where it says something", async (_, entry, facts) => {
  const id = "claude-opus-4-8";
  expect(await factsOf(id, { tell: listing({ id, ...entry }) })).toMatchObject(facts);
});

test("the config goes over both, but not over a smaller window that the server gives", async () => {
  const settings = { context_tokens: 50_000, prices: { input: 1, output: 2 } };
  const listed = (entry) => factsOf("gpt-5.4", { settings, tell: listing({ id: "gpt-5.4", ...entry }) });
  const pricing = { prompt: "1", completion: "1" };
  expect(await listed({ context_length: 300_000, pricing })).toMatchObject({
    contextTokens: 50_000,
    prices: settings.prices,
  });
  expect(await listed({ max_model_len: 8192 })).toMatchObject({ contextTokens: 8192, maxTokens: 2048 });
});

test("a vendor's list is read once, and a dry run, which asks nothing, has what it said", async () => {
  // The vendor is played by a proxy of our own, so that its address can be a public name.
  const asked = [];
  const vendor = createServer((request, response) => {
    asked.push(request.url.replace(/.*\/v1/, ""));
    response.end(JSON.stringify({ data: [{ id: "a", context_length: 300_000 }] }));
  });
  vendor.on("connect", (_, socket) => socket.write("HTTP/1.1 200 OK\r\n\r\n", () => vendor.emit("connection", socket)));
  await new Promise((listening) => vendor.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void vendor.close());
  const env = { http_proxy: `http://127.0.0.1:${vendor.address().port}`, no_proxy: "", NO_PROXY: "" };
  const project = projectWith({
    providers: { p: { base_url: "http://api.example.test/v1", api_key: "none" } },
    experts: seatsOn("p"),
  });
  const windows = [];
  for (const mayAsk of [undefined, signal, signal, undefined]) {
    const [seat] = await withModelFacts((await panelOf(project, {}, { env })).seats.slice(0, 1), mayAsk);
    windows.push(seat.contextTokens);
  }
  expect(windows).toEqual([128_000, 300_000, 300_000, 300_000]);
  expect(asked).toEqual(["/models"]);
});

test.each([
  ["the model that answered behind an alias", "my-deployment", 100_000, 0.25 + 0.015],
  ["the tier of its input", "gpt-5.4", 300_000, 1.5 + 0.0225],
])("a call is priced by %s", async (_, model, prompt_tokens, cost) => {
  const reply = { model: "gpt-5.4-2026-03-05", usage: { prompt_tokens, completion_tokens: 1000 } };
  const { ask } = await scriptedSeat((call) => stream(call, ANSWER, reply), {}, {}, model);
  expect((await ask()).usage.cost).toBeCloseTo(cost, 9);
});

test("a review and its dry run go by the catalogue's windows and prices", async () => {
  const models = ["gpt-4", "gpt-5.4", "claude-opus-4-8"];
  const { project, provider } = await projectWithPanel(undefined, { models });
  expect((await project.review(["design.md", "--dry-run"])).cost).toBeGreaterThan(0);
  expect(provider.probes).toEqual([]);
  expect((await project.review(["design.md"])).usage.cost).toBeGreaterThan(0);
  const first = models.map((model) => provider.calls.find((call) => call.model === model).body);
  expect(first.map(({ max_tokens }) => max_tokens)).toEqual([2048, 32_000, 32_000]);
});
