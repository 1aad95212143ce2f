import type { Model, Prices } from "./model.js";

/** The tokens of a model's window, and the most that one reply may take of them. */
export type Limits = Required<Pick<Model, "contextTokens" | "maxTokens">>;

/** What a provider's list or the catalogue says of a model. */
export interface ModelFacts {
  window?: number;
  prices?: Prices;
}

export const FREE: Prices = { input: 0, output: 0 };

const UNKNOWN_WINDOW = 128_000;
/** Reasoning counts as reply. A model that nobody knows may not be able to write as much as the others. */
const LONGEST_REPLY = { known: 32_000, unknown: 16_000 };

/** The limits that the user set, and for the rest those that follow from the model's own window. */
export function limitsOf(set: Partial<Limits>, window?: number): Limits {
  // A model that may write this much has a window to match.
  const contextTokens = set.contextTokens ?? window ?? Math.max(UNKNOWN_WINDOW, 2 * (set.maxTokens ?? 0));
  const longest = window ? LONGEST_REPLY.known : LONGEST_REPLY.unknown;
  return { contextTokens, maxTokens: set.maxTokens ?? Math.min(longest, Math.ceil(contextTokens / 4)) };
}
