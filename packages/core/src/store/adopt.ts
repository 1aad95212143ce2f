import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { linkedTrees, repositoryOf } from "../system/repository.js";
import { REVIEWS_FOLDER } from "./docket.js";
import { DOCKET_LOCK, folderAt, type RecordFolder } from "./folder.js";
import { docketOf, saveDocket } from "./reviews.js";

/** Version 0.1 kept a linked work tree's records in that tree. This moves them to the repository's. */
export async function adoptRecords(folder: RecordFolder): Promise<void> {
  const repository = repositoryOf(folder.root);
  for (const [tree, root] of [[repository.tree, folder.root] as const, ...linkedTrees(repository)]) {
    if (root === repository.home || !existsSync(join(root, REVIEWS_FOLDER, "docket.json"))) continue;
    const own = folderAt(root, root, REVIEWS_FOLDER);
    // What git tracks came with a clone, and moving it would make it trusted.
    if (own.warnings.length > 0) continue;
    await folder.lock(DOCKET_LOCK, () => {
      if (!existsSync(own.pathOf("docket.json"))) return;
      const present = docketOf(folder);
      const entries = docketOf(own).flatMap((entry) => (present.some(({ id }) => id === entry.id) ? [] : entry));
      // Pruning tells by a turn's time whose it is.
      cpSync(own.pathOf(""), folder.pathOf(""), { recursive: true, force: false, preserveTimestamps: true });
      saveDocket(folder, [...entries.map((entry) => ({ ...entry, tree })), ...present]);
      rmSync(own.pathOf(""), { recursive: true, force: true });
    });
  }
}
