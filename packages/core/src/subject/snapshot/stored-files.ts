import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { sha256 } from "../../system/hash.js";
import { type Blob, type BlobRequest, readBlobs } from "../change/blobs.js";
import { contentOf } from "../change/content.js";

export const LARGEST_FILE = 8 << 20;

/** A blob and the repository that has it, an installed file of a dependency, or the bytes themselves. */
type StoredFile = { id: string; folder: string } | InstalledFile | Buffer;
export type StoredFiles = Map<string, StoredFile>;

export interface InstalledFile {
  /** Absolute, and through no link. */
  location: string;
  size: number;
  modifiedMs: number;
}

export function bytesAt(location: string): Buffer | null {
  try {
    return readFileSync(location);
  } catch {
    return null;
  }
}

/** Changes whenever the file's content does. It takes no read. */
export function versionOfFile(file: StoredFile): string {
  return Buffer.isBuffer(file) ? sha256(file) : "id" in file ? file.id : `${file.size} ${file.modifiedMs}`;
}

const waiting = new Map<string, { requests: BlobRequest[][]; done: Promise<void> }>();

/** The look-ups of one turn ask at about the same time. They share one git process, which costs more than the reads. */
function readTogether(folder: string, requests: BlobRequest[]): Promise<void> {
  const joined = waiting.get(folder);
  if (joined) {
    joined.requests.push(requests);
    return joined.done;
  }
  const all = [requests];
  const done = setImmediate().then(() => {
    waiting.delete(folder);
    return readBlobs(folder, all.flat(), LARGEST_FILE);
  });
  waiting.set(folder, { requests: all, done });
  return done;
}

/** Hands over each of `paths` that is among the files, unmasked, with one git process for each repository. */
export async function visitFiles(
  files: StoredFiles,
  paths: string[],
  take: (path: string, blob: Blob) => void,
): Promise<void> {
  const requests = new Map<string, BlobRequest[]>();
  for (const path of paths) {
    const file = files.get(path);
    if (Buffer.isBuffer(file)) take(path, contentOf(file));
    else if (file && "location" in file) {
      const bytes = bytesAt(file.location);
      take(path, bytes && contentOf(bytes));
    } else if (file) {
      if (!requests.has(file.folder)) requests.set(file.folder, []);
      requests.get(file.folder)?.push([file.id, (blob) => take(path, blob)]);
    }
  }
  for (const [folder, own] of requests) await readTogether(folder, own);
}
