import { decisionFor } from "../protocol/accepted.js";
import { isOpen, wordingsOf } from "../protocol/finding.js";
import type { Decision } from "../protocol/types.js";
import { isRejection } from "../terms.js";
import { type BlockerOnSubject, blockersForBallot, storedBlockers, type Work } from "./blockers.js";
import type { ReviewRecord } from "./record.js";
import { entriesOfKind, type IndexEntry, isDecided, type ReviewIndex } from "./review-index.js";

/** How a review stands to the earlier ones: it reuses a verdict, carries a ledger on, or starts blind. */

/** What is being asked of the panel, in the terms that earlier reviews are compared by. */
export interface ReviewKey extends Pick<IndexEntry, "mode" | "aside" | "subject" | "panel" | "partial"> {
  /** A digest of the given context alone. */
  context: string;
  decisions: Decision[];
  addressed: string;
  addressedTo?: string[];
  /** The last round that may be held. With one round to a run, a larger limit brings no more. */
  maxRounds: number;
  isOneRoundPerRun: boolean;
  fresh: boolean;
  /** The review that `--continue` names. */
  named?: ReviewRecord;
}

/** Something besides the subject that the seats read, and that is no longer as they read it. */
export interface ChangedInput {
  /** In words for the seats. */
  what: string;
  /** Of what it is now. */
  digest: string;
  isLookUp: boolean;
}

export interface Past {
  index: ReviewIndex;
  work: Work;
  read(id: string): ReviewRecord;
  inputsChangedSince(record: ReviewRecord): Promise<ChangedInput[]>;
  /** Whether the text under review is that record's, whatever context is given with it. */
  hasSameText(record: ReviewRecord): boolean;
}

type Course =
  /** The verdict is already in. */
  | { kind: "reuse"; earlier: ReviewRecord }
  /** The same review goes on, under a larger round limit. */
  | { kind: "more-rounds"; earlier: ReviewRecord }
  /** The earlier ledger is kept, and the seats are told what has changed. */
  | { kind: "re-review"; earlier: ReviewRecord }
  | { kind: "blind"; earlier?: undefined };

export type Start = Course & {
  /** The stored blockers on which the seats must vote, and the waivers that still hold. */
  ballot: BlockerOnSubject[];
  waived: BlockerOnSubject[];
  changedInputs: ChangedInput[];
  /** Neither the text nor anything else that the seats read has changed since `earlier`. */
  isUnchanged: boolean;
  /** What the seats are shown of `--addressed`. */
  addressed: string;
  /** `--addressed` was given, and every open blocker has had its one ballot on this text. */
  isAnswerSpent: boolean;
  revision: number;
  /** The rejections in a row that this piece of work has had so far. */
  rejections: number;
  /** Stored answers count only within one epoch. Null when a new one opens. */
  epoch: string | null;
  /** The review that was stopped on the same course, and that this run finishes. */
  unfinished?: ReviewRecord;
};

/** For a question that has no past. */
export const BLIND_START: Start = {
  kind: "blind",
  ballot: [],
  waived: [],
  changedInputs: [],
  isUnchanged: false,
  addressed: "",
  isAnswerSpent: false,
  revision: 0,
  rejections: 0,
  epoch: "",
};

/** The stored blockers that concern the subject, and this panel's verdicts on this very subject, the newest first. */
type Known = Pick<Start, "ballot" | "waived"> & { verdicts: ReviewRecord[] };

/** An approval holds until a blocker stands on its text that its seats have not voted on. */
function isOverruled({ id, uses, heard }: ReviewRecord, ballot: BlockerOnSubject[]): boolean {
  if (heard) return true;
  return ballot.some(({ blocker: { outcomes }, isInSubject }) => {
    const isUpheldSince = outcomes.some(
      ({ state, entry }) => state === "open" && entry.sequence > (uses[0]?.sequence ?? 0),
    );
    return isInSubject && (isUpheldSince || !outcomes.some(({ entry }) => entry.id === id));
  });
}

/** On unchanged text, `--addressed` buys one ballot for a blocker. */
function hasSpentItsAnswer({ findings, answered = [] }: ReviewRecord, { addressedTo }: ReviewKey): boolean {
  const origins = findings.filter(isOpen).map(({ origin = "" }) => origin);
  return origins.every((origin) => answered.includes(origin) || addressedTo?.includes(origin) === false);
}

function courseAfterRejection(key: ReviewKey, earlier: ReviewRecord, { waived, verdicts }: Known): Course {
  const isNewAnswer = key.addressed !== "" && !verdicts.some(({ addressed }) => addressed === key.addressed);
  const open = earlier.findings.filter(isOpen).flatMap(wordingsOf);
  const isNewlyWaived =
    earlier.findings.some((one) => decisionFor(one, key.decisions) || one.waiver?.at === earlier.rounds.length) ||
    waived.some(({ outcome }) => open.some(({ origin }) => origin === outcome.origin));
  if (isNewlyWaived || (isNewAnswer && !hasSpentItsAnswer(earlier, key))) return { kind: "re-review", earlier };
  const last = earlier.rounds.at(-1)?.number ?? 0;
  const isUpheld = last > 1 && earlier.findings.some(({ status }) => status === "upheld");
  return { kind: key.isOneRoundPerRun || isUpheld || last >= key.maxRounds ? "reuse" : "more-rounds", earlier };
}

