import { existsSync, readdirSync, statSync } from "node:fs";
import { TIME_LIMIT_MINUTES } from "../terms.js";
import { INDEX_LOCK, openStore, type Store } from "./folder.js";
import { REVIEW_ID } from "./paths.js";
import type { ReviewRecord } from "./record.js";
import { isDecided } from "./review-index.js";
import { readRecord } from "./reviews.js";
import { turnsIn } from "./turns.js";

/**
 * A stored turn does not name its review, in any format. What ties the two is time: a turn is written while its review
 * runs, after the record's first save.
 */

export interface Pruned {
  removed: number;
  bytes: number;
  /** Turns that are not old enough. */
  recent: number;
  /** Old turns that an unfinished review may still need. */
  unfinished: number;
}

/** The time in which a review can have written turns. Without `record` it cannot be read, and counts as unfinished. */
interface Span {
  from: number;
  to: number;
  record?: ReviewRecord;
}

/** Some file systems round a file's time by this much. */
const ROUNDING_MS = 2000;
const RUN_MS = TIME_LIMIT_MINUTES * 60_000;

const isFinished = ({ record }: Span) => record !== undefined && isDecided(record);

function spanOf(folder: Store, id: string): Span {
  const record = readRecord(folder, id);
  const began = Date.parse(record?.started_at ?? id.replace(REVIEW_ID, "$1-$2-$3T$4:$5:$6Z"));
  const saved = statSync(folder.pathOf(`${id}/record.json`), { throwIfNoEntry: false })?.mtimeMs ?? began;
  // A run that is under way, or was killed, has written turns since its last save, for as long as a run may last.
  const hasEnded = record && (isDecided(record) || record.error);
  const afterwards = hasEnded ? 0 : RUN_MS;
  return { from: began - ROUNDING_MS, to: Math.max(began, saved) + afterwards + ROUNDING_MS, record };
}

/** A review does not pay again for what an earlier one was told about the same text, so it needs that one's turns too. */
function mayDrawOn(unfinished: Span, earlier: Span): boolean {
  const [one, other] = [unfinished.record, earlier.record];
  if (earlier.from > unfinished.to) return false;
  if (!one || !other) return true;
  const chunks = new Set(one.chunks);
  return one.digest === other.digest || other.chunks.some((chunk) => chunks.has(chunk));
}

/** Tells from the time of a turn whether only finished reviews can have a use for it. */
function spentTurns(folder: Store): (written: number) => boolean {
  const spans = readdirSync(folder.pathOf("")).flatMap((name) => (REVIEW_ID.test(name) ? spanOf(folder, name) : []));
  const unfinished = spans.filter((span) => !isFinished(span));
  if (unfinished.length === 0) return () => true;
  const needed = spans.filter((span) => !isFinished(span) || unfinished.some((other) => mayDrawOn(other, span)));
  const isIn = (some: Span[], time: number) => some.some(({ from, to }) => from <= time && time <= to);
  // A copy gives records and turns its own time. A turn that is later than any review lasted could be anyone's.
  const runs = spans.map(({ from, to, record }) => ({
    from,
    to: Math.min(to, from + (record?.duration_ms ?? 0) + RUN_MS),
  }));
  return (written) => isIn(runs, written) && !isIn(needed, written);
}

function pruneIn(folder: Store, before: number, dryRun: boolean, pruned: Pruned): void {
  const isSpent = spentTurns(folder);
  const store = turnsIn(folder);
  for (const name of readdirSync(folder.pathOf("answers"))) {
    const key = name.replace(/\.json$/, "");
    const file = statSync(folder.pathOf(`answers/${name}`), { throwIfNoEntry: false });
    // A file that this version cannot read as a turn is left alone.
    if (!file || key === name || !store.read(key)) continue;
    if (file.mtimeMs >= before) pruned.recent++;
    else if (!isSpent(file.mtimeMs)) pruned.unfinished++;
    else {
      if (!dryRun) store.forget(key);
      pruned.removed++;
      pruned.bytes += file.size;
    }
  }
}

/** Removes the stored turns of finished reviews that were written before a time. Records and evidence stay. */
export async function pruneTurns(root: string, before: number, dryRun = false): Promise<Pruned> {
  const pruned = { removed: 0, bytes: 0, recent: 0, unfinished: 0 };
  for (const folder of [openStore(root), openStore(root, true)]) {
    if (!existsSync(folder.pathOf("answers"))) continue;
    const prune = () => pruneIn(folder, before, dryRun, pruned);
    // A review goes on record under this lock before it reads a turn, so none can start unseen.
    await (dryRun ? prune() : folder.lock(INDEX_LOCK, prune));
  }
  return pruned;
}
