import { errnoOf, messageOf } from "../errors.js";
import { cancelled, SeatError } from "../models/faults.js";
import type { ReviewRecord } from "../store/record.js";

/** The fault that ends a run as `PROCESS_BLOCK`. Anything else is thrown on. */
export function faultOf(error: unknown): SeatError {
  if (error instanceof SeatError) return error;
  if (errnoOf(error) === "ABORT_ERR") return cancelled();
  if (!(error instanceof Error && "syscall" in error)) throw error;
  const fix = errnoOf(error) === "ENOSPC" ? "Free some disk space" : "Make the project's folder and its .git writable";
  // On a read-only disk, Node's recursive mkdir blames a missing folder.
  const cause = messageOf(error).replace(/^ENOENT: .*, mkdir /, "cannot create the folder ");
  return new SeatError("STORAGE_FAILED", `The review could not be stored (${cause}). ${fix}.`);
}

export function stoppedBy(error: unknown, record: ReviewRecord): ReviewRecord {
  const { code, message } = faultOf(error);
  return { ...record, verdict: "PROCESS_BLOCK", error: { code, message } };
}
