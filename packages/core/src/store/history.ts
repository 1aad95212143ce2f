import { decisionFor } from "../protocol/accepted.js";
import { isOpen, wordingsOf } from "../protocol/finding.js";
import type { Decision } from "../protocol/types.js";
import { isRejection, type Mode } from "../terms.js";
import type { Bearing, Work } from "./bearing.js";
import { type DocketEntry, isDecided } from "./docket.js";
import type { ReviewRecord } from "./record.js";
import { panelDigest } from "./reviews.js";

/** What is being asked of the panel, in the terms that earlier reviews are compared by. */
export interface ReviewKey extends Pick<DocketEntry, "subject" | "panel" | "branch" | "partial" | "aside"> {
  mode: Mode;
  /** Whether a review of format 1, whose digest took in less, was of this very subject. */
  isOlderOf?(entry: DocketEntry): boolean;
  /** A digest of the given context alone. */
  context: string;
  decisions: Decision[];
  addressed: string;
  maxRounds: number;
  fresh: boolean;
  /** The review that `--continue` names. */
  named?: ReviewRecord;
}

/** How a review stands to the earlier ones. */
type Course =
  /** The verdict is already in. */
  | { kind: "reuse"; earlier: ReviewRecord }
  /** The same review goes on, under a larger round limit. */
  | { kind: "more-rounds"; earlier: ReviewRecord }
  /** The ledger of a rejection is kept, and voted on again. */
  | { kind: "re-review"; earlier: ReviewRecord }
  /** Round 1. `earlier` is this panel's last approval of the same work. */
  | { kind: "blind"; earlier?: ReviewRecord };

export type Start = Course & {
  bearing: Bearing;
  /** The docket as the run found it. */
  docket: DocketEntry[];
  revision: number;
  addressed: string;
  /** The epoch of the stored answers that count, or null when a new one opens. */
  epoch: string | null;
  /** The review that was stopped on the same course, and that this run finishes. */
  unfinished?: ReviewRecord;
};

/** What is on record, and what of it concerns the subject. */
export interface Past {
  docket: DocketEntry[];
  read(id: string): ReviewRecord | undefined;
  bearing: Bearing;
  work: Work;
}

/** The newest first. A record is read only when it is wanted, and one that cannot be read is passed over. */
function* reviews({ docket, read }: Past, key: ReviewKey, fits: (entry: DocketEntry) => boolean) {
  for (const entry of docket.toReversed()) {
    const record = entry.mode === key.mode && fits(entry) ? read(entry.id) : undefined;
    if (record) yield record;
  }
  return undefined;
}

/** The latest round of this work's run of gaps. Asking an earlier statement again does not turn the count back. */
function latestGaps(past: Past, key: ReviewKey): ReviewRecord | undefined {
  let latest: ReviewRecord | undefined;
  for (const record of reviews(past, key, (entry) => isDecided(entry) && !entry.partial && past.work.isSameAs(entry))) {
    if (record.verdict === "APPROVED") break;
    if (!latest || record.started_at > latest.started_at) latest = record;
  }
  return latest;
}

/** The newest rejection that has a blocker on the subject. A waiver alone keeps the ledger only until the next vote. */
function rejectionToContinue(past: Past, key: ReviewKey): ReviewRecord | undefined {
  const { held, followed } = past.bearing;
  const ids = new Set(
    [...held, ...followed].flatMap((ruling) =>
      ruling.state === "open" || past.work.isSameAs(ruling.entry, ruling) ? ruling.entry.id : [],
    ),
  );
  const isRuledOn = (entry: DocketEntry) => ids.has(entry.id) && isRejection(entry.verdict);
  // A waived line that is then rewritten leaves no blocker, and the fix is a re-review all the same.
  const isAllWaived = (entry: DocketEntry) =>
    isRejection(entry.verdict) && !entry.partial && !entry.rulings?.some(({ state }) => state === "open");
  const last = () => past.docket.findLast((one) => one.mode === key.mode && isDecided(one) && past.work.isSameAs(one));
  const newest = past.docket.findLast(isRuledOn) ?? [last()].find((entry) => entry && isAllWaived(entry));
  return newest && past.read(newest.id);
}

