import { type Content, contentOf, SAMPLE, startsAsBinary } from "./content.js";
import { streamGit } from "./git-stream.js";

/** Null for a binary, and undefined for a name that leads to no file. */
export type Blob = Content | null | undefined;

/** The most text that one file, or all the changed lines of one change, may hold. */
export const LARGEST_TEXT = 16 << 20;

/** `isTooLarge` says that a null stands for text that was passed over for its size. */
type Visit = (blob: Blob, isTooLarge?: boolean) => void;

/**
 * Reads `git cat-file --batch` chunk by chunk. It holds one file at a time, and only the start of a binary.
 * A file of over `largest` bytes, which must be more than the sample, is passed over like a binary.
 */
export function blobReader(visit: Visit, largest = LARGEST_TEXT): (chunk: Buffer) => void {
  let header = "";
  let size = 0;
  /** Counts the newline that follows the content. */
  let left = 0;
  let kept: Buffer[] | null = [];
  let isTooLarge = false;

  function takeContent(bytes: Buffer): void {
    const before = size + 1 - left;
    left -= bytes.length;
    kept?.push(bytes);
    const hasSample = before <= SAMPLE && before + bytes.length > SAMPLE;
    if (kept && hasSample) {
      const isBinary = startsAsBinary(Buffer.concat(kept));
      isTooLarge = !isBinary && size > largest;
      if ((isBinary && left > 0) || size > largest) kept = null;
    }
    if (left > 0) return;
    visit(header.includes(" blob ") ? kept && contentOf(Buffer.concat(kept, size)) : undefined, isTooLarge);
    [header, kept, isTooLarge] = ["", [], false];
  }

  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (left > 0) {
        const bytes = chunk.subarray(at, at + left);
        takeContent(bytes);
        at += bytes.length;
        continue;
      }
      const end = chunk.indexOf(0x0a, at);
      header += chunk.toString("latin1", at, end < 0 ? undefined : end);
      if (end < 0) return;
      at = end + 1;
      size = Number(/^\w+ \w+ (\d+)$/.exec(header)?.[1] ?? -1);
      left = size + 1;
      if (left > 0) continue;
      header = "";
      visit(undefined);
    }
  };
}

/** An object's name, and what to do with it. */
export type BlobRequest = [name: string, visit: Visit];

/** Reads the objects in order, through one process. */
export async function readBlobs(root: string, requests: BlobRequest[], largest?: number): Promise<void> {
  if (requests.length === 0) return;
  let next = 0;
  const take = blobReader((...read) => requests[next++]?.[1](...read), largest);
  const input = requests.map(([name]) => `${name}\n`).join("");
  await streamGit(root, ["cat-file", "--batch", "--buffer"], take, { input, settings: ["core.bigFileThreshold=8m"] });
}
