import { expect, test } from "vitest";
import { apiOf } from "./api.js";

const ANTHROPIC = "https://api.anthropic.com/v1";

test.each([
  [{ baseUrl: "https://api.example.test/v1" }, "openai-chat"],
  [{ baseUrl: ANTHROPIC }, "anthropic-messages"],
  [{ baseUrl: ANTHROPIC, body: { thinking: { type: "adaptive" }, response_format: null } }, "anthropic-messages"],
  [{ baseUrl: ANTHROPIC, api: "openai-chat" as const }, "openai-chat"],
  [{ baseUrl: ANTHROPIC, body: { reasoning_effort: "high" } }, "anthropic-messages"],
  [{ baseUrl: ANTHROPIC, body: { output_config: { effort: "max" } } }, "anthropic-messages"],
  [{ baseUrl: ANTHROPIC, body: { max_completion_tokens: 9000 } }, "openai-chat"],
  [{ baseUrl: ANTHROPIC, headers: { authorization: "Bearer key" } }, "openai-chat"],
])("%j is spoken to in %s", (settings, api) => {
  expect(apiOf(settings)).toBe(api);
});
