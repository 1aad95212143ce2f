import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { INDEX_LOCK, type Store } from "./folder.js";
import type { ReviewRecord } from "./record.js";
import {
  INDEX_FILE,
  type IndexEntry,
  isDecided,
  parseIndex,
  type ReviewIndex,
  type VerdictUse,
} from "./review-index.js";
import { panelDigest, readRecord, requireRecord, reviewIds, saveRecord } from "./reviews.js";

/** Keeps the index in step with the records. Whatever writes here needs `INDEX_LOCK`. */

const asStored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

function entriesOfRecord(record: ReviewRecord): IndexEntry[] {
  const { id, mode, aside, verdict, digest: subject, rejections, blockers } = record;
  const review = { id, mode, aside, verdict, partial: record.input === "partial", subject, rejections, blockers };
  return asStored(record.uses.map((use) => ({ ...review, panel: panelDigest(record.panel), ...use })));
}

function withRecords(index: ReviewIndex, records: ReviewRecord[]): ReviewIndex {
  const ids = new Set(records.map(({ id }) => id));
  const entries = [...index.filter(({ id }) => !ids.has(id)), ...records.flatMap(entriesOfRecord)];
  return entries.sort((a, b) => a.sequence - b.sequence);
}

/** A run asks for the index several times, and it is read again only when another run has written it. */
const lastRead = new WeakMap<Store, { stamp: string; index: ReviewIndex | undefined }>();

function stampOf(store: Store): string {
  const stats = statSync(store.pathOf(INDEX_FILE), { throwIfNoEntry: false });
  return [stats?.ino, stats?.mtimeMs, stats?.size].join();
}

function storedIndex(store: Store): ReviewIndex | undefined {
  const stamp = stampOf(store);
  if (lastRead.get(store)?.stamp !== stamp) {
    lastRead.set(store, { stamp, index: store.read(INDEX_FILE, { parse: parseIndex }) });
  }
  return lastRead.get(store)?.index;
}

/** The index, made again from the records if it is lost or damaged. */
export function indexOf(store: Store): ReviewIndex {
  const stored = storedIndex(store);
  if (!stored)
    return withRecords(
      [],
      reviewIds(store).map((id) => requireRecord(store, id)),
    );
  // A run that was killed between its record and the index is still unfinished in the index.
  const unfinished = stored
    .filter((entry) => !isDecided(entry))
    .flatMap((entry) => {
      const record = readRecord(store, entry.id);
      return record && !isDeepStrictEqual(entriesOfRecord(record), [entry]) ? record : [];
    });
  return unfinished.length > 0 ? withRecords(stored, unfinished) : stored;
}

/** The index as it would be with this record. */
export function indexWith(store: Store, record: ReviewRecord): ReviewIndex {
  return withRecords(indexOf(store), [record]);
}

function saveIndex(store: Store, index: ReviewIndex): void {
  store.write(INDEX_FILE, `${JSON.stringify({ format: 1, entries: index })}\n`);
  lastRead.set(store, { stamp: stampOf(store), index });
}

/** Writes the index again if it does not say what the records do. */
export async function mendIndex(store: Store): Promise<void> {
  const index = indexOf(store);
  if (index.length > 0 ? index === storedIndex(store) : !statSync(store.pathOf(INDEX_FILE), { throwIfNoEntry: false }))
    return;
  await store.lock(INDEX_LOCK, () => saveIndex(store, indexOf(store)));
}

/**
 * The record with `place` as its newest use, and the newest in the store. The use at which the panel gave its verdict
 * is always kept, since later votes are told from earlier ones by it.
 */
export function usedAt(store: Store, record: ReviewRecord, place: Omit<VerdictUse, "sequence">): ReviewRecord {
  const newest = indexOf(store).at(-1)?.sequence ?? 0;
  const isHere = ({ sequence, ...other }: VerdictUse) => isDeepStrictEqual(asStored(other), asStored(place));
  const last = record.uses.at(-1);
  if (last?.sequence === newest && isHere(last)) return record;
  const others = isDecided(record) ? record.uses.filter((use, at) => at === 0 || !isHere(use)) : [];
  return { ...record, uses: [...others, { ...place, sequence: newest + 1 }] };
}

export function saveAndIndex(store: Store, record: ReviewRecord): void {
  const index = indexOf(store);
  if (!isDeepStrictEqual(readRecord(store, record.id), asStored(record))) saveRecord(store, record);
  const isIndexed = isDeepStrictEqual(
    index.filter(({ id }) => id === record.id),
    entriesOfRecord(record),
  );
  if (!isIndexed || index !== storedIndex(store)) saveIndex(store, withRecords(index, [record]));
}
