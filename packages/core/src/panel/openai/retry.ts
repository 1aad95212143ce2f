import { setTimeout as sleep } from "node:timers/promises";
import { type Call, SeatError } from "../expert.js";
import { PassingFault } from "./faults.js";
import { duration, MINUTE, type Timings } from "./timings.js";
import { cancelled } from "./watch.js";

const LONGEST_ASKED_WAIT_MS = MINUTE;
const USUAL = { retries: 3, backoffs: 1 };
/** Rate limits are counted by the minute, and a refused call costs nothing. */
const THROTTLED = { retries: 5, backoffs: 2 };

const FIXES: Record<string, string> = {
  RATE_LIMIT: "Wait and run it again, or lower the provider's concurrency in the config.",
  TIMEOUT: "Run it again later, or raise the provider's timeout_seconds in the config.",
  UNREACHABLE: "Check base_url, that the server is running, and any HTTPS_PROXY.",
};

/** Waits until another attempt is due, or throws when there is to be none. */
export async function awaitRetry(fault: SeatError, retried: number, timings: Timings, call: Call): Promise<void> {
  if (!(fault instanceof PassingFault)) throw fault;
  const asked = fault.waitMs ?? 0;
  const fix = FIXES[fault.code] ?? "Run it again later, or seat another model.";
  const giveUp = (why: string) => new SeatError(fault.code, `${fault.message} ${why} ${fix}`);
  if (asked > LONGEST_ASKED_WAIT_MS) throw giveUp(`It asks for a wait of ${duration(asked)}.`);
  const { retries, backoffs } = fault.code === "RATE_LIMIT" ? THROTTLED : USUAL;
  if (retried >= retries) throw giveUp(`Tried ${retried + 1} times.`);
  // Jitter keeps three seats that failed together from coming back together.
  const backoff = fault.waitMs === 0 ? 0 : backoffs * timings.backoffMs * 2 ** retried;
  const wait = Math.max(asked, backoff * 0.75) + Math.random() * backoff * 0.5;
  call.onStatus?.(`${fault.code.toLowerCase().replace("_", " ")}, retry ${retried + 1} in ${duration(wait)}`);
  await sleep(wait, undefined, { signal: call.signal }).catch(() => {
    throw cancelled();
  });
}
