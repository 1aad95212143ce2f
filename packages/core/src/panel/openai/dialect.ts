import { estimateTokens } from "../../subject/tokens.js";
import type { Prompt } from "../expert.js";
import { isOverflow, type Refusal } from "./faults.js";

/** How one model at one endpoint departs from the usual request. Empty until it has refused something. */
export interface Dialect {
  /** The strictest reply format that it takes, where that is not a schema. */
  format?: "json_object" | "text";
  /** It compiles the schema to a grammar. False once it has refused ours. */
  grammar?: boolean;
  limitName?: "max_completion_tokens" | "none";
  /** The largest output limit that it takes. */
  limitCap?: number;
  noTemperature?: boolean;
  noStreamOptions?: boolean;
  noStream?: boolean;
  noSystemRole?: boolean;
  /** The base URL is right as it was written, without `/v1`. */
  bareUrl?: boolean;
}

export interface Question {
  model: string;
  prompt: Prompt;
  limit: number;
  temperature?: number;
  /** The user's own fields, which win over ours. */
  body?: Record<string, unknown>;
}

type Request = Record<string, unknown>;

function responseFormat({ schema, grammar }: Prompt, dialect: Dialect) {
  if (!schema || dialect.format === "text") return undefined;
  if (dialect.format) return { type: dialect.format };
  const json_schema = { name: "reply", strict: true, schema: (dialect.grammar && grammar) || schema };
  return { type: "json_schema", json_schema };
}

export function limitIn(dialect: Dialect, limit: number): number {
  return Math.min(limit, dialect.limitCap ?? limit);
}

export function requestOf({ model, prompt, limit, temperature, body }: Question, dialect: Dialect): Request {
  const response_format = responseFormat(prompt, dialect);
  // JSON mode is refused, or gives endless white space, unless the prompt has the word.
  const unsaid = response_format?.type === "json_object" && !/json/i.test(prompt.system + prompt.user);
  const user = unsaid ? `${prompt.user}\n\nAnswer in JSON.` : prompt.user;
  const messages = dialect.noSystemRole
    ? [{ role: "user", content: `${prompt.system}\n\n${user}` }]
    : [
        { role: "system", content: prompt.system },
        { role: "user", content: user },
      ];
  const stream = !dialect.noStream && body?.stream !== false && body?.stream !== null;
  const ownLimit = dialect.limitName === "none" || body?.max_completion_tokens;
  const request = {
    stream,
    stream_options: stream && !dialect.noStreamOptions ? { include_usage: true } : undefined,
    [dialect.limitName ?? "max_tokens"]: ownLimit ? undefined : limitIn(dialect, limit),
    temperature: dialect.noTemperature ? undefined : temperature,
    response_format,
    ...body,
    // The record says which model read which prompt, so no setting may change either.
    model,
    messages,
  };
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined && value !== null));
}

const LIMIT = /max_?(?:completion_|output_?|new_)?tokens/i;
const SMALLEST_CAP = 256;

function limitChanges(words: string, request: Request): Dialect[] {
  const sent = Number(request.max_tokens ?? request.max_completion_tokens);
  if (!LIMIT.test(words) || !sent) return [];
  const numbers = [...words.replace(/^\S*\] /, "").matchAll(/(?<![\w.-])\d{3,}(?![\w-])/g)].map(Number);
  const caps = numbers.filter((cap) => cap < sent && cap >= 4 * SMALLEST_CAP && (cap % 256 === 0 || cap % 1000 === 0));
  if (caps.length > 0) return [{ limitCap: Math.max(...caps) }];
  const renamed = request.max_tokens && /max_completion_tokens/.test(words);
  return [{ limitName: renamed ? "max_completion_tokens" : "none" }];
}

/** Some servers count the output limit against the window. If the prompt alone fits, they can choose the limit. */
function overflowChanges(words: string, { prompt }: Question): Dialect[] {
  const window = Number(words.match(/context (?:length|window) (?:is|of) (?:only )?(\d+)/i)?.[1]);
  const blamesLimit = LIMIT.test(words) || /in the (?:completion|output)|output tokens|for the completion/i.test(words);
  return blamesLimit && estimateTokens(prompt.system + prompt.user) + SMALLEST_CAP < window
    ? [{ limitName: "none" }]
    : [];
}

function formatChanges(request: Request): Dialect[] {
  const { type } = (request.response_format ?? {}) as { type?: string };
  return type ? [{ grammar: false }, { format: type === "json_schema" ? "json_object" : "text" }] : [];
}

/** The changes that a refusal asks for, the likeliest first. */
function changesFor(refusal: Refusal, question: Question, request: Request, lasting: string | undefined): Dialect[] {
  const { words } = refusal;
  if (isOverflow(refusal)) return overflowChanges(words, question);
  if (lasting !== "BAD_REQUEST" && lasting !== "NOT_FOUND" && lasting !== "SERVER_ERROR") return [];
  const when = (pattern: RegExp, ...changes: Dialect[]) => (pattern.test(words) ? changes : []);
  const named = [
    ...when(/stream_options|include_usage/i, { noStreamOptions: true }),
    ...when(
      /response[_ ]?(?:format|schema|mime)|json[_ ]?(?:schema|object|mode)|structured.output|grammar|guided|requested parameters/i,
      ...formatChanges(request),
    ),
    ...when(/temperature/i, { noTemperature: true }),
    ...(lasting === "BAD_REQUEST" ? limitChanges(words, request) : []),
    ...when(/system (?:role|message|prompt)|role.{0,40}'system'|developer instruction|roles must alternate/i, {
      noSystemRole: true,
    }),
    ...when(/\[stream\]|verified to stream|stream\w*\W+(?:\w+ ){0,2}(?:not |un)supported|not support stream/i, {
      noStream: true,
    }),
  ];
  // Some vendors only say that a parameter is wrong. The reply format is the usual one.
  const vague = lasting === "BAD_REQUEST" && !Object.keys(question.body ?? {}).some((field) => words.includes(field));
  return named.length === 0 && vague ? [...formatChanges(request), { noStreamOptions: true }] : named;
}

/** The dialect to try after a refusal with this code, or undefined when no change of the request could help. */
export function adapt(dialect: Dialect, refusal: Refusal, code: string, question: Question): Dialect | undefined {
  const request = requestOf(question, dialect);
  return changesFor(refusal, question, request, code)
    .map((change) => ({ ...dialect, ...change }))
    .find((next) => JSON.stringify(requestOf(question, next)) !== JSON.stringify(request));
}
