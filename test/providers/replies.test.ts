import { setImmediate as nextTurn } from "node:timers/promises";
import { listModels, probeSeat } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import {
  ANSWER,
  DONE,
  delta,
  KEY,
  opening,
  providerFor,
  refusing,
  replying,
  STOP,
  scriptedSeat,
  spelled,
  streaming,
} from "./seat.js";

const SAID = delta({ content: ANSWER });
const COUNTS = { prompt_tokens: 100, completion_tokens: 20 };
const usage = (cachedTokens = 0, rest = {}) => ({
  usage: { inputTokens: 100, cachedTokens, outputTokens: 20, ...rest },
});
const counted = (extra) => ({ choices: [], usage: { ...COUNTS, ...extra } });
const WHOLE = { model: "m", choices: [{ message: { content: ANSWER }, finish_reason: "stop" }], usage: COUNTS };
const DRAFT = '{"verdict":"REJECTED"}';

const REPLIES = [
  [
    "OpenAI: a dated model, and cached tokens in the details",
    streaming(
      { ...SAID, model: "m-2026-01-01" },
      STOP,
      counted({ prompt_tokens_details: { cached_tokens: 64 } }),
      DONE,
    ),
    { model: "m-2026-01-01", ...usage(64) },
  ],
  [
    "Azure: an empty first event, and filter events without a delta",
    streaming({ model: "", choices: [] }, { ...SAID, model: "m" }, { model: "", choices: [{ index: 0 }] }, STOP, DONE),
    { model: "m" },
  ],
  [
    "DeepSeek: keep-alives, reasoning_content, and cache hits",
    streaming(
      ": keep-alive\n\n",
      delta({ content: null, reasoning_content: DRAFT }),
      SAID,
      STOP,
      counted({ prompt_cache_hit_tokens: 80 }),
      DONE,
    ),
    usage(80),
  ],
  ["DeepSeek: blank lines before a plain reply", replying(`\n\n\n${JSON.stringify(WHOLE)}`), usage()],
  [
    "Qwen: no space after data:, and a finish reason of 'null'",
    streaming(`data:${JSON.stringify(delta({ content: ANSWER }, "null"))}\n\n`, STOP, counted({}), DONE),
    usage(),
  ],
  ["GLM: usage in the event that finishes", streaming(SAID, { ...STOP, usage: COUNTS }, DONE), usage()],
  [
    "Kimi: usage inside the choice",
    streaming(SAID, { choices: [{ ...STOP.choices[0], usage: { ...COUNTS, cached_tokens: 32 } }] }, DONE),
    usage(32),
  ],
  [
    "OpenRouter: comments, reasoning, the model that really ran, and the cost",
    streaming(
      ": OPENROUTER PROCESSING\n\n",
      { ...delta({ reasoning: DRAFT }), model: "asked" },
      { ...SAID, model: "fallback" },
      STOP,
      counted({ cost: 0.002 }),
      DONE,
    ),
    { model: "fallback", ...usage(0, { cost: 0.002 }) },
  ],
  ["Anthropic: ping events", streaming('event: ping\ndata: {"type": "ping"}\n\n', SAID, STOP, DONE), {}],
  [
    "Gemini: usage in every event, with thinking in the total alone",
    streaming({ ...SAID, usage: COUNTS }, { ...STOP, usage: { ...COUNTS, total_tokens: 500 } }, DONE),
    usage(0, { outputTokens: 400 }),
  ],
  ["Ollama: reasoning beside empty content", streaming(delta({ content: "", reasoning: DRAFT }), SAID, STOP, DONE), {}],
  ["vLLM: null details", streaming(SAID, STOP, counted({ prompt_tokens_details: null }), DONE), usage()],
  [
    "a gateway that names no model and counts nothing",
    streaming(SAID, STOP, DONE),
    { model: null, usage: { inputTokens: 0, cachedTokens: 0, outputTokens: 0 } },
  ],
  [
    "a gateway that sends thinking as a part of the content",
    streaming(
      delta({
        content: [
          { type: "thinking", text: DRAFT },
          { type: "text", text: ANSWER },
        ],
      }),
      STOP,
      DONE,
    ),
    {},
  ],
  ["a gateway that does not stream", replying(JSON.stringify(WHOLE, null, 2)), { model: "m", ...usage() }],
  [
    "a gateway that mislabels its stream",
    replying(spelled(SAID, STOP), 200, { "content-type": "application/json" }),
    {},
  ],
  ["a gateway with CRLF and a byte-order mark", replying(`\ufeff${spelled(SAID, STOP).replaceAll("\n", "\r\n")}`), {}],
  ["a gateway with no blank lines between events", replying(spelled(SAID, STOP, DONE).replaceAll("\n\n", "\n")), {}],
  [
    "a gateway that spreads an event over lines",
    streaming(`${JSON.stringify(SAID, null, 1).replace(/^/gm, "data: ")}\n\n`, STOP),
    {},
  ],
  ["a gateway that sends no finish reason", streaming(SAID, DONE), {}],
  ["a gateway that stays open after its last event", opening(SAID, STOP, DONE), {}],
  [
    "a connection that breaks after the finish reason",
    (call) => opening(SAID, STOP)(call).then(() => void call.response.destroy()),
    {},
  ],
];

