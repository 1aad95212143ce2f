import { maskName } from "../file-name.js";
import type { Note } from "../subject.js";
import type { Change } from "./change.js";
import { pathsOf, printable } from "./changed-file.js";
import type { Commit } from "./commits.js";
import { DIFF_SETTINGS, TREE_FLAGS } from "./diff.js";
import { type Entry, type Pair, readRawLine } from "./diff-reader.js";
import { askGit } from "./git-stream.js";

/** A file that a commit changed: its version in each parent, then in the commit. */
export type Step = { commit: string; versions: (Entry | undefined)[] };

/** What each commit changed. Of a merge, only the files that differ from every parent. */
export async function listSteps(root: string, commits: Commit[], flags: string[] = []): Promise<Step[]> {
  const input = commits.map(({ id }) => `${id}\n`).join("");
  const args = ["diff-tree", "--stdin", "--root", "-c", ...TREE_FLAGS, ...flags];
  const steps: Step[] = [];
  let commit = "";
  for (const line of (await askGit(root, args, { input, settings: DIFF_SETTINGS })).split("\n")) {
    if (line.startsWith(":")) steps.push({ commit, versions: readRawLine(line) });
    else if (line) commit = line;
  }
  return steps;
}

/** The files that one commit adds and a later one deletes. The whole diff, `pairs`, does not show them. */
export function transientFiles(steps: Step[], pairs: Pair[]): Change["transientFiles"] {
  const addedBy = new Map<string, string>();
  const deleted = new Set<string>();
  for (const { commit, versions } of steps) {
    const [now, old] = [versions.at(-1), versions.find(Boolean)];
    if (now && !addedBy.has(now.path)) addedBy.set(now.path, commit);
    if (now) deleted.delete(now.path);
    else if (old) deleted.add(old.path);
  }
  const shown = new Set(pairs.flatMap(pathsOf));
  return [...addedBy].flatMap(([path, commit]) =>
    deleted.has(path) && !shown.has(path) ? { path: maskName(path), commit } : [],
  );
}

export function noteOfTransientFiles(change: Change): Note[] {
  const label = "Files that one commit adds and a later one deletes. The diff omits them, but a push publishes them";
  const lines = change.transientFiles.map(({ path, commit }) => `- ${printable(path)} (${commit.slice(0, 12)})`);
  return lines.length > 0 ? [{ label, text: lines.join("\n") }] : [];
}
