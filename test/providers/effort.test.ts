import { describe, expect, test } from "vitest";
import { fail } from "../support/provider.js";
import { PLAIN, projectWith, seatsOn } from "./configs.js";
import { ANSWER, PROMPT, panelOf, refusing, scriptedSeat, TOOL } from "./seat.js";

const CHAT = "openai-chat";
const RESPONSES = "openai-responses";
const MESSAGES = "anthropic-messages";
const FIELDS = ["reasoning_effort", "reasoning", "thinking", "enable_thinking", "thinking_budget", "output_config"];

const reasoningOf = ({ body }) => Object.fromEntries(Object.entries(body).filter(([name]) => FIELDS.includes(name)));
const adaptive = (effort) => ({ thinking: { type: "adaptive" }, output_config: { effort } });
const asking = (effort) => ({ effort, tools: [TOOL] });

test.each([
  [CHAT, "gpt-5.4", "high", { reasoning_effort: "high" }],
  [CHAT, "gemini-3-pro", "medium", { reasoning_effort: "medium" }],
  [CHAT, "deepseek-v4-pro", "medium", { thinking: { type: "enabled" }, reasoning_effort: "high" }],
  [CHAT, "GLM-5.1", "none", { thinking: { type: "disabled" } }],
  [CHAT, "kimi-k3", "max", { thinking: { type: "enabled" }, reasoning_effort: "max" }],
  [CHAT, "qwen3-max", "medium", { enable_thinking: true, thinking_budget: 4000 }],
  [CHAT, "qwen3-max", "none", { enable_thinking: false }],
  [CHAT, "qwen3:8b", "low", { reasoning_effort: "low" }],
  [CHAT, "deepseek/deepseek-v4-pro", "high", { reasoning_effort: "high" }],
  [RESPONSES, "gpt-5.6", "max", { reasoning: { effort: "max" } }],
  [MESSAGES, "claude-opus-4-8", "high", adaptive("high")],
  [MESSAGES, "claude-opus-4-8", "none", { thinking: { type: "disabled" } }],
])("%s: %s is asked for the effort %s in its own words", async (api, model, effort, fields) => {
  const { ask, calls } = await scriptedSeat(undefined, { api }, {}, model);
  await ask(asking(effort));
  expect(calls.map(reasoningOf)).toEqual([fields]);
});

test.each([
  [CHAT, { effort: "low" }, { reasoning_effort: "low" }],
  [CHAT, { body: { enable_thinking: false } }, { enable_thinking: false }],
  [CHAT, { body: { reasoning_effort: null } }, {}],
  [RESPONSES, { body: { reasoning_effort: "low" } }, { reasoning: { effort: "low" } }],
  [RESPONSES, { body: { reasoning: { summary: "auto" } } }, { reasoning: { effort: "high", summary: "auto" } }],
  [MESSAGES, { effort: "max" }, adaptive("max")],
  [MESSAGES, { body: { reasoning_effort: "low" } }, adaptive("low")],
  [MESSAGES, { body: { output_config: { effort: "xhigh" } } }, adaptive("xhigh")],
])("%s: the config's %j goes over the level's effort", async (api, settings, fields) => {
  const { ask, calls } = await scriptedSeat(undefined, { api, ...settings });
  await ask(asking("high"));
  expect(calls.map(reasoningOf)).toEqual([fields]);
});

test("a seat's own effort also reaches a model that a host gives", async () => {
  const experts = seatsOn("host");
  Object.assign(experts.technical, { effort: "max" });
  const turn = async ({ effort }) => ({ text: effort, usage: { cost: 0 } });
  const sources = [{ name: "host", model: async () => ({ endpoint: "host", channel: "external", turn }) }];
  const { seats } = await panelOf(projectWith({ ...PLAIN, experts }), {}, { sources });
  const call = { signal: new AbortController().signal };
  const replies = await Promise.all(seats.map((seat) => seat.turn({ ...PROMPT, effort: "medium" }, call)));
  expect(replies.map(({ text }) => text)).toEqual(["medium", "max", "medium"]);
});

describe("an effort that is refused", () => {
  test.each([
    [CHAT, "high", /effort/, "Unrecognized request argument supplied: reasoning_effort", {}],
    [CHAT, "high", /effort/, '"llama3.2" does not support thinking', {}],
    [CHAT, "high", /effort/, "Bad request", {}],
    [
      CHAT,
      "max",
      /"max"/,
      "Unsupported value: 'reasoning_effort' does not support 'max'",
      { reasoning_effort: "xhigh" },
    ],
    [RESPONSES, "high", /effort/, "Unsupported parameter: 'reasoning.effort' is not supported with this model.", {}],
    [
      MESSAGES,
      "high",
      /adaptive/,
      "adaptive thinking is not supported on this model",
      { thinking: { type: "enabled", budget_tokens: 8000 } },
    ],
    [MESSAGES, "none", /disabled/, '"thinking.type.disabled" is not supported for this model.', adaptive("low")],
  ])(
    "over %s, %s gives way to the nearest one, also in the next run (%#)",
    async (api, effort, refused, words, fields) => {
      const script = (call) => (refused.test(JSON.stringify(call.body)) ? fail(call, 400, words) : undefined);
      const { ask, calls, restart } = await scriptedSeat(script, { api });
      expect((await ask(asking(effort))).text).toBe(ANSWER);
      const [first] = calls.splice(0);
      await restart();
      await ask(asking(effort));
      expect(calls.map(reasoningOf)).toEqual([fields]);
      const rest = ({ body }) => Object.entries(body).filter(([name]) => !FIELDS.includes(name));
      expect(rest(calls[0])).toEqual(rest(first));
    },
  );

  test("is not what a refusal later in a conversation is taken for", async () => {
    const script = refusing(400, "messages.1.content.0: Invalid `signature` in `thinking` block");
    const { ask, calls } = await scriptedSeat(script, { api: MESSAGES });
    const messages = [
      ...PROMPT.messages,
      { from: "model", text: "Hm.", toolCalls: [] },
      { from: "user", text: "Vote." },
    ];
    await expect(ask({ ...asking("high"), messages })).rejects.toMatchObject({ code: "BAD_REQUEST" });
    expect(calls.map(reasoningOf)).toEqual(calls.map(() => adaptive("high")));
  });

  test("beside tools, at a gateway that lacks the Responses API, costs the effort and not the tools", async () => {
    const words =
      "Function tools with reasoning_effort are not supported for gpt-5.4. Please use /v1/responses instead.";
    const { ask, calls } = await scriptedSeat((call) => {
      if (call.api === RESPONSES) fail(call, 404, "Not found");
      else if (call.body.reasoning_effort) fail(call, 400, words);
    });
    await ask(asking("high"));
    calls.length = 0;
    await ask(asking("high"));
    expect(calls.map((call) => [call.api, call.tools, reasoningOf(call)])).toEqual([[CHAT, [TOOL.name], {}]]);
  });
});
