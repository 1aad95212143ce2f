import type { ToolCall, Usage } from "../model.js";
import type { Access } from "./access.js";
import type { Api } from "./api.js";
import type { Dialect } from "./dialect.js";
import type { EffortSpelling } from "./effort.js";
import type { Fields } from "./json.js";
import type { Question } from "./question.js";

/** A reply as far as it has come. */
export interface Reply {
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
  /** The turn in the provider's own shape, to be sent back with the next request. */
  turn?: unknown;
  /** The model's reason for declining, which OpenAI sends in place of content. */
  refusal: string;
  model: string | null;
  /** Why it ended, in the provider's word. Null until it has. */
  finish: string | null;
  usage: Usage | null;
  /** A count of the output so far, for progress and for an attempt that breaks before its usage comes. */
  tokens: number;
  isFromOllama?: boolean;
}

export function emptyReply(): Reply {
  return { text: "", reasoning: "", toolCalls: [], refusal: "", model: null, finish: null, usage: null, tokens: 0 };
}

/** Fills in one reply from its events. */
export interface Reader {
  /** Takes one event, or a whole reply that was not streamed, and gives the output that it brought. */
  add(event: Fields): string;
  /** Sets the tool calls and the turn, once no more events will come. */
  end(): void;
}

/** The options that both SDKs take. */
export interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  maxRetries: number;
  timeout: number;
  logLevel: "off";
}

/** What one wire format does differently from the others. */
export interface Format {
  api: Api;
  /** The key, and any other header that the format needs. */
  headers(access: Access): Record<string, string>;
  /** The ways to ask for the question's effort, the best first. */
  effortSpellings(question: Question, dialect: Dialect): EffortSpelling[];
  request(question: Question, dialect: Dialect): Fields;
  /** Makes the call with the vendor's SDK, and gives the reply once its headers have come. */
  send(request: Fields, options: ClientOptions): Promise<Response>;
  reader(reply: Reply): Reader;
}
