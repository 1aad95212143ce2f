import type { BlockerInTheWay } from "../store/blockers.js";
import type { BlockerOutcome, IndexEntry } from "../store/review-index.js";
import { plainLine } from "../system/plain.js";

/** How a refusal names blockers. */

const MOST_NAMED = 5;

function named({ id, title, paths, line }: BlockerOutcome, path = ""): string {
  const place = path && line && paths.includes(path) ? `${path}:${line}` : path;
  return `${id} ${plainLine(title, 100)}${place && ` (${plainLine(place, 100)})`}`;
}

/** "ended in REQUEST_CHANGES: F1 Title (file)". */
export function howItEnded({ verdict, blockers }: IndexEntry): string {
  const open = blockers.filter(
    ({ id, state }, at) => state === "open" && blockers.findIndex((one) => one.id === id) === at,
  );
  const names = open.slice(0, MOST_NAMED).map((one) => named(one, one.paths.length === 1 ? one.paths[0] : ""));
  const more = open.length > MOST_NAMED ? `; and ${open.length - MOST_NAMED} more` : "";
  return `ended in ${verdict}${names.length > 0 ? `: ${names.join("; ")}${more}` : ""}`;
}

/** "review ID rejected: F1 Title (file)". */
export function whoRejected({ outcome, path }: BlockerInTheWay): string {
  return `review ${outcome.entry.id} rejected: ${named(outcome, path)}`;
}
