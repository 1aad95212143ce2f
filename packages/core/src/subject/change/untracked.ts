import { lstatSync } from "node:fs";
import { join } from "node:path";
import { counted, grouped, shortList } from "../../system/numbers.js";
import { maskName } from "../file-name.js";
import { isOwnFile } from "../own-files.js";
import { isPrivateFile } from "../private-files.js";
import { printable } from "./changed-file.js";
import { ALWAYS_SENT } from "./generated.js";
import { foldersOf } from "./globs.js";
import { isLockfile } from "./lockfiles.js";

/** Tables, dumps and logs, which often hold people's data and lie in a project by chance. */
const DATA_NAME =
  /\.(?:[ctp]sv|tab|jsonl|ndjson|xls[xm]?|ods|parquet|sql|dump|dmp|bak|db|sqlite3?|rdb|ldif|log|out|har|mbox|eml)(?:[.-][\d.-]+)?$|(?:^|[/_.-])(?:dump|backup|export|log)s?(?:[_.-][^/]*)?\.(?:json|xml|txt)$/i;
const MIGRATION = /(?:^|\/)(?:migrations|db\/migrat(?:e|ion))\/.*\.sql$/i;
/** Formats that hold settings as well as records. Size tells the two apart. */
const DATA_FORMAT = /\.(?:\w*json[5c]?|xml|ya?ml|toml|txt)$/i;

const sizeOf = (root: string, path: string) => lstatSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0;

function isData(root: string, path: string): boolean {
  if (MIGRATION.test(path) || isLockfile(path)) return false;
  return DATA_NAME.test(path) || (DATA_FORMAT.test(path) && sizeOf(root, path) >= ALWAYS_SENT);
}

/** More than anyone writes between two commits. A build folder that nobody ignored can be any size. */
const MOST_FILES = 1000;
const MOST_BYTES = 8 << 20;

/** A file in a tracked folder, or a whole untracked folder. */
interface Group {
  name: string;
  paths: string[];
  bytes: number;
}

function groupsOf(root: string, paths: string[], folders: Set<string>): Group[] {
  const groups = new Map<string, Group>();
  for (const path of paths) {
    const folder = foldersOf(path).find((one) => folders.has(`${one}/`));
    const name = folder ? `${folder}/` : path;
    const group = groups.get(name) ?? { name, paths: [], bytes: 0 };
    groups.set(name, group);
    group.paths.push(path);
    group.bytes += sizeOf(root, path);
  }
  return [...groups.values()];
}

/** How much of the limits a group takes up. */
const shareOf = ({ paths, bytes }: Group) => Math.max(paths.length / MOST_FILES, bytes / MOST_BYTES);

function notRead(names: string[], reason: string): string[] {
  const list = shortList(names.map(maskName).map(printable), 20);
  return names.length > 0 ? [`Untracked, and not reviewed: ${list}. ${reason}`] : [];
}

/**
 * The untracked files that a review of uncommitted work takes in, and warnings that name the others. `listed` and
 * `folders` are git's list of untracked paths, without and with `--directory`.
 */
export function chooseUntracked(
  root: string,
  listed: string[],
  folders: string[],
): { paths: string[]; warnings: string[] } {
  const kinds: Record<"repository" | "private" | "data" | "work", string[]> = {
    repository: [],
    private: [],
    data: [],
    work: [],
  };
  for (const path of listed.filter((one) => one && !isOwnFile(one))) {
    if (path.endsWith("/")) kinds.repository.push(path);
    else if (isPrivateFile(path)) kinds.private.push(path);
    else kinds[isData(root, path) ? "data" : "work"].push(path);
  }
  const taken: Group = { name: "", paths: [], bytes: 0 };
  const beyond: string[] = [];
  // The smallest first, so that what passes the limits is build output, and not source.
  const groups = groupsOf(root, kinds.work, new Set(folders)).sort((a, b) => shareOf(a) - shareOf(b));
  for (const { name, paths, bytes } of groups) {
    if (taken.paths.length + paths.length > MOST_FILES || taken.bytes + bytes > MOST_BYTES) {
      beyond.push(name.endsWith("/") ? `${name} (${counted(paths.length, "file")})` : name);
    } else Object.assign(taken, { paths: taken.paths.concat(paths), bytes: taken.bytes + bytes });
  }
  const limits = `${grouped(MOST_FILES)} untracked files and ${MOST_BYTES >> 20} MB`;
  return {
    paths: taken.paths,
    warnings: [
      ...notRead(
        beyond.reverse(),
        `At most ${limits} are read. Put build output in .gitignore, and \`git add\` what is work.`,
      ),
      ...notRead(
        kinds.data,
        `Tables, dumps and logs, and other data files of ${ALWAYS_SENT >> 10} KB or more, are not sent until you stage them with \`git add\`.`,
      ),
      ...notRead(kinds.private, "Files for keys or state are never sent. Put them in .gitignore."),
      ...notRead(kinds.repository, "Each is a repository of its own. Review it there."),
    ],
  };
}
