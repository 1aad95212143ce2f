import { expect, test } from "vitest";
import { dshModels } from "./models.js";

const CHOICE = { provider: "gateway", model: "model-a" };
const TOOLS = [{ name: "search", description: "Searches.", parameters: { type: "object" } }];
const CALL = { id: "call_1", name: "search", arguments: '{"pattern":"登录"}' };
const BLOCKS = [
  { type: "reasoning", text: "" },
  { type: "text", text: "Looking." },
  { type: "tool-call", ...CALL },
];
const REPLAY = { response: { responseModel: "a-v2" }, blocks: [{ thinkingSignature: "signed" }, {}, {}] };
const LOOK_UP = [
  { type: "tool-call-delta", index: 2, argumentsDelta: CALL.arguments },
  ...[2, 0, 1].map((index) => ({ type: "block-end", index, block: BLOCKS[index] })),
  { type: "usage", usage: { inputTokens: 10, outputTokens: 5, cacheReadTokens: 200, cacheWriteTokens: 30 } },
  { type: "finish", reason: { kind: "tool-calls" }, replayState: REPLAY },
];

async function route(format, chunks = undefined) {
  const [requests, counts] = [[], []];
  const llm = {
    listProviders: () => [{ id: "gateway" }],
    resolveModelInfo: async () => ({ reasoning: { efforts: ["off", "high", "max"].map((id) => ({ id })) } }),
    async *stream(request) {
      requests.push(request);
      yield* chunks ?? LOOK_UP;
    },
  };
  const model = await dshModels({ llm, format }).model(CHOICE, {});
  const call = { signal: new AbortController().signal, onTokens: (count) => counts.push(count) };
  const turn = (messages, tools = TOOLS, effort = undefined) =>
    model.turn({ role: "technical", step: "round-1", system: "Review.", messages, tools, effort }, call);
  return { turn, requests, counts };
}

const OPENING = { from: "user", text: "The design", isOpening: true };
const text = (words) => [{ type: "text", text: words }];

test("a turn gives its calls, its blocks in order, and the tokens written to the cache", async () => {
  const { turn, requests, counts } = await route(0);
  expect(await turn([OPENING, { from: "user", text: "The ballot" }])).toEqual({
    text: "Looking.",
    toolCalls: [CALL],
    state: { blocks: BLOCKS, replayState: REPLAY },
    model: "a-v2",
    usage: { inputTokens: 240, cachedTokens: 200, cacheWriteTokens: 30, outputTokens: 5 },
    cutOff: false,
  });
  expect(requests).toMatchObject([
    { tools: TOOLS, messages: [{ content: text("The design") }, { content: text("The ballot") }] },
  ]);
  expect(counts[0]).toBeGreaterThan(0);
});

test("an effort becomes the nearest one that the route offers", async () => {
  const { turn, requests } = await route(0);
  for (const effort of ["none", "medium", "max", undefined]) await turn([OPENING], TOOLS, effort);
  expect(requests.map(({ reasoningEffort }) => reasoningEffort)).toEqual(["off", "high", "max", undefined]);
});

const RESULT = { toolCallId: "call_1", content: text("a.js:1"), isError: false };

test.each([
  [0, { role: "user", content: [{ type: "tool-result", ...RESULT }] }],
  [3, { role: "user", content: [{ type: "tool-result", ...RESULT }] }],
  [4, { role: "tool", ...RESULT }],
  [5, { role: "tool", ...RESULT }],
])("a stored turn goes back whole, with its result in the form of session format %i", async (format, result) => {
  const stored = JSON.parse(JSON.stringify(await (await route(format)).turn([OPENING])));
  const { turn, requests } = await route(format);
  await turn([
    OPENING,
    { from: "model", ...stored },
    { from: "tool", callId: "call_1", name: "search", text: "a.js:1" },
  ]);
  const id = expect.any(String);
  expect(requests[0].messages.slice(1)).toEqual([
    { id, role: "assistant", content: BLOCKS, source: { kind: "model", ...CHOICE, replayState: REPLAY } },
    { id, ...result, source: { kind: "tool", callId: "call_1" } },
  ]);
});

test("a turn without DSH's own state is sent as its text and calls", async () => {
  const { turn, requests } = await route(4);
  await turn([OPENING, { from: "model", text: "Looking.", toolCalls: [CALL] }]);
  expect(requests[0].messages[1].content).toEqual(BLOCKS.slice(1));
});

test("where the form of a result is unknown, tools are refused before anything is paid", async () => {
  const { turn, requests } = await route(undefined);
  await expect(turn([OPENING])).rejects.toMatchObject({ code: "NO_TOOLS" });
  expect(requests).toEqual([]);
});

const AFTER_A_TURN = [OPENING, { from: "model", text: "Looking.", toolCalls: [] }];

test.each([
  ["NO_TOOLS", "INVALID_REQUEST", '"auto" tool choice requires --enable-auto-tool-choice', [OPENING], TOOLS],
  ["NO_TOOLS", "HTTP_422", "该模型不支持工具调用", [OPENING], TOOLS],
  ["INVALID_REQUEST", "INVALID_REQUEST", "The temperature is too high", [OPENING], TOOLS],
  ["INVALID_REQUEST", "INVALID_REQUEST", "A tool call has no result", AFTER_A_TURN, TOOLS],
  ["INVALID_REQUEST", "INVALID_REQUEST", "tools must not be empty", [OPENING], []],
  ["RATE_LIMIT", "RATE_LIMIT", "Too many requests with tools", [OPENING], TOOLS],
])("the fault is %s when the route says %s: %s", async (expected, code, message, messages, tools) => {
  const { turn } = await route(4, [{ type: "finish", reason: { kind: "error", failure: { code, message } } }]);
  await expect(turn(messages, tools)).rejects.toMatchObject({ code: expected });
});
