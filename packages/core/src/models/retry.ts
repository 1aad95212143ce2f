import { setTimeout as sleep } from "node:timers/promises";
import { CHANGE_THE_SEAT, cancelled, PassingFault, SeatError } from "./faults.js";
import type { Call, TakeTurn } from "./model.js";
import { duration, MINUTE, type Timings } from "./timings.js";
import { watched } from "./watch.js";

const LONGEST_WAIT_MS = MINUTE;
const USUAL_RETRIES = 3;
/** Rate limits are counted by the minute, and a refused call costs nothing. By default the waits add up to two minutes. */
const RETRIES: Record<string, number> = { RATE_LIMIT: 8, OVERLOADED: 8 };

const FIXES: Record<string, string> = {
  RATE_LIMIT: `Run it again later, lower the provider's concurrency in the config, or ${CHANGE_THE_SEAT}`,
  TIMEOUT: "Run it again later, or raise the provider's timeout_seconds in the config.",
  UNREACHABLE: "Check base_url, that the server is running, and any HTTPS_PROXY.",
};

/** Waits until another attempt is due, or throws when there is to be none. */
async function awaitRetry(fault: unknown, retried: number, timings: Timings, call: Call): Promise<void> {
  if (!(fault instanceof PassingFault)) throw fault;
  const asked = fault.waitMs ?? 0;
  const fix = fault.fix ?? FIXES[fault.code] ?? `Run it again later, or ${CHANGE_THE_SEAT}`;
  const giveUp = (why: string) => new SeatError(fault.code, `${fault.message} ${why} ${fix}`);
  if (asked > LONGEST_WAIT_MS) throw giveUp(`It asks for a wait of ${duration(asked)}.`);
  if (retried >= (RETRIES[fault.code] ?? USUAL_RETRIES)) throw giveUp(`Tried ${retried + 1} times.`);
  // Jitter keeps three seats that failed together from coming back together.
  const backoff = fault.waitMs === 0 ? 0 : Math.min(timings.backoffMs * 2 ** retried, LONGEST_WAIT_MS);
  const wait = Math.max(asked, backoff * 0.75) + Math.random() * backoff * 0.5;
  call.onStatus?.(`${fault.code.toLowerCase().replace("_", " ")}, retry ${retried + 1} in ${duration(wait)}`);
  await sleep(wait, undefined, { signal: call.signal }).catch(() => {
    throw cancelled();
  });
}

/** Puts the timers around each attempt, and tries again after a fault that may pass. Every back end gets this. */
export function withRetries(attempt: TakeTurn, timings: Timings): TakeTurn {
  return async (request, caller) => {
    for (let retried = 0; ; retried++) {
      try {
        return await watched(caller, timings, (call) => attempt(request, call));
      } catch (fault) {
        await awaitRetry(fault, retried, timings, caller);
      }
    }
  };
}
