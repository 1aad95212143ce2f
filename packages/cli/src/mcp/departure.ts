import type { Departure } from "@xp-gate/host";

/** No host is known to give up on a call sooner than after 30 s. */
const EARLIEST_TIME_OUT_MS = 25_000;

/**
 * MCP sends one notification both for a user's cancel and for a host's time-out, with a reason in free text. Where
 * neither the reason nor the time tells which it was, draining suits both: nothing paid for is lost, and nothing more
 * is spent until the host calls again.
 */
export function departureOf(reason: unknown, waitedMs: number): Departure {
  const words = typeof reason === "string" ? reason : "";
  if (/time[ds]?[ _-]?out|deadline|-32001|超时/i.test(words)) return "continue";
  return /user|interrupt|用户/i.test(words) || waitedMs < EARLIEST_TIME_OUT_MS ? "stop" : "drain";
}
