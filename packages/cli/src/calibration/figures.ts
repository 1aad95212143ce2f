import { type ReviewRecord, ROLES, type Role, type Spent, sumSpent, type Verdict } from "@xp-gate/core";
import { byReviewer, type Judgement, judge, type Reviewer } from "./judge.js";
import type { Tried } from "./run.js";
import { SETS, type SetName } from "./sets.js";
import type { Kind } from "./twin.js";

export interface Outcome {
  case: string;
  twin: Kind;
  set: SetName;
  verdict: Verdict;
  rounds: number;
  /** The scratch project, in which `xp-gate report` shows the review. */
  project: string;
  /** Null after `PROCESS_BLOCK`: a review that did not finish has neither caught nor passed anything. */
  judgements: Record<Reviewer, Judgement> | null;
  failed_seats: Role[];
  error?: ReviewRecord["error"];
}

export interface Score {
  /** Of the finished defective twins. */
  raised: number;
  caught: number;
  argued_away: number;
  /** Of the finished clean twins. */
  clean_blocked: number;
  /** What would count as a catch, on the clean twin's passage: the control for `caught`. */
  false_catches: number;
  /** Of the finished pairs: the defect caught and the clean twin approved. Blocking everything scores nothing here. */
  pairs_right: number;
  /** Reviews that did not finish. For a seat, those in which it failed. */
  failed: number;
  /** The files read, searches and listings, each counted once in a review. */
  looked_up: number;
  /** Of every review, finished or not, over all runs. */
  usage: Spent;
}

export interface Figures {
  finished: { defective: number; clean: number; pairs: number };
  /** Summed over the finished reviews. */
  rounds: number;
  scores: Record<Reviewer, Score>;
  reviews: Outcome[];
}

export function outcomeOf({ set, twin, request, record, failedSeats }: Tried): Outcome {
  return {
    case: twin.id,
    twin: twin.kind,
    set,
    verdict: record.verdict,
    rounds: record.rounds.length,
    project: request.cwd,
    judgements: record.verdict === "PROCESS_BLOCK" ? null : judge(record, twin),
    failed_seats: failedSeats.toSorted(),
    error: record.error,
  };
}

function figuresOf(tried: Tried[]): Figures {
  const reviews = tried.map(outcomeOf);
  const records = tried.flatMap(({ history }) => history);
  const failed = reviews.filter(({ judgements }) => !judgements);
  const finished = reviews.flatMap(({ judgements, ...rest }) => (judgements ? [{ ...rest, judgements }] : []));
  const defective = finished.filter(({ twin }) => twin === "defective");
  const clean = finished.filter(({ twin }) => twin === "clean");
  const pairedWith = (twins: Outcome[]) => defective.filter((one) => twins.some((twin) => twin.case === one.case));

  function scoreOf(reviewer: Reviewer): Score {
    const count = (among: typeof finished, holds: (judgement: Judgement) => boolean) =>
      among.filter(({ judgements }) => holds(judgements[reviewer])).length;
    const approved = clean.filter(({ judgements }) => !judgements[reviewer].blocked);
    const isPanel = reviewer === "panel";
    const roles = isPanel ? ROLES : [reviewer];
    return {
      raised: count(defective, ({ raised }) => raised),
      caught: count(defective, ({ upheld }) => upheld),
      argued_away: count(defective, ({ raised, upheld }) => raised && !upheld),
      clean_blocked: clean.length - approved.length,
      false_catches: count(clean, ({ upheld }) => upheld),
      pairs_right: count(pairedWith(approved), ({ upheld }) => upheld),
      failed: failed.filter(({ failed_seats }) => isPanel || failed_seats.includes(reviewer)).length,
      looked_up: tried.flatMap(({ record }) => roles.flatMap((role) => record.opened?.[role] ?? [])).length,
      usage: sumSpent(records.map((record) => (isPanel ? record.usage : record.usage_by_seat[reviewer]))),
    };
  }

  return {
    finished: { defective: defective.length, clean: clean.length, pairs: pairedWith(clean).length },
    rounds: finished.reduce((sum, { rounds }) => sum + rounds, 0),
    scores: byReviewer(scoreOf),
    reviews,
  };
}

/** What the panel did beyond the one seat that did best alone, which is in the blind round. */
export interface Gain {
  best_seat: Role;
  /** Each is the panel's count less that seat's own in Round 1, and may be negative. */
  caught: number;
  clean_blocked: number;
}

/** The figures of every case, and under `sets` those of each set that has a review. */
export interface Results extends Figures {
  sets: Partial<Record<SetName, Figures>>;
  /** Absent until a defective twin has been reviewed. */
  beyond_best_seat?: Gain;
}

function gainOf(tried: Tried[], { scores, finished }: Figures): Gain | undefined {
  const blindVerdicts = tried
    .filter(({ twin, record }) => twin.kind === "clean" && record.verdict !== "PROCESS_BLOCK")
    .flatMap(({ record }) => record.rounds[0]?.seats ?? []);
  const [least] = ROLES.map((role) => ({
    best_seat: role,
    caught: scores.panel.caught - scores[role].raised,
    clean_blocked:
      scores.panel.clean_blocked -
      blindVerdicts.filter((seat) => seat.role === role && seat.verdict !== "APPROVED").length,
  })).sort((a, b) => a.caught - b.caught || b.clean_blocked - a.clean_blocked);
  return finished.defective > 0 ? least : undefined;
}

export function resultsOf(tried: Tried[]): Results {
  const sets = SETS.flatMap((name) => {
    const own = tried.filter(({ set }) => set === name);
    return own.length > 0 ? [[name, figuresOf(own)]] : [];
  });
  // A case counts once, so its second review in a comparison stays out of the totals.
  const once = tried.filter(({ set }) => set !== "without_lookups");
  const figures = figuresOf(once);
  return { ...figures, sets: Object.fromEntries(sets), beyond_best_seat: gainOf(once, figures) };
}
