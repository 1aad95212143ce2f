import type { ReviewRecord, Verdict } from "@xp-gate/core";
import { byReviewer, type Judgement, judge, type Reviewer } from "./judge.js";
import type { Tried } from "./run.js";
import type { Kind } from "./twin.js";

type Spent = ReviewRecord["usage"];

export interface Outcome {
  case: string;
  twin: Kind;
  verdict: Verdict;
  rounds: number;
  /** The scratch project, in which `xp-gate report` shows the review. */
  project: string;
  /** Null after `PROCESS_BLOCK`: a review that did not finish has neither caught nor passed anything. */
  judgements: Record<Reviewer, Judgement> | null;
  error?: ReviewRecord["error"];
}

export interface Score {
  /** Of the finished defective twins. */
  raised: number;
  caught: number;
  argued_away: number;
  /** Of the finished clean twins. */
  clean_blocked: number;
  /** Of the finished pairs: the defect caught and the clean twin approved. Blocking everything scores nothing here. */
  pairs_right: number;
  /** Of every review, finished or not, over all runs. */
  usage: Spent;
}

export interface Figures {
  finished: { defective: number; clean: number; pairs: number };
  process_blocks: number;
  /** Summed over the finished reviews. */
  rounds: number;
  scores: Record<Reviewer, Score>;
  reviews: Outcome[];
}

export function outcomeOf({ twin, request, record }: Tried): Outcome {
  return {
    case: twin.id,
    twin: twin.kind,
    verdict: record.verdict,
    rounds: record.rounds.length,
    project: request.cwd,
    judgements: record.verdict === "PROCESS_BLOCK" ? null : judge(record, twin),
    error: record.error,
  };
}

export function sumOf<T>(items: T[], of: (item: T) => number): number {
  return items.reduce((sum, item) => sum + of(item), 0);
}

/** A cost is given only when every call has one: a part of it would pass for the whole. */
export function costOf(items: { calls: number; cost?: number }[]): number | undefined {
  const paid = items.filter(({ calls }) => calls > 0);
  const isPriced = paid.length > 0 && paid.every(({ cost }) => cost !== undefined);
  return isPriced ? sumOf(paid, ({ cost = 0 }) => cost) : undefined;
}

function usageOf(tried: Tried[], reviewer: Reviewer): Spent {
  const spent = tried.map(({ record }) => (reviewer === "panel" ? record.usage : record.usage_by_seat[reviewer]));
  return {
    calls: sumOf(spent, (one) => one.calls),
    input_tokens: sumOf(spent, (one) => one.input_tokens),
    cached_tokens: sumOf(spent, (one) => one.cached_tokens),
    output_tokens: sumOf(spent, (one) => one.output_tokens),
    cost: costOf(spent),
  };
}

export function figuresOf(tried: Tried[]): Figures {
  const reviews = tried.map(outcomeOf);
  const finished = reviews.flatMap(({ judgements, ...rest }) => (judgements ? [{ ...rest, judgements }] : []));
  const defective = finished.filter(({ twin }) => twin === "defective");
  const clean = finished.filter(({ twin }) => twin === "clean");
  const count = (among: typeof finished, reviewer: Reviewer, holds: (judgement: Judgement) => boolean) =>
    among.filter(({ judgements }) => holds(judgements[reviewer])).length;
  const pairedWith = (twins: typeof finished) => defective.filter((one) => twins.some((twin) => twin.case === one.case));
  return {
    finished: { defective: defective.length, clean: clean.length, pairs: pairedWith(clean).length },
    process_blocks: reviews.length - finished.length,
    rounds: sumOf(finished, ({ rounds }) => rounds),
    scores: byReviewer((reviewer) => {
      const approved = clean.filter(({ judgements }) => !judgements[reviewer].blocked);
      return {
        raised: count(defective, reviewer, ({ raised }) => raised),
        caught: count(defective, reviewer, ({ caught }) => caught),
        argued_away: count(defective, reviewer, ({ raised, caught }) => raised && !caught),
        clean_blocked: clean.length - approved.length,
        pairs_right: count(pairedWith(approved), reviewer, ({ caught }) => caught),
        usage: usageOf(tried, reviewer),
      };
    }),
    reviews,
  };
}
