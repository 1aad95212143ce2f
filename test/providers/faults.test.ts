import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  ANSWER,
  DONE,
  delta,
  inTurn,
  opening,
  providerFor,
  refusing,
  replying,
  STOP,
  scriptedSeat,
  spelled,
  streaming,
  TOOL,
} from "./seat.js";

const HALF = delta({ content: '{"verdict":' });
const QUOTA = "You exceeded your current quota, please check your plan and billing details.";
const gemini = (code, status, message, details = []) => replying([{ error: { code, status, message, details } }], code);

const LASTING = {
  AUTH: [
    ["OpenAI", refusing(401, { code: "invalid_api_key", message: "Incorrect API key provided" })],
    ["OpenAI, in a region that it does not serve", refusing(403, "Country, region, or territory not supported")],
    ["Gemini, with status 400", gemini(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.")],
    ["LiteLLM without a database", refusing(400, { code: "400", message: "No connected db." })],
    ["GLM, a model outside the plan", refusing(429, { code: "1311", message: "当前订阅套餐暂未开放权限" })],
    ["a gateway, inside a 200", replying({ code: 401, msg: "token expired" })],
  ],
  NO_CREDIT: [
    ["OpenAI, with status 429", refusing(429, { code: "insufficient_quota", message: QUOTA })],
    ["DeepSeek", refusing(402, "Insufficient Balance")],
    ["Qwen", refusing(400, { code: "Arrearage", message: "Access denied" })],
    ["GLM, in arrears", refusing(429, { code: "1113", message: "请充值后重试" })],
    ["GLM, past a period's cap", refusing(429, { code: "1308", message: "已达到使用上限" })],
    ["Kimi", refusing(429, { type: "exceeded_current_quota_error", message: "Your account is suspended" })],
    ["Kimi's plan", refusing(403, "You've reached your usage limit for this billing cycle")],
    ["OpenRouter", refusing(402, { code: 402, message: "This request requires more credits, or fewer max_tokens." })],
    ["Anthropic", refusing(400, "Your credit balance is too low to access the Anthropic API.")],
    ...[
      refusing(400, "You have reached your specified API usage limits. You will regain access on 2027-02-01."),
      refusing(400, "You have reached your specified workspace API usage limits."),
      refusing(429, {
        type: "rate_limit_error",
        message: "No.",
        details: { error_code: "enforced_spend_limit_reached" },
      }),
      refusing(429, {
        type: "rate_limit_error",
        message: "This request would exceed your account's monthly spend limit.",
      }),
    ].map((script, at) => [`Anthropic's spend cap ${at + 1}`, script]),
    ["Gemini, a model outside the tier", gemini(429, "RESOURCE_EXHAUSTED", `${QUOTA} limit: 0, Please retry in 11s.`)],
    [
      "Gemini, past a day's quota",
      gemini(429, "RESOURCE_EXHAUSTED", QUOTA, [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProject" }] }]),
    ],
    ["LiteLLM", refusing(400, { type: "budget_exceeded", message: "Budget has been exceeded!" })],
  ],
  CODING_PLAN: [
    [
      "Kimi",
      refusing(403, {
        type: "access_terminated_error",
        message: "Kimi For Coding is currently only available for Coding Agents such as Kimi CLI",
      }),
    ],
    ["Qwen", replying({ error: "Coding Plan is currently only available for Coding Agents" }, 405)],
    ["a Claude subscription", refusing(400, "This credential is only authorized for use with Claude Code")],
  ],
  UNKNOWN_MODEL: [
    ["OpenAI", refusing(404, { code: "model_not_found", message: "The model `m` does not exist" })],
    ["Azure", refusing(404, { code: "DeploymentNotFound", message: "The API deployment does not exist." })],
    ["DeepSeek", refusing(400, "Model Not Exist")],
    ["GLM", refusing(400, { code: "1211", message: "请检查模型代码" })],
    ["Kimi", refusing(404, "Not found the model m or Permission denied")],
    ["OpenRouter", refusing(400, "m is not a valid model ID")],
    ["Anthropic", refusing(404, { code: "not_found_error", type: "invalid_request_error", message: "model: m" })],
    ["Ollama", refusing(404, 'model "m" not found, try pulling it first')],
    ["vLLM", replying({ object: "error", message: "The model `m` does not exist.", code: 404 }, 404)],
    ["LiteLLM", refusing(400, "Invalid model name passed in model=m")],
    ["a gateway, with status 503", refusing(503, "当前分组 default 下对于模型 m 无可用渠道")],
  ],
  CONTEXT_OVERFLOW: [
    ["OpenAI", refusing(400, { code: "context_length_exceeded", message: "Your input exceeds the context window" })],
    ["OpenAI, a call above a minute's tokens", refusing(429, "Request too large for m on tokens per min (TPM)")],
    ["Qwen", refusing(400, "Range of input length should be [1, 30720]")],
    ["GLM", refusing(400, { code: "1261", message: "Prompt 超长" })],
    ["GLM, as a finish reason", streaming(delta({}, "model_context_window_exceeded"), DONE)],
    ["Kimi", refusing(400, "Your request exceeded model token limit: 8192")],
    ["Anthropic", refusing(400, "prompt is too long: 213462 tokens > 200000 maximum")],
    ["Gemini", gemini(400, "INVALID_ARGUMENT", "The input token count (1196265) exceeds the maximum")],
    ["llama.cpp", refusing(500, { type: "exceed_context_size_error", message: "try increasing it" })],
    ["an older llama.cpp", streaming('error: {"code":400,"message":"exceeds the available context size"}\n\n')],
    [
      "vLLM",
      refusing(400, "This model's maximum context length is 512 tokens (600 in the messages, 9 in the completion)"),
    ],
    ["an older vLLM", refusing(400, "Input prompt (2664 tokens) is too long and exceeds limit of 2048")],
    ["a gateway", replying("<html><title>413 Request Entity Too Large</title></html>", 413)],
  ],
  CONTENT_FILTER: [
    ["OpenAI, declining", streaming(delta({ refusal: "I cannot help" }), STOP, DONE)],
    ["DeepSeek", refusing(400, { code: "invalid_request_error", message: "Content Exists Risk" })],
    ["Azure, in mid-reply", streaming(HALF, delta({}, "content_filter"), DONE)],
    ["Qwen", refusing(400, { code: "data_inspection_failed", message: "Input data may be inappropriate" })],
    ["GLM", streaming(HALF, delta({}, "sensitive"), DONE)],
    ["OpenRouter", refusing(403, "m requires moderation and your input was flagged")],
  ],
};

const PASSING = [
  ["OpenAI's rate limit", refusing(429, { code: "rate_limit_exceeded", message: "Rate limit reached" })],
  [
    "Qwen's throttle, worded as an empty account",
    refusing(429, { code: "insufficient_quota", message: `${QUOTA} See help.aliyun.com/model-studio/error-code` }),
  ],
  ["GLM's concurrency limit", refusing(429, { code: "1302", message: "并发数过高" })],
  ["GLM's network_error", streaming(HALF, delta({}, "network_error"), DONE)],
  ["Kimi's overload", refusing(429, { type: "engine_overloaded_error", message: "The engine is overloaded" })],
  ["Gemini's rate limit", gemini(429, "RESOURCE_EXHAUSTED", "Resource has been exhausted (e.g. check quota).")],
  ["Anthropic's 529", refusing(529, "Overloaded")],
  ["Anthropic's error event", streaming(HALF, 'event: error\ndata: {"error":{"type":"overloaded_error"}}\n\n')],
  ["DeepSeek's lack of resources", streaming(HALF, delta({}, "insufficient_system_resource"), DONE)],
  ["OpenRouter's 402 with Retry-After", refusing(402, "In-flight budget used", { "retry-after": "0" })],
  ["OpenRouter's 408", refusing(408, "Timed out")],
  ["OpenRouter's error in a 200", replying({ error: { code: 502, message: "Upstream down" } })],
  ["OpenRouter's error in mid-stream", streaming(HALF, { error: { code: "server_error" }, ...delta({}, "error") })],
  ["a plain error that ends a stream", streaming(HALF, '{"error":{"message":"Upstream closed"}}')],
  ["llama.cpp loading its model", refusing(503, "Loading model")],
  ["a gateway's error page", replying("<html><title>502 Bad Gateway</title></html>", 502)],
  ["a reset before the reply", ({ response }) => void response.destroy()],
  ["a reset in mid-stream", (call) => opening(HALF)(call).then(() => void call.response.destroy())],
  ["a stream that closes before its end", streaming(delta({ content: ANSWER }))],
  ["a stream that closes inside an event", streaming(HALF, 'data: {"choices":[{"del')],
  ["a stream that lost half an event", streaming(HALF, 'data: {"choices":[{"del\n\n', HALF, STOP, DONE)],
  ["a stream of junk", streaming("data: x}\n".repeat(500_000))],
  ["an empty 200", replying("")],
  ["a 200 that is no completion", replying({ ok: true })],
];

describe.each(Object.entries(LASTING))("%s is not retried", (code, cases) => {
  test.each(cases)("from %s", async (_, script) => {
    const { ask, calls } = await scriptedSeat(script);
    const fix = code === "NO_CREDIT" ? /\)\. (Top|Raise) .*xp-gate init --global --panel/ : /\)\. (Check|Set|Seat) /;
    for (const prompt of [{}, { tools: [TOOL], effort: "high" }]) {
      await expect(ask(prompt)).rejects.toMatchObject({ code, message: expect.stringMatching(fix) });
    }
    expect(calls).toHaveLength(2);
  });
});

describe("a fault that may pass", () => {
  test.each(PASSING)("is retried with the same request, and leaves nothing in the answer: %s", async (_, script) => {
    const { ask, calls } = await scriptedSeat(inTurn(script));
    expect((await ask()).text).toBe(ANSWER);
    expect(calls.map(({ body }) => body)).toEqual([calls[0].body, calls[0].body]);
  });

  test.each([
    [500, 4, "Run it again later"],
    [429, 9, "lower the provider's concurrency.*xp-gate init --global --panel"],
    [529, 9, "xp-gate init --global --panel"],
  ])("with status %i is given up after %i tries", async (status, tries, fix) => {
    const { ask, calls } = await scriptedSeat(refusing(status, "Busy"));
    await expect(ask()).rejects.toThrow(new RegExp(`HTTP ${status}: Busy.*Tried ${tries} times.*${fix}`));
    expect(calls).toHaveLength(tries);
  });

  test("has its broken attempt counted as paid for", async () => {
    const { ask, wasted } = await scriptedSeat(inTurn(streaming(HALF)));
    await ask();
    expect(wasted).toEqual([{ inputTokens: 10, cachedTokens: 0, outputTokens: 3 }]);
  });

  test("says to check a server that does not listen", async () => {
    // The near end of a connection of our own: a port that nobody listens on, and that nobody else can take.
    const held = connect(Number(new URL((await providerFor()).url).port), "127.0.0.1");
    onTestFinished(() => void held.destroy());
    await once(held, "connect");
    const { ask } = await scriptedSeat(undefined, { base_url: `http://127.0.0.1:${held.localPort}` });
    await expect(ask()).rejects.toThrow(/cannot be reached.*that the server is running/);
  });

  test("is not what https to a plain server is", async () => {
    const { ask } = await scriptedSeat(undefined, (url) => ({ base_url: url.replace("http", "https") }));
    await expect(ask()).rejects.toThrow("it may be http://");
  });
});

describe("the wait before a retry", () => {
  /** The wait that is announced, in seconds. The call is cancelled during it. */
  async function announced(script, retry_wait_seconds) {
    const { ask, calls } = await scriptedSeat(script, { retry_wait_seconds });
    const stop = new AbortController();
    const asked = ask({}, { signal: stop.signal, onStatus: (status) => stop.abort(status) });
    await expect(asked).rejects.toMatchObject({ code: "CANCELLED" });
    expect(calls).toHaveLength(1);
    return Number(stop.signal.reason.match(/retry 1 in ([\d.]+) s$/)[1]);
  }

  test.each([
    ["Retry-After", refusing(429, "Slow down", { "retry-after": "40" })],
    ["Azure's retry-after-ms", refusing(429, "Slow down", { "retry-after-ms": "40000" })],
    ["Gemini's message", gemini(429, "RESOURCE_EXHAUSTED", "Please retry in 40.01s.")],
  ])("is what %s asks for", async (_, script) => {
    expect(await announced(script, 0)).toBe(40);
  });

  test("is none after Retry-After: 0", async () => {
    expect(await announced(refusing(503, "Busy", { "retry-after": "0" }), 40)).toBe(0);
  });

  test("is otherwise retry_wait_seconds, with jitter", async () => {
    const waits = await Promise.all(Array.from({ length: 6 }, () => announced(refusing(503, "Busy"), 40)));
    expect(waits.filter((wait) => wait < 30 || wait > 50)).toEqual([]);
    expect(new Set(waits).size).toBeGreaterThan(1);
  });

  test.each(["7200", new Date(Date.now() + 7_200_000).toUTCString()])("is not sat out for hours", async (after) => {
    const { ask, calls } = await scriptedSeat(refusing(429, "Slow down", { "retry-after": after }));
    await expect(ask()).rejects.toThrow(/It asks for a wait of 1\d\d min/);
    expect(calls).toHaveLength(1);
  });
});

/** Writes `text` again and again until the caller hangs up. */
const endless =
  (text, pauseMs = 0) =>
  async ({ response }) => {
    while (!response.destroyed) {
      await new Promise((written) => response.write(text, written));
      await sleep(pauseMs);
    }
  };

describe("a stream", () => {
  test.each([
    ["before its headers", ({ response }) => once(response, "close").then(() => undefined)],
    ["in mid-reply", opening(HALF)],
  ])("that stalls %s is retried, and then names timeout_seconds", async (_, script) => {
    const { ask } = await scriptedSeat(script, { timeout_seconds: 0.1 });
    await expect(ask()).rejects.toThrow(/sent nothing for 0.1 s\. Tried 4 times.*timeout_seconds/);
  });

  test("that stalls after its finish reason keeps its answer", async () => {
    const { ask } = await scriptedSeat(opening(delta({ content: ANSWER }), STOP), { timeout_seconds: 1 });
    expect((await ask()).text).toBe(ANSWER);
  });

  test("that is slow but alive outlasts the time-out", async () => {
    const script = async ({ response }) => {
      for (const content of ANSWER) {
        response.write(spelled(delta({ content })));
        await sleep(100);
      }
      response.end(spelled(STOP, DONE));
    };
    const { ask } = await scriptedSeat(script, { timeout_seconds: 1.5 });
    expect((await ask()).text).toBe(ANSWER);
  });

  test("of nothing but keep-alives is cut off", async () => {
    const { ask } = await scriptedSeat(endless(": keep-alive\n\n", 1), { timeout_seconds: 0.2 });
    // On a busy machine the keep-alives themselves can come too late.
    await expect(ask()).rejects.toThrow(/brought no text for 3 s and was cut off|sent nothing/);
  });

  test.each([
    ["text", spelled(delta({ content: "x".repeat(60_000) }))],
    ["reasoning", spelled(delta({ reasoning: "x".repeat(60_000) }))],
    ["empty events", spelled(delta({})).repeat(5000)],
    ["one line", "x".repeat(60_000)],
  ])("of endless %s is refused at 10 MB, and not asked for again", async (_, text) => {
    const { ask, calls } = await scriptedSeat(endless(text));
    await expect(ask()).rejects.toMatchObject({ code: "REPLY_TOO_LARGE" });
    expect(calls).toHaveLength(1);
  });

  test("of long reasoning is not too large for the wrapping of its tokens", async () => {
    const token = spelled({ id: "x".repeat(300), ...delta({ reasoning: "so" }) });
    const script = streaming(token.repeat(31_000), delta({ content: ANSWER }), STOP, DONE);
    expect((await (await scriptedSeat(script, { max_tokens: 32_000 })).ask()).text).toBe(ANSWER);
  });

  test("is closed when the call is cancelled, and a cancelled call is never sent", async () => {
    const { ask, calls } = await scriptedSeat(opening(HALF));
    const stop = new AbortController();
    const cancelled = { code: "CANCELLED" };
    await expect(ask({}, { signal: stop.signal, onTokens: () => stop.abort() })).rejects.toMatchObject(cancelled);
    await expect(ask({}, { signal: stop.signal })).rejects.toMatchObject(cancelled);
    await expect.poll(() => calls.map(({ response }) => response.destroyed), { timeout: 60_000 }).toEqual([true]);
  });
});
