import { type FrontEnd, findReview, type ReviewRecord, type ReviewRequest, review } from "@xp-gate/core";
import type { Twin } from "./twin.js";

/** One twin, in its scratch project. */
export interface Trial {
  twin: Twin;
  request: ReviewRequest & { cwd: string };
}

export interface Tried extends Trial {
  record: ReviewRecord;
}

export interface Run {
  tried: Tried[];
  /** Why the trials after these were not started. */
  error?: ReviewRecord["error"];
}

/** A reply that cannot be used, or a prompt that does not fit, belongs to one case. A key or an outage does not. */
const ONE_CASE_ONLY = /^(INVALID_|CONTEXT_OVERFLOW)/;

/** Reviews one trial after another. Each review keeps its own answers, so a run that is cut short resumes by itself. */
export async function runTrials(
  trials: Trial[],
  frontEnd: FrontEnd,
  onTried: (tried: Tried, done: number) => void,
): Promise<Run> {
  const tried: Tried[] = [];
  for (const trial of trials) {
    const { id, error } = await review(trial.request, frontEnd);
    const next = { ...trial, record: findReview(trial.request.cwd, id) };
    onTried(next, tried.push(next));
    if (error && !ONE_CASE_ONLY.test(error.code)) return { tried, error };
  }
  return { tried };
}
