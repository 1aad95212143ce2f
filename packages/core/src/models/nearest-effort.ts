import type { Effort } from "../terms.js";

/** The words that vendors and hosts have for each effort, the nearest first. Each model takes only some of them. */
export const EFFORT_WORDS: Record<Effort, string[]> = {
  none: ["none", "minimal", "low"],
  low: ["low"],
  medium: ["medium", "high"],
  high: ["high"],
  max: ["max", "xhigh", "high"],
};

/** The nearest of the efforts that a host offers for a model. Undefined leaves the model at its own default. */
export function nearestEffort(effort: Effort | undefined, offered: string[] = []): string | undefined {
  const words = effort ? [...(effort === "none" ? ["off"] : []), ...EFFORT_WORDS[effort]] : [];
  return words.find((word) => offered.includes(word));
}