/** `verdicts` are this panel's on this very subject, the newest first. */
function courseAfterRejection(past: Past, wanted: ReviewKey, earlier: ReviewRecord, verdicts: ReviewRecord[]): Course {
  const isNewlyAddressed = wanted.addressed !== "" && !verdicts.some(({ addressed }) => addressed === wanted.addressed);
  const open = earlier.findings.filter(isOpen).flatMap(wordingsOf);
  const isNewlyWaived =
    earlier.findings.some((finding) => decisionFor(finding, wanted.decisions)) ||
    earlier.findings.some(({ waiver }) => waiver?.at === earlier.rounds.length) ||
    past.bearing.held.some(({ state, origin }) => state === "waived" && open.some((one) => one.origin === origin));
  if (isNewlyAddressed || isNewlyWaived) return { kind: "re-review", earlier };
  const last = earlier.rounds.at(-1)?.number ?? 0;
  const isUpheld = last > 1 && earlier.findings.some(({ status }) => status === "upheld");
  const isFinal = wanted.mode === "requirements" || isUpheld || last >= wanted.maxRounds;
  return { kind: isFinal ? "reuse" : "more-rounds", earlier };
}

function courseOf(past: Past, wanted: ReviewKey, verdicts: ReviewRecord[]): Course {
  const [own] = verdicts;
  if (wanted.fresh) return { kind: "blind" };
  if (wanted.partial) return own ? { kind: "reuse", earlier: own } : { kind: "blind" };
  if (own && isRejection(own.verdict)) return courseAfterRejection(past, wanted, own, verdicts);
  // The newest vote on a text stands, so an approval is reused only while no blocker is open on any of it.
  if (own && past.bearing.held.every(({ state }) => state !== "open")) return { kind: "reuse", earlier: own };

  const { named } = wanted;
  const chosen = named && !isDecided(named) ? past.read(named.continues ?? "") : named;
  const rejection = chosen && isRejection(chosen.verdict) && chosen.input === "complete" ? chosen : undefined;
  const earlier = rejection ?? rejectionToContinue(past, wanted);
  if (earlier) return { kind: "re-review", earlier };
  const isApproved = (entry: DocketEntry) => entry.verdict === "APPROVED" && entry.panel === wanted.panel;
  const approvals = reviews(past, wanted, (entry) => isApproved(entry) && past.work.isSameAs(entry));
  return { kind: "blind", earlier: approvals.next().value };
}

function revisionOf(past: Past, { kind, earlier }: Course, wanted: ReviewKey): number {
  if (kind === "reuse" || kind === "more-rounds") return earlier.revision;
  const gaps =
    wanted.mode === "requirements" && !wanted.fresh && !wanted.partial ? latestGaps(past, wanted) : undefined;
  return Math.max(kind === "re-review" ? earlier.revision : -1, gaps?.revision ?? -1) + 1;
}

export function continuedBy({ kind, earlier }: Course): ReviewRecord | undefined {
  return kind === "blind" ? undefined : earlier;
}

/** Decides between reuse, resume, re-review and a blind start. */
export function startOf(asked: ReviewKey, past: Past): Start {
  const isOnSubject = (entry: DocketEntry) => entry.subject === asked.subject || Boolean(asked.isOlderOf?.(entry));
  const onSubject = [...reviews(past, asked, isOnSubject)];
  const own = onSubject.filter((record) => panelDigest(record.panel) === asked.panel);
  const stopped = own[0] && !isDecided(own[0]) ? own[0] : undefined;
  const wanted = { ...asked, addressed: asked.addressed || (stopped?.addressed ?? "") };

  const verdicts = own.filter(isDecided);
  const course = courseOf(past, wanted, verdicts);
  const revision = revisionOf(past, course, wanted);
  const isResumed =
    stopped?.continues === (continuedBy(course)?.id ?? null) &&
    stopped.revision === revision &&
    (!wanted.fresh || stopped.epoch === stopped.id);
  const unfinished = isResumed ? stopped : undefined;
  // The answers that made an approval must not make it again once it has been overruled.
  const overruled = course.kind === "re-review" && verdicts[0]?.verdict === "APPROVED" ? `after ${verdicts[0].id}` : "";
  // Another panel's epoch counts too, so that swapping one seat keeps the other two seats' answers.
  const epoch = unfinished?.epoch ?? (wanted.fresh ? null : overruled || (onSubject[0]?.epoch ?? ""));
  return {
    ...course,
    bearing: past.bearing,
    docket: past.docket,
    revision,
    addressed: wanted.addressed,
    epoch,
    unfinished,
  };
}
