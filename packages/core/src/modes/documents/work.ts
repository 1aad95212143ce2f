import type { LineOfWork, StoredBlocker, Work } from "../../store/blockers.js";
import { quoteFinder } from "../../store/quotes.js";
import type { IndexEntry } from "../../store/review-index.js";
import type { Subject } from "../../subject/subject.js";
import { tryGit } from "../../system/git.js";
import type { Feature } from "./feature.js";
import { existsIn } from "./on-disk.js";

/** Documents need not be committed, so their line of work is their branch, and what that was made from. */
export function lineOfFeature(feature: Feature): LineOfWork {
  const known = new Map<IndexEntry, boolean>();
  function includes(entry: IndexEntry): boolean {
    if (entry.branch === feature.branch) return true;
    if (!known.has(entry)) known.set(entry, feature.isDefaultBranch(entry.branch) || feature.isBuiltOn(entry));
    return known.get(entry) ?? false;
  }
  return { includes, isBuiltOn: includes };
}

/** On each branch, inline text counts as one file, whose path is "". */
export function workOfDocuments(root: string, { sections }: Subject, feature: Feature): Work {
  const paths = sections.map(({ file }) => file);
  const line = lineOfFeature(feature);
  const isOfThisBranch = ({ outcomes }: StoredBlocker) =>
    outcomes.some(({ entry }) => feature.mayBeNamed(entry.branch));
  // A blocker that quotes nothing cannot follow its text to a renamed file, so it goes to whatever is reviewed next.
  const isGone = (path: string) => path !== "" && !existsIn(root, path);
  return {
    findQuote: quoteFinder(
      sections.map(({ file, lines }) => ({ path: file, lines })),
      false,
    ),
    changesFileOf: (blocker) =>
      blocker.paths.some((path) => paths.includes(path) && (path !== "" || isOfThisBranch(blocker))) ||
      (blocker.quotes.length === 0 && blocker.paths.every(isGone)),
    lineAmong: () => line,
    // A file that was never committed goes along to whichever branch is checked out.
    hasLeftItsBranch: ({ branch, documents }) =>
      feature.mayBeNamed(branch) ||
      documents.some((path) => tryGit(root, ["cat-file", "-e", `refs/heads/${branch}:${path}`]) === null),
    grewFrom: ({ branch, documents }) => branch === feature.branch && documents.some((path) => paths.includes(path)),
  };
}
