import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { DelphiInputError } from "../errors.js";
import { digestOf } from "../system/hash.js";
import { projectPath } from "../system/project.js";
import { modelKey } from "../terms.js";
import { openStore, type Store, TRIALS_FOLDER } from "./folder.js";
import { REVIEW_ID, UnreadableStore } from "./paths.js";
import { ReviewRecord } from "./record.js";

/** A folder for each review, with its record and its report. */

export function newReviewId(startedAt: string): string {
  return `${startedAt.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${randomBytes(3).toString("hex")}`;
}

/** Where the report is in a plain checkout. */
export function reportPath({ id, trial }: ReviewRecord): string {
  return `.git/xp-gate/${trial ? `${TRIALS_FOLDER}/` : ""}${id}/report.md`;
}

/** Where the report is from this work tree, which may be a linked one or outside git. */
export function reportPathFrom(root: string, { id, trial }: ReviewRecord): string {
  return projectPath(root, openStore(root, trial).pathOf(`${id}/report.md`));
}

export function panelDigest(panel: ReviewRecord["panel"]): string {
  return digestOf(...panel.flatMap(({ endpoint, model }) => [endpoint, modelKey(model)]));
}

export function readRecord(store: Store, id: string): ReviewRecord | undefined {
  const record = REVIEW_ID.test(id) ? store.read(`${id}/record.json`, ReviewRecord) : undefined;
  return record?.id === id ? record : undefined;
}

/** For a record that may hold an open blocker, which must not be passed over. */
export function requireRecord(store: Store, id: string): ReviewRecord {
  const record = readRecord(store, id);
  if (record) return record;
  const folder = projectPath(store.root, store.pathOf(id));
  throw new UnreadableStore(
    `${folder}/record.json is damaged, missing or from a later xp-gate, so its blockers are unknown. Restore it, or upgrade. To forget that review and its blockers, a person deletes ${folder} and the index.json beside it.`,
  );
}

/** A kill can leave a folder whose first record was never written. It holds no review. */
export function reviewIds(store: Store): string[] {
  const names = existsSync(store.pathOf("")) ? readdirSync(store.pathOf("")) : [];
  const isWritten = (id: string) =>
    ["record.json", "report.md"].some((name) => existsSync(store.pathOf(`${id}/${name}`)));
  return names.filter((name) => REVIEW_ID.test(name) && isWritten(name));
}

export function saveRecord(store: Store, record: ReviewRecord): void {
  store.write(`${record.id}/record.json`, `${JSON.stringify(record, null, 2)}\n`);
}

/** The reviews on record, the newest first. */
export function listReviews(root: string): ReviewRecord[] {
  const store = openStore(root);
  const records = reviewIds(store).flatMap((id) => readRecord(store, id) ?? []);
  return records.sort((a, b) => (a.started_at < b.started_at ? 1 : -1));
}

/** The review with this id, or the only one whose id starts or ends so. */
export function findReview(root: string, id: string): ReviewRecord {
  const store = openStore(root);
  const wanted = id.trim().toLowerCase();
  const [match, ...more] = reviewIds(store).filter((known) => known.startsWith(wanted) || known.endsWith(wanted));
  if (!match || !wanted || more.length > 0) {
    const fault = match && wanted ? `"${id}" fits ${more.length + 1} reviews` : `There is no review "${id}" in ${root}`;
    throw new DelphiInputError(`${fault}. \`xp-gate report\` lists their ids.`);
  }
  return requireRecord(store, match);
}
