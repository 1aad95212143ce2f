import type { Effort } from "../../terms.js";
import { EFFORT_WORDS } from "../nearest-effort.js";
import type { Dialect } from "./dialect.js";
import type { Fields } from "./json.js";

/** One way to ask for an effort. A refused one is remembered by its name. */
export interface EffortSpelling {
  name: string;
  fields: Fields;
}

/** Where reasoning is given in tokens: its share of the output limit. */
const BUDGET_SHARES: Record<Effort, number> = { none: 0, low: 0.125, medium: 0.25, high: 0.5, max: 0.75 };
const SMALLEST_BUDGET = 1024;

/** Makers' own names for their models. With a `/` or a `:` the name is a gateway's or Ollama's, which translate. */
const TAKES_ENABLE_THINKING = /^qwen[^/:]*$/i;
const TAKES_THINKING_TYPE = /^(?:deepseek|glm|kimi)[^/:]*$/i;

const budgetOf = (effort: Effort, limit: number) =>
  Math.max(SMALLEST_BUDGET, Math.floor(limit * BUDGET_SHARES[effort]));

export function responsesSpellings(effort: Effort): EffortSpelling[] {
  return EFFORT_WORDS[effort].map((word) => ({ name: `reasoning ${word}`, fields: { effort: word } }));
}

export function chatSpellings(effort: Effort, model: string, limit: number): EffortSpelling[] {
  const isOn = effort !== "none";
  const usual = EFFORT_WORDS[effort].map((word) => ({ name: word, fields: { reasoning_effort: word } }));
  if (TAKES_ENABLE_THINKING.test(model)) {
    const fields = { enable_thinking: isOn, thinking_budget: isOn ? budgetOf(effort, limit) : undefined };
    return [{ name: `enable_thinking ${isOn}`, fields }, ...usual];
  }
  if (!TAKES_THINKING_TYPE.test(model)) return usual;
  const type = isOn ? "enabled" : "disabled";
  const switched = { name: type, fields: { thinking: { type } } };
  // These makers have low, high and max.
  const word = effort === "medium" ? "high" : effort;
  const graded = { name: `${type} ${word}`, fields: { ...switched.fields, reasoning_effort: word } };
  return [...(isOn ? [graded] : []), switched, ...usual];
}

/** Claude from 4.6 on thinks adaptively, and some models cannot stop. Earlier ones take a budget. */
export function messagesSpellings(effort: Effort, limit: number): EffortSpelling[] {
  const adaptive = (word: Effort) => ({
    name: `adaptive ${word}`,
    fields: { thinking: { type: "adaptive" }, output_config: { effort: word } },
  });
  if (effort === "none") return [{ name: "disabled", fields: { thinking: { type: "disabled" } } }, adaptive("low")];
  const budget = { name: "budget", fields: { thinking: { type: "enabled", budget_tokens: budgetOf(effort, limit) } } };
  return [
    adaptive(effort),
    ...(effort === "max" ? [adaptive("high")] : []),
    ...(limit > SMALLEST_BUDGET ? [budget] : []),
  ];
}

/** The spellings that the endpoint has not refused, the best first. With none left, the model's own default holds. */
export function notRefused(spellings: EffortSpelling[], { refusedEfforts = [] }: Dialect): EffortSpelling[] {
  return spellings.filter(({ name }) => !refusedEfforts.includes(name));
}
