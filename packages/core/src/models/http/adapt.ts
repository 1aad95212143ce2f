import type { Dialect } from "./dialect.js";
import { isOverflow } from "./faults.js";
import type { Format } from "./format.js";
import type { Fields } from "./json.js";
import { limitIn, type Question, tokensIn } from "./question.js";
import type { Refusal } from "./refusal.js";

/** The codes that a refusal of one part of a request can come under. */
const MAY_BE_THE_REQUEST = ["BAD_REQUEST", "NOT_FOUND", "SERVER_ERROR", "UNKNOWN_MODEL"];
const LIMIT = /max_?(?:completion_|output_?|new_)?tokens/i;
/** Less than this holds no review. */
const SMALLEST_REPLY = 1024;
const REPLY_FORMAT =
  /response[_ ]?(?:format|schema|mime)|json[_ ]?(?:schema|object|mode)|structured.output|text\.format|output_(?:config|format)|grammar|guided|requested parameters/i;
const EFFORT =
  /effort|adaptive|enable_thinking|budget_tokens|(?:thinking|reasoning)[._ ](?:type|budget|level)|(?:support|parameter|argument|field)\w*\W+(?:\w+\W+){0,3}(?:thinking|reasoning)\b|\b(?:thinking|reasoning)\W+(?:\w+ ){0,2}(?:not |un)(?:supported|permitted|allowed)/i;
const NEEDS_RESPONSES =
  /(?:use|only (?:supported|available) (?:in|on|via|with)) (?:the )?(?:\/?v1\/responses|responses api)/i;
const NO_TOOL_SUPPORT = [
  /(?:not|n't|that) support (?:tools?|function.?call\w*)\b/i,
  /\b(?:tools?|tool (?:use|call\w*)|function.?call\w*)\W* (?:is|are) (?:currently )?(?:not |un)(?:supported|enabled|available)/i,
  /(?:unrecognized|unsupported|unknown|not support) (?:request )?(?:argument|parameter|field)[^.]{0,30}\btools\b/i,
  /enable-auto-tool-choice|tools param requires|不支持.{0,6}(?:工具|函数|function|tool)/i,
];

/** The words by which servers name a part of the request that they refuse, and the change that leaves it out. */
const NAMED: [RegExp, Dialect][] = [
  [/stream_options|include_usage/i, { noStreamOptions: true }],
  [
    /cache_control|cache_breakpoint|prompt.cach|content.{0,40}(?:be|expected) a (?:valid )?string/i,
    { noCacheMarks: true },
  ],
  [/parallel_tool_calls/i, { noParallelFlag: true }],
  [/encrypted.content|\[include\]/i, { noEncryptedReasoning: true }],
  [
    /(?:reasoning\w*|extra_content|thinking_blocks|provider_specific_fields)\b.{0,80}(?:unsupported|not (?:permitted|allowed))/i,
    { plainTurns: true },
  ],
  [/temperature/i, { noTemperature: true }],
  [/must alternate|(?:successive|consecutive) (?:user|messages)|role 'user' after/i, { joinsMessages: true }],
  [
    /system (?:role|message|prompt)|role.{0,40}'system'|developer instruction|roles must alternate/i,
    { noSystemRole: true },
  ],
  [
    /\[stream\]|verified to stream|stream\w*\W+(?:\w+ ){0,2}(?:not |un)supported|not support stream/i,
    { noStream: true },
  ],
];

function limitChanges(words: string, request: Fields): Dialect[] {
  const sent = limitIn(request);
  if (!LIMIT.test(words) || !sent) return [];
  const numbers = [...words.replace(/^\S*\] /, "").matchAll(/(?<![\w.-])\d{3,}(?![\w-])/g)].map(Number);
  const caps = numbers.filter((cap) => cap < sent && cap >= SMALLEST_REPLY && (cap % 256 === 0 || cap % 1000 === 0));
  if (caps.length > 0) return [{ limitCap: Math.max(...caps) }];
  const renamed = request.max_tokens && /max_completion_tokens/.test(words);
  return [{ limitName: renamed ? "max_completion_tokens" : "none" }];
}

