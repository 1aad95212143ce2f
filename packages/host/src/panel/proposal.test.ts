import { expect, test } from "vitest";
import { isTooSmall, mostCapableFirst, panelWarnings } from "./model-names.js";
import { proposePanel } from "./proposal.js";

const cli = (name, ...models) => ({ name, title: name, isAgentCli: true, models });
const key = (name, ...models) => ({ name, title: name, models });
const CLAUDE = cli("claude-code", "opus", "sonnet", "haiku");
const CODEX = cli("codex", "gpt-6.3-astra", "gpt-6.2-sol", "gpt-5.5");

test.each([
  ["two logins", [CLAUDE, CODEX], "claude-code opus, codex gpt-6.3-astra, claude-code sonnet"],
  ["one login", [CLAUDE], "claude-code opus, claude-code sonnet, claude-code haiku"],
  [
    "two logins and a third vendor's key",
    [CLAUDE, CODEX, key("deepseek", "deepseek-chat", "deepseek-reasoner")],
    "claude-code opus, codex gpt-6.3-astra, deepseek deepseek-reasoner",
  ],
  [
    "a login, and a gateway that has its vendor too",
    [CODEX, key("gateway", "openai/gpt-7", "z-ai/glm-5", "anthropic/claude-opus-4.8", "google/gemini-3-pro")],
    "codex gpt-6.3-astra, gateway anthropic/claude-opus-4.8, gateway google/gemini-3-pro",
  ],
  [
    "one model under several names",
    [key("openai", "gpt-5-2025-08-07", "gpt-5", "gpt-4.1", "gpt-4.1-2025-04-14", "gpt-5-mini")],
    "openai gpt-5, openai gpt-4.1, openai gpt-5-mini",
  ],
  ["two models", [key("deepseek", "deepseek-chat", "deepseek-reasoner")], undefined],
  ["small and unknown models", [key("local", "llama3.2:1b", "qwen3:4b", "gemma3:1b", "alpha", "beta")], undefined],
  ["nothing", [], undefined],
])("the proposal from %s", (_, providers, seats) => {
  const proposal = proposePanel(providers);
  expect(proposal && [...proposal.values()].map(({ provider, model }) => `${provider.name} ${model}`).join(", ")).toBe(
    seats,
  );
});

test.each([
  [
    "gpt-5.2",
    "gpt-4o gpt-5.2-pro o3 gpt-5.4-mini gpt-image-9 gpt-5.2-2025-12-11 gpt-5.2-codex gpt-oss-120b gpt-6-realtime",
  ],
  ["claude-opus-4-5-20251101", "claude-3-7-sonnet-20250219 claude-opus-4-20250514 claude-sonnet-4-5 claude-haiku-5"],
  [
    "models/gemini-3-pro-preview",
    "models/gemini-3.5-flash models/gemma-4-31b-it models/gemini-4-pro-image models/gemini-2.5-pro",
  ],
  ["qwen3-max", "qwen2.5-72b-instruct qwen-plus-2025-12-01 qwen3-235b-a22b qwen4-vl-plus qwen4-8b qwen-max-0919"],
  ["kimi-k2.6", "moonshot-v1-128k kimi-k2-0905-preview moonshotai/kimi-k3:free"],
  ["glm-5", "glm-4.7 glm-5.1v glm-5.3-flash glm-4-32b-0414"],
])("%s is taken for the most capable of its list", (best, others) => {
  expect(mostCapableFirst([...others.split(" "), best])[0]).toBe(best);
});

test.each([
  ...["llama3.2:1b", "Qwen/Qwen2.5-7B-Instruct-1M", "granite-4.0-350m", "gemma-4-E4B-it", "gpt-5-nano"].map((id) => [
    id,
    true,
  ]),
  ...["qwen3-30b-a3b", "mixtral-8x7b", "minimax-m2", "opus[1m]", "qwen2.5-14b-instruct-1m", "alpha"].map((id) => [
    id,
    false,
  ]),
])("%s is too small: %s", (id, isSmall) => {
  expect(isTooSmall(id)).toBe(isSmall);
});

test("a vendor is shared across providers, and never by two unknown models", () => {
  expect(panelWarnings(["opus", "gateway/claude-sonnet-5", "gpt-5.5"])).toEqual([
    expect.stringMatching(/^opus and .* Anthropic/),
  ]);
  expect(panelWarnings(["alpha", "beta", "gpt-5.5"])).toEqual([]);
});
