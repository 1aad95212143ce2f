import type { Change } from "./change.js";

/** The masked lines of changed files as they are at the change's head. Files that are not text there are absent. */
export function readFiles(_root: string, _change: Change, _paths: string[]): Map<string, string[]> {
  return new Map();
}

/** For each changed file, the other uses of the names that it changes: masked `path:line: text` lines, bounded. */
export function findUses(_root: string, _change: Change): Map<string, string[]> {
  return new Map();
}
