import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { DelphiInputError } from "../errors.js";
import { packMarks, sampleOf, unpackMarks } from "../subject/marks.js";
import { digestOf } from "../system/hash.js";
import { modelKey } from "../terms.js";
import { Docket, type DocketEntry, REVIEWS_FOLDER, type Ruling } from "./docket.js";
import { openRecords, type RecordFolder, TRIALS_FOLDER } from "./folder.js";
import { withRulings } from "./format-1.js";
import { ReviewRecord } from "./record.js";

const ID = /^\d{8}-\d{6}-[0-9a-f]{6}$/;

export function newReviewId(startedAt: string): string {
  return `${startedAt.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${randomBytes(3).toString("hex")}`;
}

export function reportPath({ id, trial }: ReviewRecord): string {
  return `${trial ? TRIALS_FOLDER : REVIEWS_FOLDER}/${id}/report.md`;
}

export function panelDigest(panel: ReviewRecord["panel"]): string {
  return digestOf(...panel.flatMap(({ endpoint, model }) => [endpoint, modelKey(model)]));
}

export function readRecord(folder: RecordFolder, id: string): ReviewRecord | undefined {
  const record = ID.test(id) ? folder.read(`${id}/record.json`, ReviewRecord) : undefined;
  return record?.id === id ? record : undefined;
}

function idsIn(folder: RecordFolder): string[] {
  return existsSync(folder.pathOf("")) ? readdirSync(folder.pathOf("")).filter((name) => ID.test(name)) : [];
}

function allRecords(folder: RecordFolder): ReviewRecord[] {
  const records = idsIn(folder).flatMap((id) => readRecord(folder, id) ?? []);
  return records.sort((a, b) => (a.started_at < b.started_at ? -1 : 1));
}

export function entryOf(record: ReviewRecord): DocketEntry {
  const sample = record.marks && packMarks(sampleOf(record.marks.flatMap(({ own }) => unpackMarks(own))));
  return {
    id: record.id,
    mode: record.mode,
    verdict: record.verdict,
    partial: record.input === "partial",
    files: record.mode === "design" ? record.files.map(({ path }) => path) : [],
    branch: record.branch,
    subject: record.digest,
    panel: panelDigest(record.panel),
    timestamp: record.started_at,
    tree: record.tree,
    head: record.head ?? undefined,
    aside: record.aside,
    sample,
    rulings: record.rulings ?? (record.marks && []),
  };
}

/** A run asks for the docket several times, and it is read again only when another run has written it. */
const dockets = new WeakMap<RecordFolder, { stamp: string; entries: DocketEntry[]; isAsStored: boolean }>();

function stampOf(folder: RecordFolder): string {
  const stats = statSync(folder.pathOf("docket.json"), { throwIfNoEntry: false });
  return [stats?.ino, stats?.mtimeMs, stats?.size].join();
}

/** The docket is only an index, so one that is lost or cannot be trusted is made again from the records. */
export function docketOf(folder: RecordFolder): DocketEntry[] {
  const [stamp, known] = [stampOf(folder), dockets.get(folder)];
  if (known?.stamp === stamp) return known.entries;
  const stored = folder.read("docket.json", Docket)?.entries;
  const isAsStored = stored?.every(({ rulings }) => rulings) ?? false;
  const entries = withRulings(stored ?? allRecords(folder).map(entryOf), (id) => readRecord(folder, id));
  dockets.set(folder, { stamp, entries, isAsStored });
  return entries;
}

export function saveDocket(folder: RecordFolder, entries: DocketEntry[]): void {
  folder.write("docket.json", `${JSON.stringify({ format: 1, entries })}\n`);
  dockets.set(folder, { stamp: stampOf(folder), entries, isAsStored: true });
}

export function saveRecord(folder: RecordFolder, record: ReviewRecord): void {
  folder.write(`${record.id}/record.json`, `${JSON.stringify(record, null, 2)}\n`);
}

/** Makes a review the newest. One that is reused in another place keeps its earlier line too, and the rulings move on. */
export function enterOnDocket(folder: RecordFolder, record: ReviewRecord): void {
  const entry = entryOf(record);
  const docket = docketOf(folder);
  if (dockets.get(folder)?.isAsStored && JSON.stringify(docket.at(-1)) === JSON.stringify(entry)) return;
  const placeOf = ({ branch, files, tree, head }: DocketEntry) => JSON.stringify([branch, files, tree, head]);
  const others = docket.flatMap((earlier) => {
    if (earlier.id !== entry.id) return earlier;
    return earlier.verdict === "PROCESS_BLOCK" || placeOf(earlier) === placeOf(entry)
      ? []
      : { ...earlier, rulings: [] };
  });
  saveDocket(folder, [...others, entry]);
}

/** From the docket, which also has those of a record of format 1. */
export function rulingsOfReview(folder: RecordFolder, id: string): Ruling[] {
  return docketOf(folder)
    .filter((entry) => entry.id === id)
    .flatMap(({ rulings = [] }) => rulings);
}

/** Changes a review's rulings, and leaves it where it is in the order. */
export function amendOnDocket(folder: RecordFolder, { id, rulings }: ReviewRecord): void {
  const docket = docketOf(folder);
  const newest = docket.findLast((entry) => entry.id === id);
  const amended = docket.map((entry) =>
    entry.id === id ? { ...entry, rulings: entry === newest ? rulings : [] } : entry,
  );
  saveDocket(folder, amended);
}

/** The reviews on record, the newest first. */
export function listReviews(root: string): ReviewRecord[] {
  return allRecords(openRecords(root)).reverse();
}

/** The review with this id, or the only one whose id starts or ends so. */
export function findReview(root: string, id: string): ReviewRecord {
  const folder = openRecords(root);
  const wanted = id.trim().toLowerCase();
  const [match, ...more] = idsIn(folder).filter((known) => known.startsWith(wanted) || known.endsWith(wanted));
  if (!match || !wanted || more.length > 0) {
    const fault = match && wanted ? `"${id}" fits ${more.length + 1} reviews` : `There is no review "${id}" in ${root}`;
    throw new DelphiInputError(`${fault}. \`xp-gate report\` lists their ids.`);
  }
  const record = readRecord(folder, match);
  if (record) return record;
  throw new DelphiInputError(
    `${REVIEWS_FOLDER}/${match}/record.json cannot be used: it is damaged, tracked by git, or from a later xp-gate. Review the subject again, or upgrade.`,
  );
}
