import { APIS } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { fail, lookUp } from "../support/provider.js";
import { ANSWER, DONE, delta, inTurn, PROMPT, refusing, STOP, scriptedSeat, streaming, TOOL } from "./seat.js";

const TOOLS = { tools: [TOOL] };
const CALLED = delta({}, "tool_calls");
const TWO_READS = () => lookUp([TOOL.name, { path: "甲" }], [TOOL.name, { path: "乙" }]);
const callOf = (path, fields = {}) => ({
  ...fields,
  function: { name: TOOL.name, arguments: JSON.stringify({ path }) },
});
const calling = (...pieces) => delta({ tool_calls: pieces });

/** The conversation after a turn that called tools. The turn goes through JSON, as one that was stored does. */
function after({ text, toolCalls, state }, before = PROMPT.messages) {
  const said = JSON.parse(JSON.stringify({ from: "model", text, toolCalls, state }));
  const results = toolCalls.map(({ id, name }, at) => ({ from: "tool", callId: id, name, text: `Result ${at}` }));
  return { ...TOOLS, messages: [...before, said, ...results] };
}

/** The request that follows a turn which `script` gave. */
async function sentBack(script, settings = {}) {
  const { ask, calls } = await scriptedSeat(inTurn(script), settings);
  await ask(after(await ask(TOOLS)));
  return calls[1].body;
}

describe("two calls in one chat completion", () => {
  const piece = (index, text, fields = {}) => ({ index, function: { arguments: text }, ...fields });
  const opened = (index, id) => ({ index, id, function: { name: TOOL.name, arguments: '{"path":' } });

  test.each([
    ["in pieces that take turns", [opened(0, "x"), opened(1, "y"), piece(0, '"a"}'), piece(1, '"b"}')], CALLED],
    [
      "with an empty id on later pieces, as from Qwen",
      [opened(0, "x"), piece(0, '"a"}', { id: "" }), opened(1, "y"), piece(1, '"b"}', { id: "" })],
      CALLED,
    ],
    ["whole, with no index or id, and ended by stop, as from Gemini", [callOf("a"), callOf("b")], STOP],
    ["whole, under one index", [callOf("a", { index: 0, id: "x" }), callOf("b", { index: 0, id: "y" })], CALLED],
    [
      "with objects for arguments",
      ["a", "b"].map((path, index) => ({ index, function: { name: TOOL.name, arguments: { path } } })),
      CALLED,
    ],
  ])("are read when they come %s", async (_, pieces, end) => {
    const { ask } = await scriptedSeat(streaming(...pieces.map((one) => calling(one)), end, DONE));
    const { toolCalls } = await ask(TOOLS);
    expect(toolCalls).toEqual(
      ['{"path":"a"}', '{"path":"b"}'].map((text) => ({ id: expect.any(String), name: TOOL.name, arguments: text })),
    );
    expect(new Set(toolCalls.map(({ id }) => id).filter(Boolean)).size).toBe(2);
  });
});

describe("a turn goes back as it came", () => {
  const read = calling(callOf("a", { index: 0, id: "x" }));
  const signature = { extra_content: { google: { thought_signature: "signed" } } };
  const detail = { type: "reasoning.text", index: 0 };

  test.each([
    [
      "DeepSeek's, Kimi's and GLM's reasoning",
      [delta({ reasoning_content: "先看" }), delta({ reasoning_content: "调用方" }), read],
      { reasoning_content: "先看调用方" },
    ],
    ["Ollama's reasoning", [delta({ reasoning: "Hm" }), delta({ reasoning: "m." }), read], { reasoning: "Hmm." }],
    ["Gemini's signature", [calling(callOf("a", { id: "x", ...signature }))], { tool_calls: [signature] }],
    [
      "OpenRouter's blocks",
      [
        ...[{ text: "Hm" }, { text: "m." }, { signature: "signed" }].map((one) =>
          delta({ reasoning_details: [{ ...detail, ...one }] }),
        ),
        delta({ reasoning_details: [{ type: "reasoning.encrypted", index: 1, data: "sealed" }] }),
        read,
      ],
      { reasoning_details: [{ ...detail, text: "Hmm.", signature: "signed" }, { data: "sealed" }] },
    ],
  ])("in chat, with %s", async (_, events, fields) => {
    const { messages } = await sentBack(streaming(...events, CALLED, DONE));
    expect(messages[2]).toMatchObject(fields);
    expect(messages.slice(2)).toMatchObject([
      { role: "assistant", tool_calls: [{ id: "x", type: "function", ...callOf("a") }] },
      { role: "tool", tool_call_id: "x", content: "Result 0" },
    ]);
  });

  test("in Responses, with its encrypted reasoning", async () => {
    const { input, include, store } = await sentBack(TWO_READS, { api: "openai-responses" });
    expect([include, store]).toEqual([["reasoning.encrypted_content"], false]);
    expect(input.slice(2)).toEqual([
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "Sealed: Thought 0." },
      { type: "function_call", call_id: "call_0_0", name: TOOL.name, arguments: '{"path":"甲"}' },
      { type: "function_call", call_id: "call_0_1", name: TOOL.name, arguments: '{"path":"乙"}' },
      { type: "function_call_output", call_id: "call_0_0", output: "Result 0" },
      { type: "function_call_output", call_id: "call_0_1", output: "Result 1" },
    ]);
  });

  test("in Messages, with its signed thinking, and all results in the next message", async () => {
    const { messages } = await sentBack(TWO_READS, { api: "anthropic-messages" });
    expect(messages.slice(1).map(({ content }) => content)).toEqual([
      [
        { type: "thinking", thinking: "Thought 0.", signature: "Signed: Thought 0." },
        { type: "tool_use", id: "call_0_0", name: TOOL.name, input: { path: "甲" } },
        { type: "tool_use", id: "call_0_1", name: TOOL.name, input: { path: "乙" } },
      ],
      [
        { type: "tool_result", tool_use_id: "call_0_0", content: "Result 0" },
        { type: "tool_result", tool_use_id: "call_0_1", content: "Result 1", cache_control: { type: "ephemeral" } },
      ],
    ]);
  });

  test.each(APIS)("in %s, but for garbled arguments, which the server would refuse", async (api) => {
    const body = await sentBack(() => lookUp([TOOL.name, '{"path": "half']), { api });
    expect(JSON.stringify(body)).toMatch(/"(arguments":"\{\}"|input":\{\})/);
  });

  test("but without its reasoning to a server that refuses that", async () => {
    const { ask, calls } = await scriptedSeat(
      inTurn(TWO_READS, refusing(400, "messages.2: property 'reasoning_content' is unsupported")),
    );
    await ask(after(await ask(TOOLS)));
    expect(calls.slice(1).map(({ body }) => body.messages[2].reasoning_content)).toEqual(["Thought 0.", undefined]);
  });

  test("or is rebuilt, when the seat has changed formats since", async () => {
    const turn = await (await scriptedSeat(TWO_READS)).ask(TOOLS);
    const { ask, calls } = await scriptedSeat(undefined, { api: "openai-responses" });
    await ask(after(turn));
    expect(calls[0].body.input.slice(2).map(({ type, call_id }) => `${type} ${call_id}`)).toEqual([
      "function_call call_0_0",
      "function_call call_0_1",
      "function_call_output call_0_0",
      "function_call_output call_0_1",
    ]);
  });
});