/** The newest review of the work that the subject carries on. */
function reviewToContinue(key: ReviewKey, { index, work, read }: Past, { ballot }: Known): ReviewRecord | undefined {
  const named = key.named && !isDecided(key.named) && key.named.continues ? read(key.named.continues) : key.named;
  if (named && isRejection(named.verdict) && named.input === "complete") return named;
  const withBlocker = new Set(ballot.flatMap(({ outcome, isOwn }) => (isOwn ? outcome.entry : [])));
  const finished = index.filter((entry) => isDecided(entry) && !entry.partial && entry.subject !== key.subject);
  const isEarlierVersion = (entry: IndexEntry) =>
    entry.panel === key.panel && work.grewFrom(entry, () => read(entry.id).files.map(({ path }) => path));
  const newest = finished.findLast((entry) => withBlocker.has(entry) || isEarlierVersion(entry));
  const byAnotherPanel = index.findLast(
    (entry) => entry.subject === key.subject && withBlocker.has(entry) && isDecided(entry),
  );
  const chosen = byAnotherPanel ?? newest;
  // With one round to a run, the rounds count the runs since the last approval.
  return chosen && !(key.isOneRoundPerRun && chosen.verdict === "APPROVED") ? read(chosen.id) : undefined;
}

async function courseOf(key: ReviewKey, past: Past, known: Known): Promise<Course> {
  const [own] = known.verdicts;
  if (key.fresh || (key.partial && !own)) return { kind: "blind" };
  if (!own) {
    const earlier = reviewToContinue(key, past, known);
    return earlier ? { kind: "re-review", earlier } : { kind: "blind" };
  }
  if (key.partial) return { kind: "reuse", earlier: own };
  if ((await past.inputsChangedSince(own)).length > 0) return { kind: "re-review", earlier: own };
  if (isRejection(own.verdict)) return courseAfterRejection(key, own, known);
  return { kind: isOverruled(own, known.ballot) ? "re-review" : "reuse", earlier: own };
}

/** The highest count in any review of an open blocker, so that going back to an earlier text does not lower it. */
function rejectionsSoFar({ earlier }: Course, ballot: BlockerOnSubject[]): number {
  const open = ballot.filter(({ outcome, isOwn }) => isOwn && outcome.state === "open");
  const counts = open.flatMap(({ blocker }) => blocker.outcomes.map(({ entry }) => entry.rejections));
  return Math.max(earlier?.rejections ?? 0, ...counts);
}

export async function startOf(asked: ReviewKey, whole: Past): Promise<Start> {
  const past = { ...whole, index: entriesOfKind(whole.index, asked) };
  const onSubject = past.index.filter(({ subject }) => subject === asked.subject).reverse();
  const ownIds = new Set(onSubject.flatMap(({ id, panel }) => (panel === asked.panel ? id : [])));
  const own = [...ownIds].map(past.read);
  const stopped = own[0] && !isDecided(own[0]) ? own[0] : undefined;
  const key = { ...asked, addressed: asked.addressed || (stopped?.addressed ?? "") };

  /** A review that is resumed hears its own blockers again, from its stored answers. */
  async function startWith(unfinished?: ReviewRecord): Promise<Start> {
    const blockers = key.partial ? [] : storedBlockers(past.index.filter(({ id }) => id !== unfinished?.id));
    const { ballot, waived } = blockersForBallot(blockers, past.work, key.subject);
    const course = await courseOf(key, past, { ballot, waived, verdicts: own.filter(isDecided) });
    const { kind, earlier } = course;
    const changedInputs = kind === "re-review" ? await past.inputsChangedSince(earlier) : [];
    const isUnchanged = earlier !== undefined && past.hasSameText(earlier) && changedInputs.length === 0;
    const isAnswerSpent =
      key.addressed !== "" && isUnchanged && earlier.findings.some(isOpen) && hasSpentItsAnswer(earlier, key);
    const rejections = key.fresh ? 0 : rejectionsSoFar(course, ballot);
    const revision = kind === "re-review" ? earlier.revision + 1 : (earlier?.revision ?? 0);
    return {
      ...course,
      ballot,
      waived,
      changedInputs,
      isUnchanged,
      addressed: isAnswerSpent ? "" : key.addressed,
      isAnswerSpent,
      revision: key.isOneRoundPerRun && kind === "re-review" ? Math.max(revision, rejections) : revision,
      rejections,
      // Another panel's epoch counts too, so that swapping one seat keeps the other two seats' answers.
      epoch: unfinished?.epoch ?? (key.fresh ? null : onSubject[0] ? past.read(onSubject[0].id).epoch : ""),
      unfinished,
    };
  }

  if (!stopped) return startWith();
  const resumed = await startWith(stopped);
  const isSameCourse =
    resumed.kind !== "reuse" &&
    stopped.continues === (resumed.earlier?.id ?? null) &&
    stopped.revision === resumed.revision &&
    (!key.fresh || stopped.epoch === stopped.id);
  return isSameCourse ? resumed : startWith();
}