test.each(REPLIES)("one call gives the answer alone from %s", async (_, script, expected) => {
  const { ask, calls } = await scriptedSeat(script);
  expect(await ask()).toMatchObject({ text: ANSWER, cutOff: false, ...expected });
  expect(calls).toHaveLength(1);
});

test("Chinese that comes a byte at a time is read whole, and progress is reported", async () => {
  const { ask } = await scriptedSeat(async ({ response }) => {
    for (const byte of Buffer.from(spelled(delta({ content: "密码" }), delta({ content: "明文" }), STOP, DONE))) {
      response.write(Uint8Array.of(byte));
      await nextTurn();
    }
    response.end();
  });
  const counts = [];
  expect((await ask({}, { onTokens: (tokens) => counts.push(tokens) })).text).toBe("密码明文");
  expect(counts).toEqual([1, 2]);
});

test("a probe is one small call, even to a model that spends it on reasoning", async () => {
  const { seats, calls } = await scriptedSeat(
    streaming({ ...delta({ reasoning: "Hmm" }, "length"), model: "m" }, DONE),
  );
  expect(await probeSeat(seats[0], new AbortController().signal)).toEqual({ model: "m" });
  expect(calls.map(({ step, body }) => [step, body.max_tokens])).toEqual([["probe", 256]]);
});

describe("the list of models", () => {
  const listed = async (script, api = undefined) =>
    listModels({ baseUrl: (await providerFor(script)).url, apiKey: KEY, env: {}, api }, new AbortController().signal);

  test.each([
    [{ data: [{ id: "b" }, { id: "a" }, { id: "b" }] }, ["b", "a"]],
    [[{ id: "a" }], ["a"]],
    [{ data: null }, []],
  ])("is read from %j", async (body, ids) => {
    expect(await listed(replying(body))).toEqual(ids);
  });

  test.each([
    ["Anthropic", "anthropic-messages", { has_more: true, last_id: "a" }, "?after_id=a", "x-api-key"],
    ["OpenAI", "openai-chat", { has_more: true }, "?after=a", "authorization"],
    ["Google", "openai-chat", { nextPageToken: "p=2" }, "?pageToken=p%3D2", "authorization"],
  ])("is read to its last page in %s's way", async (_, api, more, query, header) => {
    const pages = { "/v1/models": { data: [{ id: "a" }], ...more }, [`/v1/models${query}`]: { data: [{ id: "b" }] } };
    const script = (call) => replying(call.request.headers[header].endsWith(KEY) && pages[call.request.url])(call);
    expect(await listed(script, api)).toEqual(["a", "b"]);
  });

  test("ends where a server sends the same page again", async () => {
    const { url, calls } = await providerFor(replying({ data: [{ id: "a" }], has_more: true }));
    expect(await listModels({ baseUrl: url, env: {} }, new AbortController().signal)).toEqual(["a"]);
    expect(calls).toHaveLength(2);
  });

  test("says when the key is refused, or there is none", async () => {
    await expect(listed(refusing(401, `Bad key ${KEY}`))).rejects.toThrow("(HTTP 401: Bad key [redacted])");
    await expect(listed(refusing(404, "Not found"))).rejects.toThrow("has no list of models");
  });
});
