import { documentsWith } from "../modes/documents-work.js";
import { findingNamed } from "../protocol/finding.js";
import type { Finding } from "../protocol/types.js";
import { type Blocker, blockersIn, type Ruled, standingIn } from "../store/blockers.js";
import { openRecords } from "../store/folder.js";
import { docketOf, readRecord } from "../store/reviews.js";
import { existsIn } from "../store/unread.js";
import { branchMatcher, localBranches } from "../system/branches.js";
import { branchOf } from "../system/git.js";
import { MODES, type Mode } from "../terms.js";

export interface StandingBlocker {
  review: string;
  mode: Mode;
  branch: string;
  finding: Finding;
}

/**
 * The open blockers that concern this work tree: those on the text of its documents, and those of walkthroughs and of
 * inline requirements whose branch still exists.
 */
export function standingBlockers(root: string): StandingBlocker[] {
  const folder = openRecords(root);
  const present = branchOf(root);
  const wasNamed = branchMatcher(root, present);
  const isThisBranch = (name: string) => name === present || wasNamed(name);
  const branches = localBranches(root);

  const all = MODES.flatMap((mode) => {
    const blockers = blockersIn(docketOf(folder), { mode });
    const files = mode === "code-walkthrough" ? [] : documentsWith(root, blockers, []);
    const rulingOf = (blocker: Blocker): Ruled | undefined => {
      const [newest] = blocker;
      const { branch } = newest.entry;
      if (mode !== "code-walkthrough" && newest.files.some(Boolean)) {
        return standingIn(blocker, { files, exists: existsIn(root), isThisBranch })?.ruling;
      }
      return newest.state === "open" && (isThisBranch(branch) || branches.includes(branch)) ? newest : undefined;
    };
    return blockers.flatMap((blocker) => rulingOf(blocker) ?? []);
  });
  const distinct = new Map(all.map((ruling) => [`${ruling.entry.id}/${ruling.id}`, ruling]));
  return [...distinct.values()].flatMap(({ id, entry }) => {
    const finding = findingNamed(readRecord(folder, entry.id)?.findings ?? [], id);
    const branch = isThisBranch(entry.branch) ? present : entry.branch;
    return finding ? { review: entry.id, mode: entry.mode, branch, finding } : [];
  });
}
