import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { fail, stream } from "../support/provider.js";
import { ANSWER, DONE, delta, inTurn, KEY, refusing, replying, STOP, scriptedSeat, streaming, TOOL } from "./seat.js";

const format = (body) => body.response_format?.type;
const over = (cap) => (body) => body.max_tokens > cap;
const hasSchema = (body) => format(body) === "json_schema";
const JSON_MODE = { response_format: { type: "json_object" } };

/** The endpoint, what it rejects, its words, and the fields of the request that it then gets. */
const REJECTIONS = [
  [
    "OpenAI wants max_completion_tokens",
    (body) => body.max_tokens,
    { code: "unsupported_parameter", param: "max_tokens", message: "Use 'max_completion_tokens' instead." },
    { max_tokens: undefined, max_completion_tokens: 16000 },
  ],
  [
    "OpenAI caps an older model's output",
    over(4096),
    "max_tokens is too large: 16000. This model supports at most 4096 completion tokens, whereas you provided 16000.",
    { max_tokens: 4096 },
  ],
  [
    "OpenAI streams only to a verified organization",
    (body) => body.stream,
    { param: "stream", code: "unsupported_value", message: "Your organization must be verified to stream this model." },
    { stream: false, stream_options: undefined },
  ],
  [
    "OpenAI has a model without a system role",
    (body) => body.messages[0].role === "system",
    "Unsupported value: 'messages[0].role' does not support 'system' with this model.",
    { messages: [{ role: "user", content: "You review designs.\n\nThe design." }] },
  ],
  [
    "Azure fixes a reasoning model's temperature",
    (body) => "temperature" in body,
    { code: "unsupported_value", message: "Unsupported value: 'temperature' does not support 0.2 with this model." },
    { temperature: undefined },
  ],
  [
    "Azure's older API versions lack stream_options",
    (body) => body.stream_options,
    "Unrecognized request argument supplied: stream_options",
    { stream: true, stream_options: undefined },
  ],
  ["DeepSeek takes no schema", hasSchema, "This response_format type is unavailable now", JSON_MODE],
  [
    "DeepSeek caps the output",
    over(8192),
    "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
    { max_tokens: 8192 },
  ],
  ["Qwen caps the output", over(8192), "Range of max_tokens should be [1, 8192]", { max_tokens: 8192 }],
  [
    "Qwen has no JSON mode while it thinks",
    format,
    { code: "invalid_parameter_error", message: "Json mode response is not supported when enable_thinking is true" },
    { response_format: undefined, stream: true },
  ],
  [
    "GLM caps the output, in Chinese",
    over(1024),
    { code: "1210", message: "max_tokens参数非法：限制数值范围[1,1024]" },
    { max_tokens: 1024 },
  ],
  ["GLM does not say which parameter is wrong", hasSchema, { code: "1210", message: "API 调用参数有误" }, JSON_MODE],
  [
    "Kimi fixes the temperature",
    (body) => "temperature" in body,
    "invalid temperature: only 1 is allowed for this model",
    { temperature: undefined },
  ],
  [
    "OpenRouter passes on its upstream's words",
    hasSchema,
    { code: 400, message: "Provider returned error", metadata: { raw: "json_schema is not supported" } },
    JSON_MODE,
  ],
  [
    "Anthropic caps the output",
    over(8192),
    "max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens for claude-3-5-haiku-20241022",
    { max_tokens: 8192 },
  ],
  [
    "Gemini has models without a system role",
    (body) => body.messages.length > 1,
    { code: 400, status: "INVALID_ARGUMENT", message: "Developer instruction is not enabled for models/gemma-3" },
    { messages: [{ role: "user", content: "You review designs.\n\nThe design." }] },
  ],
  [
    "vLLM counts the output limit against the window",
    over(8000),
    "This model's maximum context length is 8192 tokens. However, you requested 16000 output tokens.",
    { max_tokens: undefined },
  ],
  [
    "LiteLLM knows that its upstream has no reply format",
    format,
    "litellm.UnsupportedParamsError: bedrock does not support parameters: ['response_format']",
    { response_format: undefined },
  ],
];

