import { type Blocker, blockersIn, type Ruled, rulingOn } from "../store/blockers.js";
import { readDocket } from "../store/docket.js";
import { type MarkedFile, markedDiff } from "../subject/marks.js";
import { changedLines } from "../system/shown.js";
import { howToReview, Refusal } from "./gate.js";
import { blockersOf } from "./rejection.js";

/** As many as in a review's hunks. A short line is known in a moved file only by what stood around it. */
const CONTEXT_LINES = 3;

export function marksBetween(root: string, from: string, to: string): MarkedFile[] {
  return changedLines(root, from, to, CONTEXT_LINES).map(({ path, lines }) => markedDiff(path, lines));
}

/** The ruling by which this text is blocked. One with no quote does not count, since no line bears it out. */
export function openRulingOn(blocker: Blocker, marks: MarkedFile[], isSameWork = false): Ruled | undefined {
  const ruling = rulingOn(blocker, marks, () => isSameWork);
  return ruling?.state === "open" && ruling.quote ? ruling : undefined;
}

/**
 * A commit may be on the remote inside a branch whose later commits put it right. This refuses to bring it to a branch
 * without them: the text between these two commits must be under no blocker.
 */
export function checkNoBlockerBrought(root: string, branch: string, from: string, to: string): void {
  const blockers = blockersIn(readDocket(root) ?? [], { mode: "code-walkthrough" });
  if (blockers.length === 0) return;
  const marks = marksBetween(root, from, to);
  const open = blockers.map((blocker) => openRulingOn(blocker, marks)).find(Boolean);
  if (!open) return;
  throw new Refusal(
    `${branch} would get text that review ${open.entry.id} rejected${blockersOf(root, open.entry, open.id)}`,
    `Push it together with its fix, or put it right. ${howToReview("code-walkthrough", "--base", from.slice(0, 12))}`,
  );
}
