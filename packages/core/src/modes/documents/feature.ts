import type { IndexEntry } from "../../store/review-index.js";
import { changedPaths, defaultBranchOf, isAncestor, localBranches } from "../../system/commits.js";
import { branchOf, headOf, tryGit } from "../../system/git.js";

/** A review of documents belongs to a feature: the branch on which it was given or run again, and those built on that. */
export interface Feature {
  branch: string;
  commit: string | null;
  /** Where the branch parts from the default branch. Null if there is none. */
  forkPoint(): string | null;
  isDefaultBranch(name: string): boolean;
  /** Whether the name is this branch's, or that of a branch which is gone and so may have been renamed to this one. */
  mayBeNamed(name: string): boolean;
  /** Whether this branch was made from that review's while that was not merged. */
  isBuiltOn(entry: IndexEntry): boolean;
  /** The one of these reviews that speaks for this feature: the branch's own newest, or else the newest that it inherits. */
  reviewInForce(entries: IndexEntry[]): IndexEntry | undefined;
}

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Git is asked only when an answer needs it, since the edit guard comes here before each of an agent's edits. */
export function featureOf(root: string, branch = branchOf(root), commit = headOf(root)): Feature {
  const defaultBranch = once(() => defaultBranchOf(root));
  const branches = once(() => localBranches(root));
  const mergeBase = (tips: string[] = []) =>
    commit && tips.length > 0 ? tryGit(root, ["merge-base", commit, ...tips]) : null;
  const forkPoint = once(() => mergeBase(defaultBranch()?.tips));
  const isDefaultBranch = (name: string) => name === defaultBranch()?.name;

  /** The files that the default branch has gained since that review. Undefined if that cannot be told. */
  function mergedSince({ base }: IndexEntry): string[] | undefined {
    const now = base && forkPoint();
    if (!base || !now) return undefined;
    return base === now ? [] : isAncestor(root, base, now) ? changedPaths(root, base, now) : undefined;
  }

  function isBuiltOn(entry: IndexEntry): boolean {
    if (isDefaultBranch(entry.branch))
      return mergedSince(entry)?.every((path) => entry.documents.includes(path)) ?? false;
    const tip = branches().get(entry.branch);
    const shared = tip && mergeBase([tip]);
    if (!shared || !isAncestor(root, entry.commit ?? shared, shared)) return false;
    return !isAncestor(root, shared, forkPoint() ?? entry.commit ?? shared);
  }

  /** Once the default branch has the design, the branch may be a new one of the same name. */
  const isMerged = (entry: IndexEntry) =>
    entry.commit !== commit &&
    !isDefaultBranch(branch) &&
    mergedSince(entry)?.some((path) => entry.documents.includes(path));

  return {
    branch,
    commit,
    forkPoint,
    isDefaultBranch,
    mayBeNamed: (name) => name === branch || !branches().has(name),
    isBuiltOn,
    reviewInForce(entries) {
      const own = entries.findLast((entry) => entry.branch === branch);
      if (own && !isMerged(own)) return own;
      const newest = new Map(entries.map((entry) => [entry.branch, entry]));
      newest.delete(branch);
      return [...newest.values()].sort((a, b) => b.sequence - a.sequence).find(isBuiltOn);
    },
  };
}
