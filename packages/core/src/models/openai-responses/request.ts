import type { Dialect } from "../http/dialect.js";
import { type EffortSpelling, notRefused, responsesSpellings } from "../http/effort.js";
import { type Fields, fieldsOf, listOf, objectField, textOf, withoutEmpty } from "../http/json.js";
import {
  argumentText,
  CACHE_BREAKPOINT,
  cacheKey,
  conversation,
  isOpening,
  isStreamed,
  outputLimit,
  type Question,
  replyFormat,
  turnAsItCame,
} from "../http/question.js";
import type { Message, Said } from "../model.js";

/** Nothing is stored at the provider, so it could not look up reasoning that comes back as a bare id. */
const isBareReasoning = (item: Fields) =>
  item.type === "reasoning" && !item.encrypted_content && listOf(item.content).length === 0;

function outputItems({ text, toolCalls, state }: Said): Fields[] {
  const came = listOf(turnAsItCame(state, "openai-responses")).filter((item) => !isBareReasoning(item));
  const rebuilt: Fields[] = [
    ...(text ? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }] : []),
    ...toolCalls.map(({ id, ...call }) => ({ type: "function_call", call_id: id, ...call })),
  ];
  // The loop replaces an id that the server has repeated.
  const ids = toolCalls.map(({ id }) => id);
  return (came.length > 0 ? came : rebuilt).map((item) =>
    item.type === "function_call"
      ? { ...item, call_id: ids.shift() ?? item.call_id, arguments: argumentText(textOf(item.arguments)) }
      : item,
  );
}

function itemsOf(message: Message, dialect: Dialect): Fields[] {
  if (message.from === "model") return outputItems(message);
  if (message.from === "tool") return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  // OpenAI puts a breakpoint on the newest message by itself.
  const mark = isOpening(message) && !dialect.noCacheMarks && CACHE_BREAKPOINT;
  return [{ role: "user", content: [{ type: "input_text", text: message.text, ...mark }] }];
}

export function responsesEfforts({ prompt, body }: Question, dialect: Dialect): EffortSpelling[] {
  const isSetInBody = body?.reasoning_effort !== undefined;
  return prompt.effort && !isSetInBody ? notRefused(responsesSpellings(prompt.effort), dialect) : [];
}

export function responsesRequest(question: Question, dialect: Dialect): Fields {
  const { model, prompt, temperature } = question;
  // A seat that a refusal has moved here still has a body that was written for chat completions.
  const { reasoning_effort, verbosity, max_tokens, max_completion_tokens, response_format, ...body } =
    question.body ?? {};
  const { system, messages } = conversation(prompt, dialect);
  const format = response_format === null ? undefined : replyFormat(prompt, dialect);
  const text = withoutEmpty({ format, verbosity, ...fieldsOf(body.text) });
  const effort = responsesEfforts(question, dialect)[0]?.fields;
  const reasoning = withoutEmpty({ effort: reasoning_effort, ...effort, ...fieldsOf(body.reasoning) });
  const tools = prompt.tools.map((tool) => ({ type: "function", ...tool, strict: false }));
  return withoutEmpty({
    stream: isStreamed(question, dialect),
    store: false,
    include: tools.length > 0 && !dialect.noEncryptedReasoning ? ["reasoning.encrypted_content"] : undefined,
    max_output_tokens: max_completion_tokens ?? max_tokens ?? outputLimit(question, dialect),
    temperature: dialect.noTemperature ? undefined : temperature,
    prompt_cache_key: cacheKey(prompt, dialect),
    ...body,
    reasoning: objectField(reasoning, body.reasoning),
    text: objectField(text, body.text),
    // The record says which model read which prompt, so no setting may change either.
    model,
    instructions: undefined,
    input: [
      ...(system === undefined ? [] : [{ role: "system", content: system }]),
      ...messages.flatMap((message) => itemsOf(message, dialect)),
    ],
    ...(tools.length > 0 && { tools }),
  });
}
