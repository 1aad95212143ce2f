import { anyIgnoreMatcher, type Matcher } from "../change/globs.js";
import { maskName } from "../file-name.js";
import { isOwnFile } from "../own-files.js";
import { isPrivateFile } from "../private-files.js";
import type { Span } from "../secrets/span.js";
import { findSecrets, maskSpans } from "../secrets.js";

/** What seats must never see, besides what git ignores. */
export interface Hidden {
  /** The `ignore` of each config that has a say. */
  patterns: string[][];
  /** From the project root: the config in use. */
  paths: string[];
  /** The panel's own keys, which may stand in a file with nothing around them that marks them as secret. */
  keys: string[];
}

/** Tells whether a path is kept from the seats, its name included. */
export function hiddenPathMatcher({ patterns, paths }: Hidden): Matcher {
  const isIgnored = anyIgnoreMatcher(patterns);
  return (path) =>
    paths.includes(path) || isOwnFile(path) || isPrivateFile(path) || isIgnored(path) || maskName(path) !== path;
}

/** The secrets of a text and each copy of the panel's own keys, in order. */
export function secretsAndKeysIn(text: string, path: string, keys: string[]): Span[] {
  const spans = [...findSecrets(text, path)];
  for (const key of keys) {
    for (let start = text.indexOf(key); start >= 0; start = text.indexOf(key, start + key.length)) {
      spans.push({ start, end: start + key.length, kind: "key" });
    }
  }
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

export function maskSecretsAndKeys(text: string, path: string, keys: string[]): string {
  return maskSpans(text, secretsAndKeysIn(text, path, keys));
}
