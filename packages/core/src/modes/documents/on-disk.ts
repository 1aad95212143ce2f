import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { QuotableFile } from "../../store/quotes.js";
import { decodeText } from "../../system/decode.js";

/** As large as a review's documents may be. */
const LARGEST = 20 << 20;

export const existsIn = (root: string, path: string): boolean => path !== "" && existsSync(resolve(root, path));

/** Those of the files that exist and are plain text, to look for a blocker's quote in. */
export function documentsOnDisk(root: string, paths: Iterable<string>): QuotableFile[] {
  return [...new Set(paths)].flatMap((path) => {
    const stats = path ? statSync(resolve(root, path), { throwIfNoEntry: false }) : undefined;
    const text = stats?.isFile() && stats.size <= LARGEST ? decodeText(readFileSync(resolve(root, path))) : null;
    return text === null ? [] : { path, lines: text.split("\n") };
  });
}