const rejecting = (rejects, error) => (call) => (rejects(call.body) ? fail(call, 400, error) : undefined);

test("the usual request is streamed, asks for the schema and the usage, and names the seat and the step", async () => {
  const { ask, calls } = await scriptedSeat();
  expect(await ask()).toMatchObject({ text: ANSWER, model: "model-a", cutOff: false });
  expect(calls[0].body).toEqual({
    model: "model-a",
    messages: [
      { role: "system", content: "You review designs." },
      { role: "user", content: "The design." },
    ],
    stream: true,
    stream_options: { include_usage: true },
    max_tokens: 16000,
    response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema: { type: "object" } } },
  });
  expect(calls[0].request.url).toBe("/v1/chat/completions");
  expect(calls[0].request.headers).toMatchObject({
    authorization: `Bearer ${KEY}`,
    "x-delphi-role": "architecture",
    "x-delphi-step": "round-1",
  });
});

describe("a rejected parameter", () => {
  test.each(REJECTIONS)("is changed once and remembered by the next run: %s", async (_, rejects, error, fields) => {
    const { ask, calls, restart } = await scriptedSeat(rejecting(rejects, error), { temperature: 0.2 });
    expect((await ask()).text).toBe(ANSWER);
    const [first, accepted] = [calls[0].body, calls.at(-1).body];
    expect(accepted).toEqual({ ...first, messages: accepted.messages, ...fields });
    const learning = calls.length;
    await restart();
    await ask();
    expect(calls.slice(learning).map(({ body }) => body)).toEqual([accepted]);
  });

  test("JSON mode gets the word that it insists on", async () => {
    const { ask, calls } = await scriptedSeat(rejecting(hasSchema, "This response_format type is unavailable now"));
    await ask();
    expect(calls.map(({ prompt }) => /json/i.test(prompt))).toEqual([false, true]);
  });

  test("is remembered for that model alone", async () => {
    const rejects = (body) => body.model === "model-a" && hasSchema(body);
    const scripted = await scriptedSeat(rejecting(rejects, "response_format is unavailable"));
    await scripted.ask();
    scripted.seats.shift();
    await scripted.ask();
    expect(scripted.calls.map(({ body }) => format(body))).toEqual(["json_schema", "json_object", "json_schema"]);
  });

  test("a known window keeps the output limit on a prompt that leaves room for it", async () => {
    const error = "This model's maximum context length is 20000 tokens. You requested 16000 output tokens.";
    const { ask, sent } = await scriptedSeat(inTurn(refusing(400, error)));
    await ask({ messages: [{ from: "user", text: "word ".repeat(5000) }] });
    await ask();
    expect(sent("max_tokens")).toEqual([16000, undefined, 16000]);
  });

  test("teaches nothing when no change helps, and the tries are bounded", async () => {
    const { ask, calls, provider } = await scriptedSeat(refusing(400, "Bad request"));
    await expect(ask()).rejects.toMatchObject({ code: "BAD_REQUEST" });
    expect(calls).toHaveLength(4);
    provider.script = () => ANSWER;
    await ask();
    expect(calls.at(-1).body).toEqual(calls[0].body);
  });

  test("that was guessed is remembered only if it made the call pass", async () => {
    const script = rejecting((body) => body.stream_options, "Bad request");
    const { ask, calls, restart } = await scriptedSeat(script, {}, {}, "claude-opus-4-8");
    await ask();
    expect(calls.map(({ body }) => format(body))).toEqual(["json_schema", "json_object", undefined, undefined]);
    await restart();
    await ask();
    expect(calls.slice(4).map(({ body }) => body)).toEqual([{ ...calls[0].body, stream_options: undefined }]);
  });

  test("is learned by the next call, where two changes were needed", async () => {
    const { ask, calls } = await scriptedSeat(
      rejecting((body) => hasSchema(body) || body.stream_options, "Bad request"),
    );
    const tries = [];
    for (let call = 0; call < 3; call++) {
      await ask();
      tries.push(calls.splice(0).length);
    }
    expect(tries).toEqual([4, 2, 1]);
  });

  test("that is the user's own is reported, not dropped", async () => {
    const error = "Unrecognized request argument supplied: top_k";
    const { ask, calls } = await scriptedSeat(refusing(400, error), { body: { top_k: 5 } });
    await expect(ask()).rejects.toThrow(/top_k.*Check the seat's model, body and headers/);
    expect(calls).toHaveLength(1);
  });
});

describe("the file of dialects", () => {
  async function withFile(write, model = undefined) {
    const scripted = await scriptedSeat(rejecting(hasSchema, "response_format is unavailable"), {}, {}, model);
    const folder = join(scripted.project.home, ".config", "xp-gate");
    mkdirSync(folder, { recursive: true });
    write(join(folder, "dialects.json"), scripted.provider.url);
    return scripted;
  }

  test.each([
    ["2026-12-02", ["json_object"]],
    ["2027-01-02", ["json_schema", "json_object"]],
  ])("of version 1 is opened, and lapses after thirty days (%s)", async (today, formats) => {
    vi.setSystemTime(new Date(today));
    onTestFinished(() => void vi.useRealTimers());
    const fixture = readFileSync(join(REPOSITORY, "test/fixtures/dialects.v1.json"), "utf8");
    const { ask, calls } = await withFile((path, url) => writeFileSync(path, fixture.replace(/http:[^"]+/, url)));
    await ask();
    expect(calls.map(({ body }) => format(body))).toEqual(formats);
  });

  test.each([
    ["dialects.v1-piled.json", "loses its piled-up guesses", true],
    ["dialects.v2.json", "is opened whole", false],
  ])("%s %s", async (name, _, hasCacheMark) => {
    vi.setSystemTime(new Date("2026-12-02"));
    onTestFinished(() => void vi.useRealTimers());
    const fixture = readFileSync(join(REPOSITORY, "test/fixtures", name), "utf8");
    const { ask, calls } = await withFile(
      (path, url) => writeFileSync(path, fixture.replace(/http:[^"]+/, url)),
      "claude-opus-4-8",
    );
    await ask({ tools: [TOOL] });
    expect(calls.map(({ body }) => [body.max_tokens, /cache_control/.test(JSON.stringify(body))])).toEqual([
      [8192, hasCacheMark],
    ]);
  });

  test.each([
    ["junk", (path) => copyFileSync(join(REPOSITORY, "LICENSE"), path)],
    ["unwritable", (path) => mkdirSync(path)],
  ])("stops no call when it is %s", async (_, write) => {
    const { ask, calls } = await withFile(write);
    await ask();
    await ask();
    expect(calls).toHaveLength(3);
  });
});

describe("llama.cpp", () => {
  const grammar = { type: "object", maxProperties: 2 };
  const schemas = (calls) => calls.map(({ body }) => body.response_format.json_schema.schema);

  test.each(["server", "llm_provider-server"])(
    "gets the bounded grammar as soon as the header %s names it",
    async (name) => {
      const neverEnds = ({ response }) => void response.writeHead(200, { [name]: "llama.cpp" }).flushHeaders();
      const { ask, calls } = await scriptedSeat(inTurn(neverEnds));
      await ask({ grammar });
      await ask({ grammar });
      expect(schemas(calls)).toEqual([{ type: "object" }, grammar, grammar]);
    },
  );

  test("gets the plain schema for good when it cannot compile the grammar", async () => {
    const { ask, calls } = await scriptedSeat((call) => {
      call.response.setHeader("server", "llama.cpp");
      if (call.body.response_format.json_schema.schema.maxProperties) fail(call, 500, "Failed to parse grammar");
    });
    await ask({ grammar });
    await ask({ grammar });
    expect(schemas(calls)).toEqual([{ type: "object" }, grammar, { type: "object" }, { type: "object" }]);
  });
});

test.each([
  ["the alias", "azure/gpt-4o", "gpt-4o"],
  ["the alias", "openrouter/qwen/qwen3", "qwen/qwen3"],
  ["the alias", "openai/*", undefined],
  ["gpt-4o-2024-08-06", "azure/gpt-4o", "gpt-4o-2024-08-06"],
])("LiteLLM's reply names %s and its header %s, so the model is %s", async (named, header, resolved) => {
  const { ask, calls } = await scriptedSeat((call) => {
    const model = named === "the alias" ? call.body.model : named;
    call.response.setHeader("x-litellm-model-name", header);
    return streaming({ ...delta({ content: ANSWER }, "stop"), model }, DONE)(call);
  });
  expect((await ask()).model).toBe(resolved ?? calls[0].body.model);
});

describe("reasoning", () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2000 };
  const thinking = (fields) => streaming(delta(fields), { ...delta({}, "length"), usage }, DONE);

  test.each([
    ["hidden, as on OpenAI", {}],
    ["apart, as on DeepSeek", { reasoning_content: "Hmm" }],
    ["inline", { content: "<think>Hmm" }],
  ])("that takes the whole reply is tried again with more room, which is kept: %s", async (_, fields) => {
    const { ask, sent, wasted } = await scriptedSeat(inTurn(thinking(fields)), { max_tokens: 2000 });
    expect((await ask()).text).toBe(ANSWER);
    await ask();
    expect(sent("max_tokens")).toEqual([2000, 8000, 8000]);
    expect(wasted).toEqual([{ inputTokens: 10, cachedTokens: 0, outputTokens: 2000 }]);
  });

  test("that takes it twice is an error that names max_tokens", async () => {
    const { ask, calls, wasted } = await scriptedSeat(thinking({ reasoning: "Hmm" }));
    await expect(ask()).rejects.toThrow(/max_tokens 32000\. Raise max_tokens/);
    expect([calls.length, wasted.length]).toEqual([2, 2]);
  });

  test("an answer that is cut off is passed on as such", async () => {
    const { ask } = await scriptedSeat((call) => stream(call, '{"verdict":', { finish: "length" }));
    expect(await ask()).toMatchObject({ text: '{"verdict":', cutOff: true });
  });

  test("vLLM's answer in the reasoning field is asked for again without the schema, and is never the answer", async () => {
    const { ask, calls } = await scriptedSeat(streaming(delta({ reasoning: ANSWER }), STOP, DONE));
    expect((await ask()).text).toBe("");
    expect(calls.map(({ body }) => format(body))).toEqual(["json_schema", undefined]);
  });
});

describe("the base URL", () => {
  const at = (path) => (url) => ({ base_url: url.replace("/v1", path) });

  test.each([
    ["", "/v1"],
    ["/v1/", "/v1"],
    ["/v1/chat/completions", "/v1"],
    ["/compatible-mode/v1", "/compatible-mode/v1"],
    ["/api/paas/v4/", "/api/paas/v4"],
    ["/api", "/api/v1"],
    ["/v1beta/openai/", "/v1beta/openai"],
    ["/openai/v1/", "/openai/v1"],
    ["/v1/account/gateway/compat", "/v1/account/gateway/compat"],
  ])("with the path '%s' is called at %s", async (path, root) => {
    const { ask, calls } = await scriptedSeat(undefined, at(path));
    await ask();
    expect(calls.map(({ request }) => request.url)).toEqual([`${root}/chat/completions`]);
  });

  test.each([
    ["a 404", refusing(404, "Not Found")],
    ["a web page", replying("<!doctype html><title>Gateway</title>")],
  ])("of a gateway without /v1 is found after %s, and remembered", async (_, wrong) => {
    const script = (call) => (call.request.url.includes("/v1") ? wrong(call) : undefined);
    const { ask, calls, restart } = await scriptedSeat(script, at("/llm"));
    await ask();
    await restart();
    await ask();
    const paths = calls.map(({ request }) => request.url.replace("/chat/completions", ""));
    expect(paths).toEqual(["/llm/v1", "/llm", "/llm"]);
  });

  test("of an Azure deployment keeps its api-version, and gets the key as api-key", async () => {
    const { ask, calls } = await scriptedSeat(undefined, at("/openai/deployments/d?api-version=2024-10-21"));
    await ask();
    const { url, headers } = calls[0].request;
    expect(url).toBe("/openai/deployments/d/chat/completions?api-version=2024-10-21");
    expect([headers["api-key"], headers.authorization]).toEqual([KEY, undefined]);
  });
});
