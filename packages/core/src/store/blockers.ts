import type { QuoteFinder } from "./quotes.js";
import type { BlockerOutcome, IndexEntry, ReviewIndex } from "./review-index.js";

/**
 * A blocker is open until a vote or a waiver closes it. This file says when a stored blocker reaches a ballot, and when
 * it shuts a gate. Both go by its quote, its file, and the line of work on which the panel last spoke of it.
 *
 * No ballot is held when a verdict on the very same text is reused, or when a person has asked for `--fresh`. That is
 * decided in `history.ts`.
 */

/** How a review left a blocker, and where that review was used. */
export interface Outcome extends BlockerOutcome {
  entry: IndexEntry;
}

export interface StoredBlocker {
  /** Each form in which it has stood in a subject while it was open. None if no seat quoted anything that was there. */
  quotes: string[][];
  /** Every file that it has been about. */
  paths: string[];
  /** The oldest first. */
  outcomes: Outcome[];
}

/**
 * The reviews that belong with a text: those of its branch, and those of the commits that it is built on. For a document,
 * which need not be committed, the latter are the reviews of the branch that its own was made from.
 */
export interface LineOfWork {
  includes(entry: IndexEntry): boolean;
  /** Whether the text is built on that very review's, and not merely on a branch of the same name. */
  isBuiltOn(entry: IndexEntry): boolean;
}

/** What a mode tells the store of the subject under review. */
export interface Work {
  findQuote: QuoteFinder;
  /** Whether the subject changes the blocker's file. */
  changesFileOf(blocker: StoredBlocker): boolean;
  /** The subject's line of work. It will be asked about these entries alone. */
  lineAmong(entries: IndexEntry[]): LineOfWork;
  /** Whether that review's text has left its branch, as it does when the branch is renamed. */
  hasLeftItsBranch(entry: IndexEntry): boolean;
  /** Whether the subject is what that review's subject has become. `paths` are the files that it had. */
  grewFrom(entry: IndexEntry, paths: () => string[]): boolean;
}

/** A blocker that concerns a subject, with the outcome that counts there. */
export interface BlockerOnSubject {
  blocker: StoredBlocker;
  outcome: Outcome;
  /** The subject holds its quote, or is the very text on which it was raised. */
  isInSubject: boolean;
  /** The subject carries on the work on which it was raised. */
  isOwn: boolean;
}

/** Code finds some blockers, such as a secret in a commit. It looks for them anew each time, and no seat votes on them. */
export const FOUND_BY_CODE = "code/";

/** No vote has closed it: it is open, or a person has accepted its risk. */
const isHeldReal = ({ state }: BlockerOutcome): boolean => state === "open" || state === "waived";

export function storedBlockers(index: ReviewIndex): StoredBlocker[] {
  const blockers = new Map<string, StoredBlocker>();
  for (const entry of index) {
    for (const outcome of entry.blockers) {
      if (outcome.origin.startsWith(FOUND_BY_CODE)) continue;
      const blocker = blockers.get(outcome.origin) ?? { quotes: [], paths: [], outcomes: [] };
      blockers.set(outcome.origin, blocker);
      blocker.outcomes.push({ entry, ...outcome });
      const isKnown = blocker.quotes.some((quote) => quote.join("\n") === outcome.quote.join("\n"));
      if (outcome.quote.length > 0 && isHeldReal(outcome) && !isKnown) blocker.quotes.push(outcome.quote);
      blocker.paths = [...new Set([...blocker.paths, ...outcome.paths])];
    }
  }
  return [...blockers.values()].filter(({ outcomes }) => outcomes.some(isHeldReal));
}

const filesWith = ({ quotes }: StoredBlocker, findQuote: QuoteFinder) => quotes.flatMap((quote) => findQuote(quote));

export const entriesOf = (blockers: StoredBlocker[]): IndexEntry[] =>
  blockers.flatMap(({ outcomes }) => outcomes.map(({ entry }) => entry));

/**
 * The outcome that counts on a line of work: the newest there, so that a vote on one branch closes nothing on another.
 * Work that has none takes the last word of the branch on which the blocker was last open.
 */
