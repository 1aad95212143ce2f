import { type BlockerInTheWay, blockersAgainst, type LineOfWork, type StoredBlocker } from "../../store/blockers.js";
import { quoteFinder } from "../../store/quotes.js";
import type { IndexEntry } from "../../store/review-index.js";
import { changedLines } from "../../subject/push/shown.js";
import { ancestorsAmong } from "../../system/commits.js";

/** A commit's line of work: the reviews on these branches, and those of the commit or of its ancestors. */
export function lineOfCommit(root: string, commit: string, branches: string[], entries: IndexEntry[]): LineOfWork {
  const ancestors = ancestorsAmong(
    root,
    entries.flatMap((entry) => entry.commit ?? []),
    commit,
  );
  const isBuiltOn = (entry: IndexEntry) => ancestors.has(entry.commit ?? "");
  return { isBuiltOn, includes: (entry) => branches.includes(entry.branch) || isBuiltOn(entry) };
}

/** The blockers against the text that `commit` has and `from` has not. `reviews` are all the walkthroughs. */
export function blockersBetween(
  root: string,
  reviews: IndexEntry[],
  blockers: StoredBlocker[],
  { from, commit }: { from: string; commit: string },
): BlockerInTheWay[] {
  if (from === commit || blockers.every(({ quotes }) => quotes.length === 0)) return [];
  // The commit keeps the line of work of its own reviews, whichever ref it is pushed to.
  const branches = reviews.flatMap((entry) => (entry.commit === commit ? entry.branch : []));
  const findQuote = quoteFinder(changedLines(root, from, commit), true);
  return blockersAgainst(blockers, findQuote, (entries) => lineOfCommit(root, commit, branches, entries));
}
