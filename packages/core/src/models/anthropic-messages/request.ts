import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { EFFORTS } from "../../terms.js";
import type { Dialect } from "../http/dialect.js";
import { type EffortSpelling, messagesSpellings, notRefused } from "../http/effort.js";
import { countOf, type Fields, fieldsOf, listOf, objectField, withoutEmpty } from "../http/json.js";
import {
  argumentsOf,
  CACHE_CONTROL,
  cachedMessages,
  cappedLimit,
  conversation,
  isStreamed,
  type Question,
  replyFormat,
  tokensIn,
  turnAsItCame,
} from "../http/question.js";
import type { Message, Said } from "../model.js";

function assistantBlocks({ text, toolCalls, state }: Said): Fields[] {
  // The loop replaces an id that the server has repeated.
  const ids = toolCalls.map(({ id }) => id);
  const came = listOf(turnAsItCame(state, "anthropic-messages")).map((block) =>
    block.type === "tool_use" ? { ...block, id: ids.shift() ?? block.id } : block,
  );
  const rebuilt: Fields[] = [
    { type: "text", text },
    ...toolCalls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: argumentsOf(call) })),
  ];
  // The API refuses a text block that is blank, and a message with no block, although a model can write either.
  const blocks = (came.length > 0 ? came : rebuilt).filter(
    (block) => block.type !== "text" || String(block.text).trim(),
  );
  return blocks.length > 0 ? blocks : [{ type: "text", text: "(nothing)" }];
}

function blocksOf(message: Message, isCached: boolean): Fields[] {
  if (message.from === "model") return assistantBlocks(message);
  const mark = isCached && CACHE_CONTROL;
  return message.from === "tool"
    ? [{ type: "tool_result", tool_use_id: message.callId, content: message.text, ...mark }]
    : [{ type: "text", text: message.text, ...mark }];
}

/** Roles alternate here, and the cache goes by blocks. So what follows on the user's side is one more block. */
function turnsOf(messages: Message[], cached: Set<Message | undefined>): Fields[] {
  const turns: { role: string; content: Fields[] }[] = [];
  for (const message of messages) {
    const role = message.from === "model" ? "assistant" : "user";
    const content = blocksOf(message, cached.has(message));
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else turns.push({ role, content });
  }
  return turns;
}

/** The field is required. It must fit in what the prompt leaves of the window, and be above any thinking budget. */
function maxTokensOf({ prompt, limit, body }: Question, dialect: Dialect): number {
  const budget = countOf(fieldsOf(body?.thinking).budget_tokens);
  const room = dialect.window === undefined ? 0 : dialect.window - tokensIn(prompt);
  const most = cappedLimit(limit > budget ? limit : budget + limit, dialect);
  return room > 0 ? Math.min(most, room) : most;
}

/** Messages has no `reasoning_effort`, so one in the body is translated like the seat's own effort. */
export function messagesEfforts(question: Question, dialect: Dialect): EffortSpelling[] {
  const inBody = question.body?.reasoning_effort;
  const word = { minimal: "low", xhigh: "max" }[String(inBody)] ?? inBody;
  const effort = inBody === undefined ? question.prompt.effort : EFFORTS.find((one) => one === word);
  return effort ? notRefused(messagesSpellings(effort, maxTokensOf(question, dialect)), dialect) : [];
}

export function messagesRequest(question: Question, dialect: Dialect): Fields {
  const { model, prompt, temperature } = question;
  const { reasoning_effort, ...body } = question.body ?? {};
  const effort = messagesEfforts(question, dialect)[0]?.fields;
  const { system, messages } = conversation(prompt, dialect);
  const tools = prompt.tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
  const wanted = replyFormat(prompt, dialect);
  const format =
    wanted?.type === "json_schema" ? { type: wanted.type, schema: transformJSONSchema(wanted.schema) } : null;
  const output = withoutEmpty({ format, ...fieldsOf(effort?.output_config), ...fieldsOf(body.output_config) });
  return withoutEmpty({
    stream: isStreamed(question, dialect),
    max_tokens: maxTokensOf(question, dialect),
    temperature: dialect.noTemperature ? undefined : temperature,
    ...effort,
    ...body,
    output_config: objectField(output, body.output_config),
    // The record says which model read which prompt, so no setting may change either.
    model,
    system,
    messages: turnsOf(messages, cachedMessages(messages, prompt, dialect)),
    ...(tools.length > 0 && { tools }),
  });
}
