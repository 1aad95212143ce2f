import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomic } from "../system/atomic.js";
import { withLock } from "../system/lock.js";
import { storePath } from "./paths.js";

/** The one lock under which the index, the evidence and finished records change. */
export const INDEX_LOCK = "index";

/** A trial has a store of its own inside the real one. No gate and no real review looks at it. */
export const TRIALS_FOLDER = "trials";

/** The store's folder. Names are relative to it. */
export interface Store {
  /** The work tree that it was opened from. */
  root: string;
  pathOf(name: string): string;
  /** Undefined for a file that is missing, damaged, or of a later format. */
  read<T>(name: string, schema: { parse(value: unknown): T }): T | undefined;
  write(name: string, content: string): void;
  lock<T>(name: string, work: () => T | Promise<T>, waiting?: Parameters<typeof withLock>[3]): Promise<T>;
}

/** Opens the store without creating it. */
export function openStore(root: string, isTrial = false): Store {
  const folder = storePath(root, isTrial ? TRIALS_FOLDER : "");
  const pathOf = (name: string) => join(folder, name);
  // A project that is not in git may be put there later.
  const ignoreFile = storePath(root, ".gitignore");
  const create = () => existsSync(ignoreFile) || writeAtomic(ignoreFile, "*\n");
  return {
    root,
    pathOf,
    read(name, schema) {
      try {
        return schema.parse(JSON.parse(readFileSync(pathOf(name), "utf8")));
      } catch {
        return undefined;
      }
    },
    write(name, content) {
      create();
      writeAtomic(pathOf(name), content);
    },
    lock(name, work, waiting) {
      create();
      return withLock(pathOf("locks"), name, work, waiting);
    },
  };
}