test.each(APIS)("%s: tools go with no tool_choice and no reply format", async (api) => {
  const { ask, calls } = await scriptedSeat(undefined, { api });
  await ask(TOOLS);
  expect(calls[0].tools).toEqual([TOOL.name]);
  expect(JSON.stringify(calls[0].body)).not.toMatch(/tool_choice|json_schema/);
});

test.each(APIS)("%s: a last turn keeps the tools, also for a model that went on calling them", async (api) => {
  const { ask, calls } = await scriptedSeat(inTurn(TWO_READS), { api });
  await ask({ ...after(await ask(TOOLS)), mustAnswer: true });
  expect(calls[1].body.tools).toEqual(calls[0].body.tools);
  expect(calls[1].body.tool_choice).toBe(api === "openai-chat" ? "none" : undefined);
});

test("a long tool loop stays within Anthropic's four cache marks", async () => {
  const { ask, calls } = await scriptedSeat(TWO_READS, { api: "anthropic-messages" });
  let prompt = { ...TOOLS, messages: PROMPT.messages };
  for (let turn = 0; turn < 5; turn++) prompt = after(await ask(prompt), prompt.messages);
  expect(calls.map(({ body }) => JSON.stringify(body).split("cache_control").length - 1)).toEqual([1, 2, 3, 3, 3]);
});

describe("a server that takes no tools", () => {
  const refusingTools = (status, words) => (call) => (call.tools.length > 0 ? fail(call, status, words) : undefined);

  test.each([
    ["Ollama", 400, "registry.ollama.ai/library/gemma3:4b does not support tools"],
    ["vLLM", 400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    ["llama.cpp", 500, "tools param requires --jinja flag"],
    ["OpenRouter", 404, "No endpoints found that support tool use."],
    ["a Chinese gateway", 400, "该模型不支持工具调用"],
  ])("says so in one call, and gets tools again once it takes them: %s", async (_, status, words) => {
    const { ask, calls, provider } = await scriptedSeat(refusingTools(status, words));
    await expect(ask(TOOLS)).rejects.toMatchObject({ code: "NO_TOOLS" });
    expect(calls).toHaveLength(1);
    expect((await ask()).text).toBe(ANSWER);
    provider.script = TWO_READS;
    expect((await ask(TOOLS)).toolCalls).toHaveLength(2);
  });

  test("is guessed from a refusal that names nothing", async () => {
    const { ask } = await scriptedSeat(refusingTools(400, "Bad request"));
    await expect(ask(TOOLS)).rejects.toMatchObject({ code: "NO_TOOLS" });
  });

  test.each([
    [401, "Invalid API key", "AUTH"],
    [500, "Oops", "SERVER_ERROR"],
    [404, "The model does not exist", "UNKNOWN_MODEL"],
  ])("is not what a %i for another cause means", async (status, words, code) => {
    const { ask } = await scriptedSeat(refusing(status, words));
    await expect(ask(TOOLS)).rejects.toMatchObject({ code });
  });
});
