import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type MarkedFile, markedDocument } from "../subject/marks.js";
import { decodeText } from "../system/decode.js";
import type { Blocker } from "./blockers.js";

/** Reads the project's documents for their marks alone, to find where the text of a blocker stands now. */

const LARGEST = 20 << 20;

export const existsIn = (root: string) => (path: string) => path !== "" && existsSync(resolve(root, path));

/** The files that these blockers have ever been about. */
export function pathsOf(blockers: Blocker[]): Set<string> {
  return new Set(blockers.flatMap((blocker) => blocker.flatMap(({ files }) => files)).filter(Boolean));
}

/** Those of the files that exist and are text. */
export function markedFilesAt(root: string, paths: Iterable<string>, keeps = (_line: string) => true): MarkedFile[] {
  return [...paths].flatMap((path) => {
    if (!existsSync(`${root}/${path}`)) return [];
    const whole = resolve(root, path);
    try {
      const stats = statSync(whole);
      const text = stats.isFile() && stats.size <= LARGEST ? decodeText(readFileSync(whole)) : null;
      return text === null ? [] : markedDocument(path, text.split(/\r\n?|\n/).filter(keeps));
    } catch {
      return [];
    }
  });
}
