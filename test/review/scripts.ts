import { blocker, refuse, vote } from "../support/provider.js";

export const PLAIN_TEXT = blocker("Passwords can be read from a backup", "Passwords are stored in plain text.");

/** The technical seat raises one blocker in Round 1, and on every ballot each seat takes `stanceOf(call)`. */
export function raisesThen(stanceOf, finding = PLAIN_TEXT) {
  return (call) => {
    if (call.round === 1) return call.role === "technical" ? refuse([finding]) : undefined;
    return call.round > 1 ? vote(call, stanceOf(call)) : undefined;
  };
}

export const split = raisesThen(({ role }) => (role === "technical" ? "agree" : "disagree"));

/** How many calls of each step came since this was last asked. */
export function steps(provider) {
  const counts = {};
  for (const { step } of provider.calls.slice(provider.counted ?? 0)) counts[step] = (counts[step] ?? 0) + 1;
  provider.counted = provider.calls.length;
  return counts;
}
