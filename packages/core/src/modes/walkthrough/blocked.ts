import { howToReview, Refusal, shortCommit } from "../../evidence/gate.js";
import { howItEnded, whoRejected } from "../../evidence/rejection.js";
import { type BlockerInTheWay, entriesOf, type StoredBlocker, storedBlockers } from "../../store/blockers.js";
import { entriesOfKind, type IndexEntry, isDecided, type ReviewIndex } from "../../store/review-index.js";
import { ancestorsAmong, defaultBranchOf, emptyTree, isAncestor } from "../../system/commits.js";
import { headOf, tryGit } from "../../system/git.js";
import { isRejection } from "../../terms.js";
import { blockersBetween } from "./line.js";

/** The push gate refuses rejected text, whatever approvals there are. */

/** What the store has of walkthroughs. */
export interface Walkthroughs {
  root: string;
  reviews: ReviewIndex;
  blockers: StoredBlocker[];
  /** The newest verdict on each commit. */
  newestAt: Map<string | null, IndexEntry>;
}

export function walkthroughsIn(root: string, index: ReviewIndex): Walkthroughs {
  const reviews = entriesOfKind(index, { mode: "code-walkthrough" });
  const newestAt = new Map(reviews.filter(isDecided).map((entry) => [entry.commit, entry]));
  return { root, reviews, blockers: storedBlockers(reviews), newestAt };
}

const baseOf = ({ base, commit }: IndexEntry) => base ?? emptyTree(commit ?? "");

/** A commit that the remote has already is in no range unless `--base` puts it there. */
export function checkNotRejected({ newestAt }: Walkthroughs, commit: string, { isOnRemote = false } = {}): void {
  const newest = newestAt.get(commit);
  if (!newest || !isRejection(newest.verdict)) return;
  const flags = isOnRemote ? ["--base", baseOf(newest)] : [];
  throw new Refusal(
    `The walkthrough of ${shortCommit(commit)} (${newest.id}) ${howItEnded(newest)}`,
    `Deal with what \`xp-gate report ${newest.id}\` shows. ${howToReview("code-walkthrough", ...flags)}`,
  );
}

/** `who` is the ref, or HEAD. */
export function refuseFor(who: string, [blocker]: BlockerInTheWay[]): void {
  if (!blocker) return;
  const review = howToReview("code-walkthrough", "--base", baseOf(blocker.outcome.entry));
  throw new Refusal(
    `${who} text that ${whoRejected(blocker)}`,
    `Put it right, or have the seats vote on it as it now stands. ${review}`,
  );
}

/** The blockers against what an approved range, or the whole of its branch, would bring. */
export function blockersAgainstRange(
  { root, reviews, blockers }: Walkthroughs,
  commit: string,
  base: string | null,
): BlockerInTheWay[] {
  if (blockers.length === 0) return [];
  const [trunk] = defaultBranchOf(root)?.tips ?? [];
  const forkPoint = trunk && tryGit(root, ["merge-base", trunk, commit]);
  const starts = new Set([base ?? emptyTree(commit), ...(forkPoint ? [forkPoint] : [])]);
  return [...starts].flatMap((from) => blockersBetween(root, reviews, blockers, { from, commit }));
}

export function inTheWayOfPush(root: string, index: ReviewIndex) {
  const [walkthroughs, head] = [walkthroughsIn(root, index), headOf(root)];
  const review = head ? walkthroughs.newestAt.get(head) : undefined;
  const isRejected = review && isRejection(review.verdict);
  return {
    review,
    blockers: head && !isRejected ? blockersAgainstRange(walkthroughs, head, review ? review.base : head) : [],
  };
}

/** A forced push may drop the commit that made a rejected line safe. The line itself is then in no diff. */
function blockersThatLoseTheirFix(
  { root, reviews, blockers }: Walkthroughs,
  present: string,
  commit: string,
): BlockerInTheWay[] {
  const commits = entriesOf(blockers).flatMap((entry) => entry.commit ?? []);
  const [had, has] = [ancestorsAmong(root, commits, present), ancestorsAmong(root, commits, commit)];
  return blockers.flatMap((blocker) => {
    const fix = blocker.outcomes.findLast(({ state, entry }) => state === "resolved" && had.has(entry.commit ?? ""));
    if (!fix || has.has(fix.entry.commit ?? "")) return [];
    return blockersBetween(root, reviews, [blocker], { from: baseOf(fix.entry), commit });
  });
}

/**
 * The blockers against what a ref would gain: text that neither it nor a default branch has. That text may be on the
 * remote already, in a branch whose later commits put it right. `present` is the ref's commit, if this clone has it.
 */
export function blockersAgainstRef(
  walkthroughs: Walkthroughs,
  { commit, present }: { commit: string; present: string | null },
  trunks: string[],
): BlockerInTheWay[] {
  const { root, reviews, blockers } = walkthroughs;
  if (blockers.length === 0) return [];
  const start = present ?? (trunks.length > 0 ? tryGit(root, ["merge-base", commit, ...trunks]) : null);
  let against: BlockerInTheWay[] = [];
  let left = blockers;
  for (const from of new Set([start ?? emptyTree(commit), ...trunks])) {
    against = blockersBetween(root, reviews, left, { from, commit });
    left = left.filter(({ outcomes }) => against.some(({ outcome }) => outcomes.includes(outcome)));
  }
  const isForced = present && !isAncestor(root, present, commit);
  return isForced ? [...against, ...blockersThatLoseTheirFix(walkthroughs, present, commit)] : against;
}
