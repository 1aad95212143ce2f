import { shortList } from "../../system/numbers.js";
import { foldersOf } from "../change/globs.js";

/** Why look-ups cannot cover a file or folder that is not kept from the seats. */
export const GAP = {
  untracked: "untracked",
  absent: "not in this partial clone",
  submodule: "a submodule that is not checked out",
  large: "over 8 MB",
  overflow: "uncommitted, and past the 64 MB that are held of such files",
  unreadable: "not readable",
} as const;
export type GapReason = (typeof GAP)[keyof typeof GAP];

/** By path. A folder's path ends with a slash. */
export type Gaps = Map<string, GapReason>;

const MOST_NAMED = 10;

/** For each reason, the names that it applies to. A folder with no `covered` file in it stands for all of its files. */
export function nameGaps(gaps: Gaps, covered: Iterable<string>): [reason: GapReason, names: string][] {
  if (gaps.size === 0) return [];
  const coveredFolders = new Set([...covered].flatMap(foldersOf));
  const byReason = new Map<GapReason, string[]>();
  for (const [path, reason] of gaps) {
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(path);
  }
  return [...byReason].map(([reason, paths]) => {
    const outermost = (path: string) =>
      foldersOf(path)
        .find((folder) => !coveredFolders.has(folder))
        ?.concat("/");
    const names = paths.length > MOST_NAMED ? paths.map((path) => outermost(path) ?? path) : paths;
    const quoted = [...new Set(names)].sort().map((name) => JSON.stringify(name));
    return [reason, shortList(quoted, MOST_NAMED)];
  });
}
