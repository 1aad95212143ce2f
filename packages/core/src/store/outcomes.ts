import { isBlocker, isOpen, lineInFile, wordingsOf } from "../protocol/finding.js";
import type { Finding, Wording } from "../protocol/types.js";
import { digestOf } from "../system/hash.js";
import { quoteOf } from "./quotes.js";
import type { ReviewRecord } from "./record.js";
import { type BlockerOutcome, isDecided } from "./review-index.js";

/** Turns a review's ledger into what the store remembers of each blocker. */

export function mapWordings(finding: Finding, change: <T extends Wording>(wording: T) => T): Finding {
  return { ...change(finding), ...(finding.merged && { merged: finding.merged.map(change) }) };
}

/** Names each wording that this review was the first to hear. Its id will not do: that depends on who answers first. */
export function withOrigins(review: string, findings: Finding[]): Finding[] {
  const originOf = ({ title, quote, file, line }: Wording) =>
    `${review}/${digestOf(title, quote, file, line).slice(0, 8)}`;
  return findings.map((one) =>
    mapWordings(one, (wording) => ({ ...wording, origin: wording.origin ?? originOf(wording) })),
  );
}

function stateOf(finding: Finding, { criteria = [] }: ReviewRecord): BlockerOutcome["state"] {
  if (isOpen(finding)) return "open";
  // The team's decisions are read anew for each review, so what one settled is put again while its quote stands.
  if (finding.waiver) return finding.waiver.decision ? "resolved" : "waived";
  // A criterion's words stay in the subject once it is met. It is asked again when its files change, so it stays closed.
  if (criteria.some(({ key }) => key === finding.criterion)) return "withdrawn";
  return finding.status === "withdrawn" ? "withdrawn" : "resolved";
}

export interface Reviewed {
  isDiff: boolean;
  /** The files of the subject that a wording is about. */
  pathsOf(wording: Wording): string[];
  /** The origins of the stored blockers that went on this review's ballot. */
  onBallot: Set<string>;
}

/** The findings must have their origins. A review that has not finished closes nothing, and stores what it has heard. */
export function outcomesOf(record: ReviewRecord, { isDiff, pathsOf, onBallot }: Reviewed): BlockerOutcome[] {
  if (record.input === "partial") return [];
  return (isDecided(record) ? record.findings : (record.heard ?? [])).filter(isBlocker).flatMap((finding) => {
    const state = stateOf(finding, record);
    const places = new Set<string>();
    return wordingsOf(finding).flatMap((wording) => {
      const { origin = "", title } = wording;
      const [quote, paths] = [quoteOf(wording, isDiff), pathsOf(wording)];
      // The wordings of one finding that quote the same text need only one outcome.
      const isNewPlace = places.size < places.add(JSON.stringify([quote, paths])).size;
      const isKept = onBallot.has(origin) || (isNewPlace && (state === "open" || state === "waived"));
      return isKept
        ? {
            origin,
            id: finding.id,
            state,
            title,
            paths,
            line: (!wording.outside && lineInFile(wording)) || undefined,
            quote,
          }
        : [];
    });
  });
}

/** The finding behind a stored outcome, in a review that has finished or not. */
export function findingWithOrigin({ heard = [], findings }: ReviewRecord, origin: string): Finding | undefined {
  return [...heard, ...findings].find((one) => wordingsOf(one).some((wording) => wording.origin === origin));
}
