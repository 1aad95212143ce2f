import { NO_TOOLS, SeatError } from "../faults.js";
import type { Call, TurnRequest, Usage } from "../model.js";
import type { Access } from "./access.js";
import { adapt, firstEffective, mayRefuseTools } from "./adapt.js";
import type { Api } from "./api.js";
import { Connection } from "./connection.js";
import type { Dialect } from "./dialect.js";
import type { DialectMemory } from "./dialect-memory.js";
import { judge, wordsOf } from "./faults.js";
import { emptyReply, type Format, type Reply } from "./format.js";
import { FORMATS } from "./formats.js";
import { limitIn, type Question, tokensIn } from "./question.js";
import { readReply } from "./read-reply.js";
import { Refusal } from "./refusal.js";
import { isLlamaCpp, modelBehindAlias } from "./upstream.js";

/** One model at one endpoint, and what is known of it. */
export interface EndpointModel {
  access: Access;
  api: Api;
  /** Where the API may start, the likelier place first. */
  roots: [string, ...string[]];
  secrets: string[];
  memory: DialectMemory;
}

const MOST_ADAPTATIONS = 16;

export const rootOf = ({ roots }: EndpointModel, dialect: Dialect): string =>
  (dialect.otherRoot && roots[1]) || roots[0];

export const isCutOff = ({ finish }: Reply): boolean =>
  /^(?:length|max_tokens|max_output_tokens|model_length|incomplete)$/.test(finish ?? "");

/** A broken stream is billed although its usage never came, or came only for its start, so the rest is estimated. */
function spentOn({ usage, tokens, finish }: Reply, prompt: TurnRequest): Usage | undefined {
  if (usage) return finish ? usage : { ...usage, outputTokens: Math.max(usage.outputTokens, tokens) };
  return tokens > 0 ? { inputTokens: tokensIn(prompt), cachedTokens: 0, outputTokens: tokens } : undefined;
}

export function reportWaste(reply: Reply, prompt: TurnRequest, call: Call): void {
  const usage = spentOn(reply, prompt);
  if (usage) call.onWasted?.(usage);
}

/**
 * Held to JSON from its first token, a model on vLLM never closes its reasoning, and the answer lands there. Reasoning
 * is never read as a vote, so the cure is to ask without the constraint.
 */
function answeredInReasoning(reply: Reply): boolean {
  const saidNothing = !reply.text.trim() && reply.toolCalls.length === 0;
  return saidNothing && !isCutOff(reply) && reply.reasoning.trimStart().startsWith("{");
}

/** Reads one reply into `reply`. Gives a change of dialect when the reply shows that the question needs one. */
async function attempt(
  target: EndpointModel,
  format: Format,
  question: Question,
  dialect: Dialect,
  reply: Reply,
  call: Call,
) {
  const { role, step } = question.prompt;
  const access = {
    ...target.access,
    headers: { ...target.access.headers, "x-delphi-role": role, "x-delphi-step": step },
  };
  const connection = new Connection(access, format.headers(access), call, question.limit);
  const tryWith = (change: Dialect) => firstEffective(format, question, dialect, [change]);
  try {
    const request = format.request(question, dialect);
    const response = await format.send(request, connection.clientOptions(rootOf(target, dialect)));
    // Without the grammar's bounds a small model repeats itself for minutes, so its reply is not waited for.
    const bounded = isLlamaCpp(connection.headers) && dialect.grammar === undefined && tryWith({ grammar: true });
    if (bounded) return bounded;
    await readReply(response.body as AsyncIterable<Uint8Array>, format, reply, connection, call.onTokens);
    // llama.cpp's Responses API calls a reply complete although the limit ended it.
    if (limitIn(request) > 0 && reply.usage?.outputTokens === limitIn(request)) reply.finish = "length";
    if (reply.model === question.model) reply.model = modelBehindAlias(connection.headers) ?? reply.model;
    return answeredInReasoning(reply) ? tryWith({ format: "text" }) : undefined;
  } catch (error) {
    throw connection.failure ?? error;
  } finally {
    connection.close();
  }
}

/**
 * Asks until a whole reply has come, with one more change of dialect after each refusal. Only the change that made the
 * call pass is remembered. If an earlier one was needed too, the next call learns that, and a refusal is free.
 */
export async function ask(target: EndpointModel, question: Question, call: Call): Promise<Reply> {
  const { memory, secrets } = target;
  const { prompt } = question;
  let dialect = memory.recall();
  let lastChange: Dialect = {};
  for (let adapted = 0; ; adapted++) {
    const format = await FORMATS[dialect.needsResponses ? "openai-responses" : target.api]();
    const reply = emptyReply();
    let next: Dialect | undefined;
    let fault: SeatError | undefined;
    try {
      next = await attempt(target, format, question, dialect, reply, call);
      if (!next) {
        memory.keep(lastChange);
        return { ...reply, turn: { api: format.api, turn: reply.turn } };
      }
    } catch (error) {
      fault = judge(error, secrets);
      if (error instanceof Refusal && reply.tokens === 0 && adapted < MOST_ADAPTATIONS) {
        next = adapt(format, question, dialect, error, fault.code);
        if (!next && mayRefuseTools(question, dialect, error, fault.code)) {
          throw new SeatError(NO_TOOLS, `The model or its server takes no tools (${wordsOf(error, secrets)}).`);
        }
        const mayBeElsewhere = target.roots.length > 1 && fault.code === "NOT_FOUND" && adapted === 0;
        if (mayBeElsewhere) next ??= { otherRoot: !dialect.otherRoot };
      }
    }
    reportWaste(reply, prompt, call);
    if (!next) throw fault;
    lastChange = next;
    dialect = { ...dialect, ...next };
  }
}
