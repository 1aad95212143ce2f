import { readSync, writeSync } from "node:fs";
import { errnoOf } from "@xp-gate/core/gates";

/** A host may hand over a pipe that does not block. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (errnoOf(error) === "EOF") return 0;
      if (errnoOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** All of standard input, at once. Undefined when it cannot be read. */
export function readInput(): string | undefined {
  const chunks: Buffer[] = [];
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 16);
      const size = patiently(() => readSync(0, chunk));
      if (size === 0) return new TextDecoder().decode(Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    return undefined;
  }
}

/** Prints a line without Node's streams, which are slow to load. Only they can write Unicode to a Windows console. */
export function say(stream: "stdout" | "stderr", line: string): void {
  if (process.platform === "win32") return void process[stream].write(`${line}\n`);
  const bytes = Buffer.from(`${line}\n`);
  try {
    for (let at = 0; at < bytes.length; ) at += patiently(() => writeSync(stream === "stdout" ? 1 : 2, bytes, at));
  } catch {
    // With nobody left to read it, the exit code must still be the gate's.
  }
}
