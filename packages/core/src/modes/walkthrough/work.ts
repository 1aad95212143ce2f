import type { Work } from "../../store/blockers.js";
import { quoteFinder } from "../../store/quotes.js";
import type { Range } from "../../subject/change/range.js";
import type { Subject } from "../../subject/subject.js";
import { isAncestor, localBranches } from "../../system/commits.js";
import { lineOfCommit } from "./line.js";

export function workOfChange(root: string, { head, base, branch, commits }: Range, { sections, files }: Subject): Work {
  const own = new Set<string | null>(commits.map(({ id }) => id));
  const paths = new Set(files.map(({ path }) => path));
  // Seats cannot vote on a file that they may not read. Its blockers stay open, and shut the gate.
  const ignored = new Set(
    files.flatMap(({ path, left_out }) => (left_out === "ignored" || left_out === "private" ? path : [])),
  );
  const linesByFile = new Map<string, string[][]>();
  for (const { file, lines } of sections) linesByFile.get(file)?.push(lines) ?? linesByFile.set(file, [lines]);
  let branches: Map<string, string> | undefined;
  return {
    findQuote: quoteFinder(
      [...linesByFile].map(([path, hunks]) => ({ path, lines: hunks.flat() })),
      true,
    ),
    // A range that has the rejected commit and no longer shows its file has removed or renamed that file.
    changesFileOf: (blocker) =>
      !blocker.paths.every((path) => ignored.has(path)) &&
      (blocker.paths.some((path) => paths.has(path)) || blocker.outcomes.some(({ entry }) => own.has(entry.commit))),
    lineAmong: (entries) => lineOfCommit(root, head, [branch], entries),
    hasLeftItsBranch(entry) {
      branches ??= localBranches(root);
      return !entry.is_foreign && !branches.has(entry.branch);
    },
    grewFrom(entry, pathsThen) {
      if (own.has(entry.commit)) return true;
      if (entry.branch !== branch || !pathsThen().some((path) => paths.has(path))) return false;
      // It was amended or rebased, unless it has been pushed: then this range is new work.
      return !(base && entry.commit && isAncestor(root, entry.commit, base));
    },
  };
}
