import { digestOf } from "../../system/hash.js";
import { estimateTokens } from "../../system/tokens.js";
import { type JsonSchema, type Message, type ToolCall, type TurnRequest, textOfRequest } from "../model.js";
import type { Api } from "./api.js";
import type { Dialect } from "./dialect.js";
import { countOf, type Fields, fieldsOf, parsed } from "./json.js";

/** All that goes into one request, in no wire format yet. The functions here are the rules that the formats share. */
export interface Question {
  model: string;
  prompt: TurnRequest;
  limit: number;
  temperature?: number;
  /** The user's own fields, which win over ours. */
  body?: Fields;
}

export function tokensIn(prompt: TurnRequest): number {
  return estimateTokens(textOfRequest(prompt) + (prompt.tools.length > 0 ? JSON.stringify(prompt.tools) : ""));
}

export function isStreamed({ body }: Question, dialect: Dialect): boolean {
  return !dialect.noStream && body?.stream !== false && body?.stream !== null;
}

export function cappedLimit(limit: number, dialect: Dialect): number {
  return Math.min(limit, dialect.limitCap ?? limit);
}

/** The output limit to send. Given none, a server lets the reply have what the prompt leaves of the window. */
export function outputLimit({ prompt, limit }: Question, dialect: Dialect): number | undefined {
  const most = cappedLimit(limit, dialect);
  const isCrowded = dialect.window !== undefined && tokensIn(prompt) + most > dialect.window;
  return isCrowded || dialect.limitName === "none" ? undefined : most;
}

/** The output limit in a request of any format, or 0 if it has none. */
export function limitIn(request: Fields): number {
  return countOf(request.max_tokens ?? request.max_completion_tokens ?? request.max_output_tokens);
}

type ReplyFormat = { type: "json_object" } | { type: "json_schema"; name: string; strict: true; schema: JsonSchema };

/** The model called a tool when it was told to answer. Fields that some servers refuse beside tools are then worth a try. */
export function keepsCalling({ mustAnswer, messages }: TurnRequest): boolean {
  const last = messages.findLast(({ from }) => from === "model");
  return mustAnswer === true && last?.from === "model" && Boolean(last.toolCalls?.length);
}

/** Many servers cannot take a reply format beside tools, and the tools must stay for the cache and signed reasoning. */
export function replyFormat(prompt: TurnRequest, dialect: Dialect): ReplyFormat | undefined {
  const { schema, grammar } = prompt;
  if (!schema || dialect.format === "text" || (prompt.tools.length > 0 && !keepsCalling(prompt))) return undefined;
  if (dialect.format) return { type: dialect.format };
  return { type: "json_schema", name: "reply", strict: true, schema: (dialect.grammar && grammar) || schema };
}

/** The system text, if the server takes one, and the messages in an order that it accepts. */
export function conversation(prompt: TurnRequest, dialect: Dialect): { system?: string; messages: Message[] } {
  // JSON mode is refused, or gives endless white space, unless the prompt has the word.
  const isUnsaid = replyFormat(prompt, dialect)?.type === "json_object" && !/json/i.test(prompt.system);
  const system = isUnsaid ? `${prompt.system}\n\nAnswer in JSON.` : prompt.system;
  const messages: Message[] = [];
  for (const message of prompt.messages) {
    const last = messages.at(-1);
    if (!last && dialect.noSystemRole) messages.push({ ...message, text: `${system}\n\n${message.text}` });
    else if (last && last.from !== "model" && message.from === "user" && dialect.joinsMessages) {
      last.text += `\n\n${message.text}`;
    } else messages.push({ ...message });
  }
  return { system: dialect.noSystemRole ? undefined : system, messages };
}

export const isOpening = (message: Message): boolean => message.from === "user" && message.isOpening === true;

/**
 * The messages that get a `cache_control` mark: the opening, which every round shares, and in a tool loop the end of
 * this request and of the one before. The cache looks back only 20 blocks from a mark, which one turn can exceed.
 */
export function cachedMessages(messages: Message[], prompt: TurnRequest, dialect: Dialect): Set<Message | undefined> {
  if (dialect.noCacheMarks) return new Set();
  const lastTurn = messages.findLastIndex(({ from }) => from === "model");
  const loop = prompt.tools.length > 0 ? [messages[lastTurn - 1], messages.at(-1)] : [];
  return new Set([messages.find(isOpening), ...loop]);
}

export const CACHE_CONTROL = { cache_control: { type: "ephemeral" } } as const;
export const CACHE_BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } } as const;

/** OpenAI sends requests with one key to one cache. All that share an opening share the key. */
export function cacheKey({ system, messages }: TurnRequest, dialect: Dialect): string | undefined {
  const opening = messages.find(isOpening);
  return opening && !dialect.noCacheMarks ? digestOf(system, opening.text).slice(0, 32) : undefined;
}

/** A model's turn as it came, if it came in this format. A seat can change formats between two turns. */
export function turnAsItCame(state: unknown, api: Api): unknown {
  return fieldsOf(state).api === api ? fieldsOf(state).turn : undefined;
}

/** Servers parse the arguments of earlier calls, and refuse the whole request over one that the model garbled. */
export function argumentsOf(call: ToolCall): Fields {
  return fieldsOf(parsed(call.arguments));
}

export function argumentText(text: string): string {
  return text.trimStart().startsWith("{") && parsed(text) !== undefined ? text : "{}";
}
