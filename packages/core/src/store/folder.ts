import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DelphiInputError, messageOf } from "../errors.js";
import { writeAtomic } from "../system/atomic.js";
import { git } from "../system/git.js";
import { withLock } from "../system/lock.js";
import { repositoryOf } from "../system/repository.js";
import { REVIEWS_FOLDER } from "./docket.js";

const UNTRACK = "Take it out of git: git rm -r --cached .xp-gate";

/** The one lock under which the docket, the evidence and finished records change. */
export const DOCKET_LOCK = "docket";

/** A trial has records of its own, which no gate and no real review looks at. */
export const TRIALS_FOLDER = ".xp-gate/trials";

/** `.xp-gate/reviews/`. Names are relative to it. */
export interface RecordFolder {
  /** The work tree that the records were opened from. */
  root: string;
  pathOf(name: string): string;
  /** Undefined for a file that is missing, damaged, of a later format, or tracked by git. */
  read<T>(name: string, schema: { parse(value: unknown): T }): T | undefined;
  write(name: string, content: string): void;
  lock<T>(name: string, work: () => T | Promise<T>, waiting?: Parameters<typeof withLock>[3]): Promise<T>;
  warnings: string[];
}

/** In lower case, because the file system may not tell cases apart. */
function trackedFiles(root: string): Set<string> {
  if (!existsSync(join(root, ".xp-gate")) || !existsSync(join(root, ".git"))) return new Set();
  try {
    return new Set(git(root, ["ls-files", "-z", "--", ":(icase).xp-gate"]).toLowerCase().split("\0"));
  } catch (error) {
    if (/not a git repository/.test(messageOf(error))) return new Set();
    throw error;
  }
}

/** The repository's records, which all its work trees share. */
export function openRecords(root: string, place = REVIEWS_FOLDER): RecordFolder {
  return folderAt(root, repositoryOf(root).home, place);
}

/** Opens the folder without creating it. What git tracks there came with the clone, and is never trusted. */
export function folderAt(root: string, home: string, place: string): RecordFolder {
  const tracked = trackedFiles(home);
  const isTracked = (name: string) =>
    `${place}/${name}`
      .toLowerCase()
      .split("/")
      .some((_, at, segments) => tracked.has(segments.slice(0, at + 1).join("/")));
  if (isTracked("answers") || isTracked("locks")) {
    throw new DelphiInputError(`${place} leads through a link or submodule that git tracks. ${UNTRACK}`);
  }
  const pathOf = (name: string) => join(home, place, name);
  const create = () => existsSync(pathOf(".gitignore")) || writeAtomic(pathOf(".gitignore"), "*\n");
  const hasTracked = [...tracked].some((path) => path.startsWith(`${place}/`) && path.endsWith(".json"));
  return {
    root,
    pathOf,
    read(name, schema) {
      try {
        return isTracked(name) ? undefined : schema.parse(JSON.parse(readFileSync(pathOf(name), "utf8")));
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
    warnings: hasTracked ? [`Git tracks records in ${place}, so they were not trusted. ${UNTRACK}`] : [],
  };
}
