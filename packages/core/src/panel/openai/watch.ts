import { setMaxListeners } from "node:events";
import { SeatError } from "../expert.js";
import { PassingFault } from "./faults.js";
import { duration, type Timings } from "./timings.js";

const LARGEST_REPLY = 10 * 1024 * 1024;
/** A stream wraps each token in an event of its own. Without this allowance, long reasoning would count as too large. */
const EVENT_BYTES = 400;
const USAGE_WAIT_MS = 5_000;

/** The clocks and the byte count of one attempt. */
export interface Watch {
  timings: Timings;
  /** Its reason is the error to throw. */
  signal: AbortSignal;
  over(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  /** Notes an event that brought this much text. */
  wrote(bytes: number): void;
  /** The answer is whole, so only its usage is worth a short wait. */
  finished(): void;
  /** Stops the clocks and closes the connection. */
  end(): void;
}

export function cancelled(): SeatError {
  return new SeatError("CANCELLED", "The call was cancelled.");
}

export function startWatch(caller: AbortSignal, timings: Timings, mostEvents = 0): Watch {
  const controller = new AbortController();
  const cancel = () => controller.abort(cancelled());
  if (caller.aborted) cancel();
  // All the calls of a review share one signal, and Node warns of a leak from the eleventh.
  setMaxListeners(0, caller);
  caller.addEventListener("abort", cancel);

  const abortIn = (ms: number, reason: SeatError) => setTimeout(() => controller.abort(reason), ms);
  const stall = (ms: number) =>
    abortIn(ms, new PassingFault("TIMEOUT", `The endpoint sent nothing for ${duration(ms)}.`));
  const endless = (ms: number, how: string) =>
    abortIn(ms, new SeatError("ENDLESS_REPLY", `The reply ${how} ${duration(ms)} and was cut off. Try another model.`));
  let silence = stall(timings.firstTokenMs);
  let idle = endless(timings.idleMs, "brought no text for");
  const deadline = endless(timings.attemptMs, "had no end after");

  let events = 0;
  let textBytes = 0;
  let wireBytes = 0;
  const checkSize = () => {
    if (textBytes <= LARGEST_REPLY && wireBytes <= LARGEST_REPLY + EVENT_BYTES * Math.min(events, mostEvents)) return;
    throw new SeatError("REPLY_TOO_LARGE", "The reply passed 10 MB and was cut off. Try another model or endpoint.");
  };

  return {
    timings,
    signal: controller.signal,
    async *over(body) {
      for await (const chunk of body) {
        silence.refresh();
        wireBytes += chunk.length;
        checkSize();
        yield chunk;
      }
    },
    wrote(bytes) {
      if (events++ === 0) {
        clearTimeout(silence);
        silence = stall(timings.stallMs);
      }
      idle.refresh();
      textBytes += bytes;
      checkSize();
    },
    finished() {
      clearTimeout(idle);
      idle = stall(Math.min(timings.stallMs, USAGE_WAIT_MS));
    },
    end() {
      for (const timer of [silence, idle, deadline]) clearTimeout(timer);
      caller.removeEventListener("abort", cancel);
      controller.abort();
    },
  };
}
