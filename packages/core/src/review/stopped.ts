import { isOpen } from "../protocol/finding.js";
import { enterRound, filesNamedIn, type SeatAnswer } from "../protocol/ledger.js";
import type { Finding } from "../protocol/types.js";
import { isDecided } from "../store/docket.js";
import type { Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { readRecord } from "../store/reviews.js";
import type { OpenReview } from "./open.js";
import type { Run } from "./run.js";

/**
 * A review that was stopped has decided nothing, but its seats may have raised blockers that were paid for. Its own
 * next run replays them. If the subject changes first, they go onto the ballot of the review that takes its place.
 */

const notRuledOn = (findings: Finding[]) => findings.filter((finding) => isOpen(finding) && !finding.origin);

/** `answers` are those of the round that was cut short. */
export async function heardBeforeStop(
  open: OpenReview,
  record: ReviewRecord,
  answers: SeatAnswer[],
): Promise<Finding[]> {
  const locate = await open.locator(filesNamedIn(answers));
  return notRuledOn(enterRound(record.findings, answers, { ...open.schedule, at: record.rounds.length, locate }));
}

export function leftByStop({ key, folder, relations }: Run, { docket, kind }: Start): Finding[] {
  if (key.fresh || key.partial || kind === "reuse" || kind === "more-rounds") return [];
  const last = docket.findLast(
    (entry) =>
      entry.mode === key.mode &&
      (isDecided(entry) || entry.subject !== key.subject) &&
      (entry.branch === key.branch || relations.isSameAs(entry)),
  );
  const record = last && !isDecided(last) ? readRecord(folder, last.id) : undefined;
  return record ? (record.heard ?? notRuledOn(record.findings)) : [];
}
