import type { Access } from "./access.js";

/** The wire formats, as a provider's `api` names them. */
export const APIS = ["openai-chat", "openai-responses", "anthropic-messages"] as const;
export type Api = (typeof APIS)[number];

/** The request fields that Messages takes, or that are translated for it. */
const MESSAGES_FIELDS = [
  "output_config",
  "reasoning_effort",
  "max_tokens",
  "stream",
  "temperature",
  "thinking",
  "top_k",
  "top_p",
];

/**
 * The format to speak. Anthropic's chat endpoint has no cache, so its host gets Messages, unless the settings were
 * written for chat: Messages would refuse their fields, or a key that is given as a header.
 */
export function apiOf(settings: Access & { api?: Api; body?: Record<string, unknown> }): Api {
  const { api, baseUrl, headers = {}, body = {} } = settings;
  if (api) return api;
  const fitsMessages =
    !headers.authorization && Object.keys(body).every((name) => body[name] === null || MESSAGES_FIELDS.includes(name));
  return new URL(baseUrl).hostname === "api.anthropic.com" && fitsMessages ? "anthropic-messages" : "openai-chat";
}
