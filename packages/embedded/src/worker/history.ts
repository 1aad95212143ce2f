import { type JsonSchema, type Message, parsed, type Tool } from "@xp-gate/core";
import type { FunctionCall, Functions, HistoryItem } from "./library.js";

/** The library's grammar makes a model write every parameter, so an optional one is allowed to be null. */
function withNulls(parameters: JsonSchema): JsonSchema {
  const { properties = {}, required = [] } = parameters as { properties?: JsonSchema; required?: string[] };
  const entries = Object.entries(properties).map(([name, schema]) => [
    name,
    required.includes(name) ? schema : { oneOf: [{ type: "null" }, schema] },
  ]);
  return { ...parameters, properties: Object.fromEntries(entries) };
}

export function functionsOf(tools: Tool[]): Functions {
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [name, { description, params: withNulls(parameters) }]),
  );
}

/** The library keeps a call and its result in one item. Its history ends with the reply that is to be continued. */
export function historyOf(system: string, messages: Message[]): HistoryItem[] {
  const history: HistoryItem[] = [{ type: "system", text: system }];
  const calls = new Map<string, FunctionCall>();
  function openResponse(): (string | FunctionCall)[] {
    const last = history.at(-1);
    if (last?.type === "model") return last.response;
    history.push({ type: "model", response: [] });
    return openResponse();
  }

  for (const message of messages) {
    const last = history.at(-1);
    if (message.from === "tool") {
      Object.assign(calls.get(message.callId) ?? {}, { result: message.text });
    } else if (message.from === "model") {
      if (message.text) openResponse().push(message.text);
      for (const [at, { id, name, arguments: json }] of message.toolCalls.entries()) {
        const call = {
          type: "functionCall",
          name,
          params: parsed(json) ?? json,
          result: "",
          startsNewChunk: !at,
        } as const;
        calls.set(id, call);
        openResponse().push(call);
      }
    } else if (last?.type === "user") {
      // Some templates refuse two messages in a row from the user.
      last.text += `\n\n${message.text}`;
    } else {
      history.push({ type: "user", text: message.text });
    }
  }
  openResponse();
  return history;
}