/** Some servers count the output limit against the window. Then the prompt alone may still fit. */
function overflowChanges(words: string, { prompt }: Question): Dialect[] {
  const window = Number(
    words.match(/context (?:(?:length|window) (?:is|of) (?:only )?|limit: \d+ \+ \d+ > )(\d+)/i)?.[1],
  );
  const blamesLimit = LIMIT.test(words) || /in the (?:completion|output)|output tokens|for the completion/i.test(words);
  return blamesLimit && tokensIn(prompt) + SMALLEST_REPLY < window ? [{ window }] : [];
}

/** Each step to a looser reply format. */
function formatChanges({ format }: Dialect): Dialect[] {
  return format ? [{ format: "text" }] : [{ grammar: false }, { format: "json_object" }];
}

/** The step to the next way of asking for the effort. */
function effortChanges(format: Format, question: Question, dialect: Dialect): Dialect[] {
  const [sent] = format.effortSpellings(question, dialect);
  return sent ? [{ refusedEfforts: [...(dialect.refusedEfforts ?? []), sent.name] }] : [];
}

function namedChanges(words: string, format: Format, question: Question, dialect: Dialect, code: string): Dialect[] {
  return [
    ...(REPLY_FORMAT.test(words) ? formatChanges(dialect) : []),
    ...NAMED.filter(([pattern]) => pattern.test(words)).map(([, change]) => change),
    ...(EFFORT.test(words) ? effortChanges(format, question, dialect) : []),
    ...(code === "BAD_REQUEST" ? limitChanges(words, format.request(question, dialect)) : []),
  ];
}

const blamesBody = (words: string, { body = {} }: Question) => Object.keys(body).some((field) => words.includes(field));

const namesTools = (words: string, { prompt }: Question) =>
  prompt.tools.length > 0 && NO_TOOL_SUPPORT.some((pattern) => pattern.test(words));

/** For vendors that only say that a parameter is wrong, the likeliest first. */
function guessedChanges(format: Format, question: Question, dialect: Dialect): Dialect[] {
  return [
    ...formatChanges(dialect),
    { noParallelFlag: true },
    { plainTurns: true },
    { joinsMessages: true },
    { noStreamOptions: true },
    { noCacheMarks: true },
    // Later in a conversation, the effort has already been accepted.
    ...(question.prompt.messages.some(({ from }) => from === "model") ? [] : effortChanges(format, question, dialect)),
  ];
}

/** The first of these changes that makes the request another one. */
export function firstEffective(
  format: Format,
  question: Question,
  dialect: Dialect,
  changes: Dialect[],
): Dialect | undefined {
  const spelled = (one: Dialect) => JSON.stringify(format.request(question, one));
  const before = spelled(dialect);
  return changes.find((change) => spelled({ ...dialect, ...change }) !== before);
}

/** The change to try after a refusal with this code, or undefined when no change of the request could help. */
export function adapt(
  format: Format,
  question: Question,
  dialect: Dialect,
  refusal: Refusal,
  code: string,
): Dialect | undefined {
  const { words } = refusal;
  if (isOverflow(refusal)) return firstEffective(format, question, dialect, overflowChanges(words, question));
  if (!MAY_BE_THE_REQUEST.includes(code)) return undefined;
  if (format.api === "openai-chat" && NEEDS_RESPONSES.test(words) && dialect.needsResponses === undefined) {
    return { needsResponses: true };
  }
  // A gateway can pass on OpenAI's advice to use that API, and not serve it. Chat may take tools with no effort.
  if (code === "NOT_FOUND" && dialect.needsResponses && question.prompt.effort) return { needsResponses: false };
  if (code === "UNKNOWN_MODEL" || namesTools(words, question)) return undefined;
  const named = namedChanges(words, format, question, dialect, code);
  const isVague = named.length === 0 && code === "BAD_REQUEST" && !blamesBody(words, question);
  return firstEffective(format, question, dialect, isVague ? guessedChanges(format, question, dialect) : named);
}

/**
 * Whether the tools may be why a request is refused, when no other change helps. The seat can then try without them,
 * and any other cause will show again. It is not remembered: a refusal is free, and the user may turn tools on.
 */
export function mayRefuseTools(question: Question, dialect: Dialect, { words }: Refusal, code: string): boolean {
  const { tools, messages } = question.prompt;
  if (MAY_BE_THE_REQUEST.includes(code) && namesTools(words, question)) return true;
  if (tools.length === 0 || messages.some(({ from }) => from === "model")) return false;
  if (code === "NOT_FOUND") return dialect.needsResponses === true;
  return code === "BAD_REQUEST" && !blamesBody(words, question);
}
