import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errnoOf } from "../errors.js";

/** What Windows answers while a virus scanner or an indexer has either file open. */
const HELD = new Set<string | undefined>(["EPERM", "EACCES", "EBUSY"]);
/** The pause doubles from 10 ms up to this, which comes to ten seconds in all. */
const LONGEST_PAUSE_MS = 5120;

/** Renames a file or a folder. On Windows, it waits for another program to let go of it. */
export function renameWithRetries(from: string, to: string): void {
  for (let pauseMs = 10; ; pauseMs *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (process.platform !== "win32" || !HELD.has(errnoOf(error)) || pauseMs > LONGEST_PAUSE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

/**
 * Writes a whole file or nothing: a kill or a full disk never leaves a torn one under its name.
 *
 * `write-file-atomic` cannot keep the "no torn file" of docs/benchmarks.md. It ignores a short write, so on a nearly
 * full disk it puts a cut-off file in place of the good one and reports success. It also writes through a link, which a
 * cloned repository could point at any of the user's files.
 */
export function writeAtomic(path: string, content: string, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  const file = openSync(draft, "wx", mode);
  try {
    try {
      writeFileSync(file, content);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameWithRetries(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function writeJson(path: string, value: unknown): void {
  writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}
