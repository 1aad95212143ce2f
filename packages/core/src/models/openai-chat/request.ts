import type { Dialect } from "../http/dialect.js";
import { chatSpellings, type EffortSpelling, notRefused } from "../http/effort.js";
import { type Fields, fieldsOf, listOf, withoutEmpty } from "../http/json.js";
import {
  argumentText,
  CACHE_BREAKPOINT,
  CACHE_CONTROL,
  cachedMessages,
  cacheKey,
  cappedLimit,
  conversation,
  isOpening,
  isStreamed,
  keepsCalling,
  outputLimit,
  type Question,
  replyFormat,
  turnAsItCame,
} from "../http/question.js";
import type { Message, Said } from "../model.js";

/** Claude behind any gateway, and Qwen by its name on OpenRouter, cache only what is marked. */
const NEEDS_CACHE_CONTROL = /[Cc]laude|^~?(?:anthropic|qwen)\//;
/** From GPT-5.6 on, a prefix is found in the cache only if it ends at a breakpoint. */
const NEEDS_BREAKPOINT = /\bgpt-(?:5\.(?:[6-9]|\d\d)|[6-9])/i;

function assistantMessage({ text, toolCalls, state }: Said, dialect: Dialect): Fields {
  const came = dialect.plainTurns ? {} : fieldsOf(turnAsItCame(state, "openai-chat"));
  const calls = toolCalls.map(({ id, name, arguments: given }, at) => ({
    ...listOf(came.tool_calls)[at],
    id,
    type: "function",
    function: { name, arguments: argumentText(given) },
  }));
  return { ...came, role: "assistant", content: text, tool_calls: calls.length > 0 ? calls : undefined };
}

function messagesOf({ model, prompt }: Question, dialect: Dialect): Fields[] {
  const { system, messages } = conversation(prompt, dialect);
  const cached = cachedMessages(messages, prompt, dialect);
  const markOf = (message: Message) => {
    if (!cached.has(message)) return undefined;
    if (NEEDS_CACHE_CONTROL.test(model)) return CACHE_CONTROL;
    // OpenAI puts a breakpoint on the newest message by itself.
    return NEEDS_BREAKPOINT.test(model) && isOpening(message) ? CACHE_BREAKPOINT : undefined;
  };
  const spelled = messages.map((message) => {
    if (message.from === "model") return assistantMessage(message, dialect);
    const mark = markOf(message);
    const content = mark ? [{ type: "text", text: message.text, ...mark }] : message.text;
    return message.from === "tool"
      ? { role: "tool", tool_call_id: message.callId, content }
      : { role: "user", content };
  });
  return system === undefined ? spelled : [{ role: "system", content: system }, ...spelled];
}

function responseFormat({ prompt }: Question, dialect: Dialect): Fields | undefined {
  const format = replyFormat(prompt, dialect);
  if (format?.type !== "json_schema") return format;
  const { type, ...json_schema } = format;
  return { type, json_schema };
}

/** A body with one of these says itself how the model reasons, and a second way of saying it could contradict that. */
const REASONING_FIELDS = ["reasoning_effort", "reasoning", "thinking", "enable_thinking", "chat_template_kwargs"];

export function chatEfforts({ model, prompt, limit, body = {} }: Question, dialect: Dialect): EffortSpelling[] {
  if (!prompt.effort || REASONING_FIELDS.some((field) => field in body)) return [];
  return notRefused(chatSpellings(prompt.effort, model, cappedLimit(limit, dialect)), dialect);
}

export function chatRequest(question: Question, dialect: Dialect): Fields {
  const { model, prompt, temperature, body } = question;
  const stream = isStreamed(question, dialect);
  const hasTools = prompt.tools.length > 0;
  return withoutEmpty({
    stream,
    stream_options: stream && !dialect.noStreamOptions ? { include_usage: true } : undefined,
    [dialect.limitName ?? "max_tokens"]: body?.max_completion_tokens ? undefined : outputLimit(question, dialect),
    temperature: dialect.noTemperature ? undefined : temperature,
    response_format: responseFormat(question, dialect),
    // Qwen makes one call in a turn unless it is told otherwise. Other vendors make several, and some refuse the field.
    parallel_tool_calls: hasTools && /qwen/i.test(model) && !dialect.noParallelFlag ? true : undefined,
    tool_choice: hasTools && keepsCalling(prompt) ? "none" : undefined,
    prompt_cache_key: NEEDS_BREAKPOINT.test(model) ? cacheKey(prompt, dialect) : undefined,
    ...chatEfforts(question, dialect)[0]?.fields,
    ...body,
    // The record says which model read which prompt, so no setting may change either.
    model,
    messages: messagesOf(question, dialect),
    ...(hasTools && { tools: prompt.tools.map((tool) => ({ type: "function", function: tool })) }),
  });
}
