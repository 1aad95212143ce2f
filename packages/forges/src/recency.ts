import type { ReviewRecord } from "@xp-gate/core";

const lastUse = ({ uses }: ReviewRecord) => uses.at(-1)?.sequence ?? 0;

/** The review whose verdict was last given or reused comes first, however long ago it started. */
export function byLastUse(reviews: ReviewRecord[]): ReviewRecord[] {
  return [...reviews].sort((a, b) => lastUse(b) - lastUse(a));
}
