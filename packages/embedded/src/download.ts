import { createHash } from "node:crypto";
import { createReadStream, mkdirSync, promises, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf, messageOf, sha256 } from "@xp-gate/core";
import { HubError, type Listing, listingOf, requestRange } from "./hub.js";
import type { HubFile } from "./place.js";

interface Transfer {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** How long the hub may stay silent, and the first pause before a retry. */
  patience?: { silenceMs: number; pauseMs: number };
}

const PATIENCE = { silenceMs: 60_000, pauseMs: 500 };
const ATTEMPTS = 4;

/** Named for the content, so that the bytes of two versions are never joined. */
function draftOf(file: HubFile, { etag, bytes }: Listing): string {
  return `${file.path}.${sha256(`${etag} ${bytes}`).slice(0, 12)}.part`;
}

/** How much of the file an earlier run has left. */
export function bytesKept(file: HubFile, listing: Listing): number {
  return statSync(draftOf(file, listing), { throwIfNoEntry: false })?.size ?? 0;
}

/** Tries again what can pass. `attempt` calls `alive` at each sign of life; only attempts that gain nothing count. */
async function persist<T>(
  { signal, patience = PATIENCE }: Transfer,
  attempt: (signal: AbortSignal, alive: () => void) => Promise<T>,
  gained: () => number = () => 0,
): Promise<T> {
  for (let failures = 0, best = gained(); ; ) {
    const over = new AbortController();
    const silence = setTimeout(() => over.abort(), patience.silenceMs);
    const stop = () => over.abort();
    signal.addEventListener("abort", stop);
    try {
      signal.throwIfAborted();
      return await attempt(over.signal, () => silence.refresh());
    } catch (error) {
      signal.throwIfAborted();
      failures = gained() > best ? 0 : failures + 1;
      best = Math.max(best, gained());
      if (!(error instanceof HubError && error.canPass) || failures === ATTEMPTS) throw error;
    } finally {
      clearTimeout(silence);
      signal.removeEventListener("abort", stop);
      stop();
    }
    await sleep(patience.pauseMs * 2 ** failures * (0.5 + Math.random() / 2), undefined, { signal });
  }
}

export function lookUp(file: HubFile, transfer: Transfer): Promise<Listing> {
  return persist(transfer, (signal) => listingOf(file, transfer.env, signal));
}

async function digestOf(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** Fetches what is missing of a file. It gets its name only when it is whole and sound. */
export async function download(
  file: HubFile,
  listing: Listing,
  transfer: Transfer,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const draft = draftOf(file, listing);
  const folder = dirname(draft);
  const kept = () => bytesKept(file, listing);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const isDraft = name.startsWith(`${basename(file.path)}.`) && name.endsWith(".part");
    if (isDraft && name !== basename(draft)) rmSync(join(folder, name));
  }

  async function fetchRest(signal: AbortSignal, alive: () => void): Promise<void> {
    if (kept() >= listing.bytes) return;
    const [reply] = await requestRange(file, `${kept()}-`, transfer.env, signal);
    // A server that knows no ranges sends the whole file.
    const output = await promises.open(draft, reply.status === 206 ? "a" : "w");
    let bytes = kept();
    let cause = "the connection was closed";
    try {
      for await (const chunk of reply.body) {
        await output.appendFile(chunk);
        bytes += chunk.length;
        if (bytes > listing.bytes) break;
        alive();
        onBytes(bytes);
      }
      await output.sync();
    } catch (error) {
      if (errnoOf(error) && /^f?(write|sync)$/.test((error as NodeJS.ErrnoException).syscall ?? "")) throw error;
      cause = signal.aborted ? "the connection fell silent" : messageOf(error);
    } finally {
      await output.close();
    }
    if (bytes < listing.bytes) throw new HubError(file, `it broke off (${cause}); the same command resumes it`, true);
  }

  await persist(transfer, fetchRest, kept);
  if (kept() !== listing.bytes || (listing.sha256 && (await digestOf(draft, transfer.signal)) !== listing.sha256)) {
    rmSync(draft);
    throw new HubError(file, "what came does not match the hub's checksum and size, and was deleted", false);
  }
  renameSync(draft, file.path);
}
