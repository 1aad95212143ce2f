import { isUtf8 } from "node:buffer";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeAtomic } from "@xp-gate/core";

export function isLink(path: string): boolean {
  return existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

export function isExecutable(path: string): boolean {
  return existsSync(path) && (process.platform === "win32" || (statSync(path).mode & 0o111) !== 0);
}

/** Where a path leads, though its last parts may not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** A file's exact text, or null when there is no file. */
export function readText(path: string): string | null {
  if (!existsSync(path)) {
    if (isLink(path)) throw new Error("it is a link that leads nowhere");
    return null;
  }
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8 text");
  return bytes.toString();
}

/** Makes a folder, and gives each folder that had to be made for it. */
export function makeFolder(folder: string): string[] {
  if (existsSync(folder)) return [];
  const above = makeFolder(dirname(folder));
  mkdirSync(folder);
  return [...above, folder];
}

/** Writes through a link and keeps the file's mode: configs are often linked from dotfiles, and some hold keys. */
export function writeText(path: string, text: string, executable = false): void {
  if (!existsSync(path)) {
    writeAtomic(path, text, executable ? 0o777 : undefined);
    return;
  }
  accessSync(path, constants.W_OK);
  const mode = statSync(path).mode & 0o777;
  writeAtomic(realpathSync(path), text, mode);
  chmodSync(path, mode);
}

/** Removes those of the folders that are empty, and gives the rest. */
export function pruneFolders(folders: string[]): string[] {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (existsSync(folder) && lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  return [...new Set(folders)].filter((folder) => existsSync(folder));
}