function outcomeOn({ outcomes }: StoredBlocker, line: LineOfWork): Outcome {
  const own = outcomes.filter(({ entry }) => line.includes(entry));
  const newest = own.at(-1);
  if (!newest) {
    const branch = outcomes.findLast(isHeldReal)?.entry.branch;
    return outcomes.findLast(({ entry }) => entry.branch === branch) as Outcome;
  }
  // After a reset or an amend, the fix may no longer be there.
  const mayLackFix = newest.state === "resolved" && !line.isBuiltOn(newest.entry);
  return (mayLackFix && own.findLast(({ entry }) => line.isBuiltOn(entry))) || newest;
}

/** The blockers whose quote the subject holds, or whose file it changes on their own line of work. */
function blockersOnSubject(blockers: StoredBlocker[], work: Work, subject: string): BlockerOnSubject[] {
  const isSameText = (outcome: Outcome) => isHeldReal(outcome) && outcome.entry.subject === subject;
  const related = blockers.flatMap((blocker) => {
    const isInSubject = blocker.outcomes.some(isSameText) || filesWith(blocker, work.findQuote).length > 0;
    return isInSubject || work.changesFileOf(blocker) ? { blocker, isInSubject } : [];
  });
  const line = work.lineAmong(entriesOf(related.map(({ blocker }) => blocker)));
  return related.flatMap(({ blocker, isInSubject }) => {
    const outcome = outcomeOn(blocker, line);
    // Renaming a branch does not clear its blockers.
    const isOrphan = outcome === blocker.outcomes.at(-1) && isHeldReal(outcome) && work.hasLeftItsBranch(outcome.entry);
    const isOwn = line.includes(outcome.entry) || isOrphan;
    return isInSubject || isOwn ? { blocker, outcome, isInSubject, isOwn } : [];
  });
}

/**
 * What a review of this subject starts with. `subject` is its digest.
 * - An open blocker goes on the ballot.
 * - A resolved one goes on it again while the subject holds its quote: the quote came back, or was never taken out.
 * - A withdrawn one stays closed.
 * - A waiver holds while the quote stands in its own file. The same words in another file are another risk.
 */
export function blockersForBallot(blockers: StoredBlocker[], work: Work, subject: string) {
  const all = blockersOnSubject(blockers, work, subject);
  const isStillWaived = ({ blocker, outcome }: BlockerOnSubject) =>
    blocker.quotes.length === 0 ||
    outcome.entry.subject === subject ||
    filesWith(blocker, work.findQuote).some((path) => blocker.paths.includes(path));
  return {
    ballot: all.filter(
      ({ outcome: { state }, isInSubject }) => state === "open" || (state === "resolved" && isInSubject),
    ),
    waived: all.filter((one) => one.outcome.state === "waived" && isStillWaived(one)),
  };
}

/** A blocker that keeps a gate shut, and the file in which it stands. */
export interface BlockerInTheWay {
  /** Its newest open outcome, whose review has the finding. */
  outcome: Outcome;
  path: string;
}

export function inTheWay(blocker: StoredBlocker, path: string): BlockerInTheWay {
  const { outcomes } = blocker;
  return { outcome: outcomes.findLast(({ state }) => state === "open") ?? (outcomes[0] as Outcome), path };
}

/**
 * The blockers for which a gate refuses a text: it holds their quote, and no waiver or vote lets the quote stand. A vote
 * that resolved a blocker does so only if the seats saw the quote, and this text is built on what they saw.
 */
export function blockersAgainst(
  blockers: StoredBlocker[],
  findQuote: QuoteFinder,
  lineAmong: Work["lineAmong"],
): BlockerInTheWay[] {
  const quoted = blockers.filter((blocker) => filesWith(blocker, findQuote).length > 0);
  const line = lineAmong(entriesOf(quoted));
  return quoted.flatMap((blocker) => {
    const { state, quote, entry } = outcomeOn(blocker, line);
    const isRefused = state === "open" || (state === "resolved" && !(quote.length > 0 && line.isBuiltOn(entry)));
    return isRefused ? inTheWay(blocker, filesWith(blocker, findQuote)[0] ?? "") : [];
  });
}

/** The blockers that the newest of a branch's reviews left open, wherever their quotes now stand. */
export function openOnBranch(blockers: StoredBlocker[], isOfBranch: (entry: IndexEntry) => boolean): StoredBlocker[] {
  return blockers.filter(({ outcomes }) => outcomes.findLast(({ entry }) => isOfBranch(entry))?.state === "open");
}
