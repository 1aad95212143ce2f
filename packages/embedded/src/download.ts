import { createHash } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  fsync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { renameWithRetries, sha256 } from "@xp-gate/core";
import { type Hub, HubError, type Listing, reasonOf } from "./hub.js";
import type { HubFile } from "./place.js";

export type ListedFile = HubFile & Listing;

/** Named for the content, so that the bytes of two versions are never joined. */
function draftOf({ path, etag, bytes }: ListedFile): string {
  return `${path}.${sha256(`${etag} ${bytes}`).slice(0, 12)}.part`;
}

/** How much of the file is here already. */
export function bytesKept(file: ListedFile): number {
  return existsSync(file.path) ? file.bytes : (statSync(draftOf(file), { throwIfNoEntry: false })?.size ?? 0);
}

function removeOtherDrafts(file: ListedFile): void {
  const folder = dirname(file.path);
  for (const name of readdirSync(folder)) {
    const isDraft = name.startsWith(`${basename(file.path)}.`) && name.endsWith(".part");
    if (isDraft && name !== basename(draftOf(file))) rmSync(join(folder, name));
  }
}

async function digestOf(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** Appends to the draft until the connection ends, and gives the reason why it did. */
async function extendDraft(file: ListedFile, hub: Hub, onBytes: (bytes: number) => void): Promise<string> {
  const reply = await hub.open(file, bytesKept(file));
  // A body that breaks drops the bytes that were not read yet, so nothing is awaited between two reads.
  const output = openSync(draftOf(file), reply.status === 206 ? "a" : "w");
  let bytes = bytesKept(file);
  try {
    for await (const chunk of reply.body ?? []) {
      appendFileSync(output, chunk);
      bytes += chunk.length;
      if (bytes > file.bytes) break;
      onBytes(bytes);
    }
    await promisify(fsync)(output);
    return "the connection was closed";
  } catch (error) {
    hub.signal.throwIfAborted();
    const isDiskFault = "syscall" in (error as Error);
    if (isDiskFault) throw error;
    return reasonOf(error);
  } finally {
    closeSync(output);
  }
}

/**
 * Fetches what is missing of a file, which gets its name only when it is whole and sound. The draft on disk is ours
 * to keep, because undici resumes only within one request, a few times, and at a storage link that expires.
 */
export async function download(file: ListedFile, hub: Hub, onBytes: (bytes: number) => void): Promise<void> {
  if (existsSync(file.path)) return;
  mkdirSync(dirname(file.path), { recursive: true });
  removeOtherDrafts(file);
  while (bytesKept(file) < file.bytes) {
    const before = bytesKept(file);
    const reason = await extendDraft(file, hub, onBytes);
    if (bytesKept(file) <= before) throw new HubError(file, `it broke off (${reason}); the same command resumes it`);
  }
  const draft = draftOf(file);
  if (bytesKept(file) !== file.bytes || (file.sha256 && (await digestOf(draft, hub.signal)) !== file.sha256)) {
    rmSync(draft);
    throw new HubError(file, "what came does not match the hub's checksum and size, and was deleted");
  }
  renameWithRetries(draft, file.path);
}
