import type { Finding } from "../protocol/types.js";
import type { Start } from "../store/history.js";
import type { Run } from "./run.js";

/**
 * On unchanged text an answer buys one ballot for a blocker, whether it comes as `--addressed` or as other context.
 * `answered` are the origins of those that have now had it. `kept` are those that get none, and keep their last votes.
 */
export function ballotsBought(
  { key }: Run,
  start: Start,
  findings: Finding[],
): { answered?: string[]; kept: Finding[] } {
  const { earlier, isUnchanged, addressed } = start;
  if (!earlier || !isUnchanged) return { kept: [] };
  const spent = earlier.answered ?? [];
  if (!addressed && earlier.context_digest === key.context) return { answered: spent, kept: [] };
  const unchanged = findings.filter(({ text_unchanged }) => text_unchanged);
  const isBought = ({ origin = "" }: Finding) => !spent.includes(origin) && (key.addressedTo?.includes(origin) ?? true);
  return {
    answered: [...spent, ...unchanged.filter(isBought).flatMap(({ origin }) => origin ?? [])],
    kept: unchanged.filter((finding) => !isBought(finding)),
  };
}
