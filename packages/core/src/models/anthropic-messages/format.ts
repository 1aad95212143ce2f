import { Anthropic } from "@anthropic-ai/sdk";
import type { Format } from "../http/format.js";
import { messagesReader } from "./reply.js";
import { messagesEfforts, messagesRequest } from "./request.js";

export const anthropicMessages: Format = {
  api: "anthropic-messages",
  headers: ({ apiKey }) => ({ "anthropic-version": "2023-06-01", ...(apiKey && { "x-api-key": apiKey }) }),
  effortSpellings: messagesEfforts,
  request: messagesRequest,
  send(body, options) {
    const client = new Anthropic({ ...options, streamIdleTimeout: null, openTelemetry: false });
    // Not `messages.create`, which prints notices about models into a host's terminal, and fixes the path at /v1.
    return client.post("/messages", { body, stream: true }).asResponse();
  },
  reader: messagesReader,
};
