import { type Blocker, blockersIn } from "../store/blockers.js";
import { readDocket } from "../store/docket.js";
import { type MarkedFile, shareIn, unpackMarks } from "../subject/marks.js";
import { tryGit } from "../system/git.js";
import { marksBetween, openRulingOn } from "./brought.js";
import { howToReview, Refusal } from "./gate.js";
import { baseOf, blockersOf, checkNotRejected } from "./rejection.js";

/** Whether these changes have the blocker's text, or that of a fix. Only then is it worth the diffs that tell more. */
function isTouched(blocker: Blocker, changes: MarkedFile[]): boolean {
  return blocker.some(({ quote, fix }) =>
    [quote, fix?.added ?? ""].some((one) => shareIn(changes, unpackMarks(one)) > 0),
  );
}

/**
 * A forced push that takes commits off a branch may take a fix with them, and leave the text that was rejected. No new
 * commit shows that, so this compares what the branch is under before and after. A default branch has nothing else to be
 * compared with.
 */
export function checkNoFixDropped(root: string, branch: string, present: string, pushed: string): void {
  const blockers = blockersIn(readDocket(root) ?? [], { mode: "code-walkthrough" });
  const kept = blockers.length > 0 ? tryGit(root, ["merge-base", present, pushed]) : null;
  if (!kept || kept === present) return;
  checkNotRejected(root, pushed, { isOnRemote: pushed === kept });
  const dropped = [...marksBetween(root, kept, present), ...marksBetween(root, present, kept)];
  // The blockers of one review share its base, and so their diffs.
  const diffs = new Map<string, MarkedFile[]>();
  const marksOnce = (from: string, to: string) => {
    const marks = diffs.get(from + to) ?? marksBetween(root, from, to);
    diffs.set(from + to, marks);
    return marks;
  };
  for (const blocker of blockers.filter((one) => isTouched(one, dropped))) {
    const upheld = blocker.find(({ state, quote }) => state === "open" && quote);
    const base = upheld && baseOf(root, upheld.entry);
    if (!base) continue;
    // Both tips are built on the kept commit, so once the text stands there, they are the same work.
    const openAt = (commit: string) => openRulingOn(blocker, marksOnce(base, commit), commit !== kept);
    const open = openAt(kept) && !openAt(present) && openAt(pushed);
    if (!open) continue;
    throw new Refusal(
      `${branch} would lose the fix of text that review ${open.entry.id} rejected${blockersOf(root, open.entry, open.id)}`,
      `Keep the fix, or have the seats vote on what is left. ${howToReview("code-walkthrough", "--base", base)} After a commit that replaces the rejected lines, leave --base out.`,
    );
  }
}
