import { existsIn } from "../modes/documents/on-disk.js";
import { GATE_OF } from "../modes/gates.js";
import type { Finding } from "../protocol/types.js";
import type { Outcome } from "../store/blockers.js";
import { openStore } from "../store/folder.js";
import { indexOf } from "../store/indexing.js";
import { findingWithOrigin } from "../store/outcomes.js";
import { entriesOfKind, type IndexEntry, isDecided, type ReviewIndex } from "../store/review-index.js";
import { requireRecord } from "../store/reviews.js";
import { localBranches } from "../system/commits.js";
import { branchOf } from "../system/git.js";
import { MODES, type Mode } from "../terms.js";

interface StandingBlocker {
  review: string;
  mode: Mode;
  branch: string;
  finding: Finding;
}

/** Each of these branches' newest verdict, and the reviews that were stopped there since. */
function newestOn(branches: string[], reviews: ReviewIndex): IndexEntry[] {
  return branches.flatMap((branch) => {
    const own = reviews.filter((entry) => entry.branch === branch && !entry.is_foreign && !entry.partial);
    return own.slice(Math.max(0, own.findLastIndex(isDecided)));
  });
}

/** The open blockers for which a gate here refuses, and those that each local branch's newest reviews left open. */
export function standingBlockers(root: string): StandingBlocker[] {
  const store = openStore(root);
  const index = indexOf(store);
  const present = branchOf(root);
  const branches = [...new Set([present, ...localBranches(root).keys()])];
  // Another branch's documents need not be in this work tree.
  const isAbandoned = ({ branch, documents }: IndexEntry) =>
    branch === present && documents.length > 0 && !documents.some((path) => existsIn(root, path));
  const openIn = (entry: IndexEntry): Outcome[] =>
    entry.blockers.flatMap((outcome) => (outcome.state === "open" ? { ...outcome, entry } : []));

  const outcomes = MODES.flatMap((mode) => {
    const { review, blockers } = GATE_OF[mode].inTheWay(root, index);
    const here = [...(review && !isAbandoned(review) ? openIn(review) : []), ...blockers.map(({ outcome }) => outcome)];
    const newest = newestOn(branches, entriesOfKind(index, { mode })).filter((entry) => !isAbandoned(entry));
    return [
      ...newest.flatMap(openIn).map((outcome) => ({ outcome, branch: outcome.entry.branch })),
      ...here.map((outcome) => ({ outcome, branch: present })),
    ];
  });
  const standing = new Map<string, StandingBlocker>();
  for (const {
    outcome: { entry, origin },
    branch,
  } of outcomes) {
    const finding = findingWithOrigin(requireRecord(store, entry.id), origin);
    if (finding) standing.set(`${entry.id} ${finding.origin}`, { review: entry.id, mode: entry.mode, branch, finding });
  }
  return [...standing.values()];
}
