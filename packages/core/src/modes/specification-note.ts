import { DESIGN_FILE, SPECIFICATION_FILE, tryReadJson } from "../evidence/files.js";
import { openRecords } from "../store/folder.js";
import { docketOf, readRecord } from "../store/reviews.js";
import { optionalNote } from "../subject/notes.js";
import type { Note } from "../subject/subject.js";
import { lineageOf } from "../system/branches.js";
import { repositoryOf } from "../system/repository.js";

/** Whether the design was approved on this branch, or on one that this branch was made from afterwards. */
function isForBranch(root: string, branch: string): boolean {
  const { review_id: id, timestamp } = tryReadJson(root, DESIGN_FILE) ?? {};
  const [folder, { tree }] = [openRecords(root), repositoryOf(root)];
  const approval = docketOf(folder).findLast((entry) => entry.id === id && entry.tree === tree);
  // The older package's evidence names no review, and so no branch.
  if (!approval || (branch === "HEAD" && approval.branch === branch)) return true;
  const earlier = readRecord(folder, approval.id)?.earlier_branches ?? [];
  let childMade = Number.POSITIVE_INFINITY;
  for (const { names, namedAt } of lineageOf(root, branch)) {
    if (names.includes(approval.branch)) {
      // A branch that took the name after the approval is another one, but is not the parent of an older child.
      const named = namedAt(approval.branch) ?? 0;
      if (named <= Date.parse(String(timestamp)) || named > childMade) return true;
    }
    if (names.some((name) => earlier.includes(name))) return false;
    childMade = namedAt(names.at(-1) ?? "") ?? Number.POSITIVE_INFINITY;
  }
  return false;
}

/** Other work is not to be judged by this design's specification. */
export async function specificationFor(root: string, branch: string): Promise<Note[]> {
  const notes = await optionalNote(root, SPECIFICATION_FILE, "The approved specification");
  return notes.length > 0 && isForBranch(root, branch) ? notes : [];
}
