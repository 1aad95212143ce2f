import { SeatError } from "../expert.js";
import { PassingFault } from "./faults.js";

export interface Timings {
  retries: number;
  /** The wait before the first retry. It doubles with each. */
  backoffMs: number;
  /** The longest `Retry-After` that is waited for. */
  longestWaitMs: number;
  connectMs: number;
  /** Silence before the first token: a queue, a model being loaded, hidden reasoning. */
  firstTokenMs: number;
  /** Silence after it. */
  stallMs: number;
  /** One whole attempt, however lively. */
  attemptMs: number;
}

const MINUTE = 60_000;

export const TIMINGS: Timings = {
  retries: 3,
  backoffMs: 500,
  longestWaitMs: MINUTE,
  connectMs: 15_000,
  firstTokenMs: 10 * MINUTE,
  stallMs: 3 * MINUTE,
  attemptMs: 45 * MINUTE,
};

const LARGEST_REPLY = 10 * 1024 * 1024;
/** A stream wraps each token in an event of its own. Without this allowance, long reasoning would count as too large. */
const EVENT_BYTES = 400;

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

export function duration(ms: number): string {
  return ms >= 2 * MINUTE ? `${Math.round(ms / MINUTE)} min` : `${Math.round(ms / 100) / 10} s`;
}

export function cancelled(): SeatError {
  return new SeatError("CANCELLED", "The call was cancelled.");
}

export function startWatch(caller: AbortSignal, timings: Timings, mostEvents = 0): Watch {
  const controller = new AbortController();
  const cancel = () => controller.abort(cancelled());
  if (caller.aborted) cancel();
  caller.addEventListener("abort", cancel);

  const stall = (ms: number) =>
    setTimeout(
      () => controller.abort(new PassingFault("TIMEOUT", `The endpoint sent nothing for ${duration(ms)}.`)),
      ms,
    );
  let silence = stall(timings.firstTokenMs);
  const endless = `The reply had no end after ${duration(timings.attemptMs)} and was cut off. Try another model.`;
  let deadline = setTimeout(() => controller.abort(new SeatError("ENDLESS_REPLY", endless)), timings.attemptMs);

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
      textBytes += bytes;
      checkSize();
    },
    finished() {
      clearTimeout(deadline);
      deadline = stall(Math.min(timings.stallMs, 5_000));
    },
    end() {
      clearTimeout(silence);
      clearTimeout(deadline);
      caller.removeEventListener("abort", cancel);
      controller.abort();
    },
  };
}
