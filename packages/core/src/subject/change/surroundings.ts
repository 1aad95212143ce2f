import { git } from "../../system/git.js";
import { isEnvFile } from "../secrets/env-files.js";
import { findSecrets } from "../secrets.js";
import { blobReader } from "./blobs.js";
import type { Change, ChangedFile } from "./change.js";
import { gitBytes } from "./git-stream.js";
import { isMarked } from "./left-out.js";
import { changedNames, isMereWord } from "./names.js";
import { shown, type Version, versionOf } from "./version.js";

const MEGABYTE = 1 << 20;
const MOST = {
  names: 200,
  namesPerFile: 12,
  filesPerName: 8,
  files: 300,
  usesPerName: 10,
  usesPerFile: 40,
  width: 200,
};

/** Texts at the head, masked, by path. Files past `largest` bytes are passed over, and so is all past `total`. */
function readAtHead(
  root: string,
  change: Change,
  paths: string[],
  largest: number,
  total: number,
): Map<string, Version> {
  const versions = new Map<string, Version>();
  const changed = new Map(change.files.map((file) => [file.path, file]));
  const wanted = paths.flatMap((path) => {
    const name = changed.has(path) ? changed.get(path)?.blob : `${change.head}:${path}`;
    return name && !/[\r\n]/.test(name) ? { path, name } : [];
  });
  if (wanted.length === 0) return versions;
  const listOf = (files: typeof wanted) => files.map(({ name }) => `${name}\n`).join("");
  const sizes = git(root, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], listOf(wanted)).split("\n");
  let room = total;
  const chosen = wanted.filter((_, at) => {
    const fits = Number(sizes[at]) <= Math.min(largest, room);
    if (fits) room -= Number(sizes[at]);
    return fits;
  });
  let next = 0;
  const take = blobReader((blob) => {
    const path = chosen[next++]?.path ?? "";
    if (blob) versions.set(path, versionOf(blob, findSecrets(blob.text, path)));
  });
  take(gitBytes(root, ["cat-file", "--batch", "--buffer"], 2 * total, listOf(chosen)));
  return versions;
}

/**
 * The masked lines of changed files as they are at the change's head. Files that are not text there are absent, and so
 * are those left out and those too large to serve as context.
 */
export function readFiles(root: string, change: Change, paths: string[]): Map<string, string[]> {
  const versions = readAtHead(root, change, paths, 16 * MEGABYTE, 64 * MEGABYTE);
  return new Map([...versions].map(([path, { lines }]) => [path, lines.map(shown)]));
}

/** Some of the files that hold each name. Git prints only the names, so no line of a binary or a bundle comes through. */
function filesWith(root: string, change: Change, names: string[]): string[] {
  const plain = ["--text", "--no-textconv", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules"];
  const args = ["grep", ...plain, "--null", "--only-matching", "-w", "-E", "-e", names.join("|"), change.head, "--"];
  const holders = new Map(names.map((name) => [name, new Set<string>()]));
  const matches = gitBytes(root, args, 8 * MEGABYTE).toString();
  for (const [, path = "", name = ""] of matches.matchAll(/^\w+:([^\0\n]+)\0(\w+)\n/gm)) {
    const paths = isMereWord(name, path) ? undefined : holders.get(name);
    if (paths && paths.size < MOST.filesPerName && !isEnvFile(path) && !change.leavesOut(path)) paths.add(path);
  }
  return [...new Set([...holders.values()].flatMap((paths) => [...paths]))].slice(0, MOST.files);
}

function isInDiff(file: ChangedFile | undefined): (line: number) => boolean {
  const numbers = (file?.hunks ?? []).flatMap(({ newStart, lines }) =>
    lines.filter((line) => line[0] === "+" || line[0] === " ").map((_, at) => newStart + at),
  );
  const shownLines = new Set(numbers);
  return (line) => shownLines.has(line);
}

/** For each changed file, the other uses of the names that it changes: masked `path:line: text` lines, bounded. */
export function findUses(root: string, change: Change): Map<string, string[]> {
  const namesByFile = change.files
    .filter(({ path }) => !isEnvFile(path))
    .map((file) => [file.path, changedNames(file).slice(0, MOST.namesPerFile)] as const);
  // Every file's first name comes before any file's second.
  const ranked = Array.from({ length: MOST.namesPerFile }, (_, rank) =>
    namesByFile.flatMap(([, names]) => names[rank] ?? []),
  );
  const names = [...new Set(ranked.flat())].slice(0, MOST.names);
  if (names.length === 0) return new Map();

  const uses = new Map(names.map((name): [string, string[]] => [name, []]));
  const anyName = new RegExp(`\\b(?:${names.join("|")})\\b`);
  for (const [path, version] of readAtHead(root, change, filesWith(root, change, names), MEGABYTE, 16 * MEGABYTE)) {
    if (isMarked(version)) continue;
    const isShown = isInDiff(change.files.find((file) => file.path === path));
    for (const [at, line] of version.lines.entries()) {
      if (isShown(at + 1) || !anyName.test(line)) continue;
      const text = shown(line)
        .trim()
        .slice(0, MOST.width)
        .replace(/[\ud800-\udbff]$/, "");
      for (const word of new Set(text.match(/\w+/g))) {
        const found = isMereWord(word, path) ? undefined : uses.get(word);
        if (found && found.length < MOST.usesPerName) found.push(`${path}:${at + 1}: ${text}`);
      }
    }
  }
  const usesOf = (own: string[]) =>
    [...new Set(own.flatMap((name) => uses.get(name) ?? []))].slice(0, MOST.usesPerFile);
  return new Map(
    namesByFile.map(([path, own]) => [path, usesOf(own)] as const).filter(([, lines]) => lines.length > 0),
  );
}
