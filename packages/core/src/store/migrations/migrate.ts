import { cpSync, existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { INDEX_LOCK, openStore, type Store } from "../folder.js";
import { indexOf, mendIndex } from "../indexing.js";
import { REVIEW_ID, storePath } from "../paths.js";
import { INDEX_FILE } from "../review-index.js";
import { saveRecord } from "../reviews.js";
import { type OlderFolder, olderFolders } from "./pending.js";
import { upgradeRecords } from "./records.js";

function jsonAt(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** The older folder goes last, so a kill at any step loses nothing, and the next run does it all again. */
async function moveIn(store: Store, { path, tree }: OlderFolder): Promise<void> {
  const isInPlace = path === storePath(store.root);
  const ids = readdirSync(path).filter((name) => REVIEW_ID.test(name));
  const stored = ids.map((id) => jsonAt(join(path, id, "record.json")));
  const sequence = isInPlace ? 0 : (indexOf(store).at(-1)?.sequence ?? 0);
  const records = await upgradeRecords(store.root, stored, jsonAt(join(path, "docket.json")), { sequence, tree });
  // What a later run has written to the store is newer than any copy here, such as one from a CI cache.
  for (const record of records) {
    if (isInPlace || !existsSync(store.pathOf(`${record.id}/record.json`))) saveRecord(store, record);
  }
  // A record that cannot be read is moved as it is, and then shuts the gates. Pruning goes by the time of a turn.
  const isKept = (file: string) => !/[\\/](?:docket\.json|index\.json|locks)$/.test(file);
  if (!isInPlace)
    cpSync(path, store.pathOf(""), { recursive: true, force: false, preserveTimestamps: true, filter: isKept });
  rmSync(store.pathOf(INDEX_FILE), { force: true });
  rmSync(isInPlace ? join(path, "docket.json") : path, { recursive: true, force: true });
  // A trial's records are of no use to a later review.
  rmSync(join(dirname(path), "trials"), { recursive: true, force: true });
  if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
}

/** Moves the records of an earlier version into the store, once, and mends the index. It does nothing to a sound store. */
export async function prepareStore(root: string): Promise<void> {
  const store = openStore(root);
  if (olderFolders(root).length > 0) {
    await store.lock(INDEX_LOCK, async () => {
      for (const folder of olderFolders(root)) await moveIn(store, folder);
    });
  }
  await mendIndex(store);
}
