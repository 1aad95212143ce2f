import type { FoundByCode } from "../modes/mode.js";
import type { Finding } from "../protocol/types.js";
import { FOUND_BY_CODE, type Outcome } from "../store/blockers.js";
import type { ReviewIndex } from "../store/review-index.js";

/** Code's own blockers go to no ballot, since no argument makes them untrue. Only their removal or a waiver closes them. */

const originOf = ({ fingerprint }: FoundByCode) => FOUND_BY_CODE + fingerprint;

export function splitByWaiver(
  found: FoundByCode[],
  index: ReviewIndex,
): { openByCode: Finding[]; waivedByCode: Outcome[] } {
  const origins = new Set(found.map(originOf));
  const waivers = (origins.size > 0 ? index : []).flatMap((entry) =>
    entry.blockers.flatMap((one) => (one.state === "waived" && origins.has(one.origin) ? { ...one, entry } : [])),
  );
  const open = found.filter((one) => !waivers.some(({ origin }) => origin === originOf(one)));
  const openByCode = open.map(
    ({ fingerprint, ...wording }, at): Finding => ({
      ...wording,
      id: `F${at + 1}`,
      origin: FOUND_BY_CODE + fingerprint,
      severity: "critical",
      status: "upheld",
      quote: "",
      anchored: false,
      excerpt: [],
      chunks: [],
      raised_by: [],
      votes: [],
    }),
  );
  return { openByCode, waivedByCode: waivers };
}
