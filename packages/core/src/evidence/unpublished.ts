import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "../errors.js";
import { writeAtomic } from "../system/atomic.js";
import { tryGit } from "../system/git.js";
import { pathInProject, STATE_FOLDER } from "./files.js";

/** The star also covers the temporary file that is left when the process is killed during a write. */
const PATTERNS = [`/${STATE_FOLDER}/`, "/.code-walkthrough-result.json*"];

function addPatterns(exclude: string): void {
  const present = existsSync(exclude) ? readFileSync(exclude, "utf8") : "";
  const missing = PATTERNS.filter((pattern) => !present.split(/\r?\n/).includes(pattern));
  if (missing.length === 0) return;
  mkdirSync(dirname(exclude), { recursive: true });
  appendFileSync(exclude, `${/[^\n]$/.test(present) ? "\n" : ""}${missing.join("\n")}\n`);
}

/**
 * Has git ignore the files about to be written, through the repository's own exclude file: all its work trees share that,
 * and it is never tracked. Gives a warning for what git would still commit.
 */
export function keepOutOfGit(root: string, files: string[]): string[] {
  const unignored = () => {
    const ignored = tryGit(root, ["check-ignore", "--", ...files])?.split("\n") ?? [];
    return files.filter((file) => !ignored.includes(file));
  };
  if (unignored().length === 0) return [];
  const exclude = tryGit(root, ["rev-parse", "--git-path", "info/exclude"]);
  if (exclude === null) return [];
  try {
    addPatterns(resolve(root, exclude));
  } catch (error) {
    return [`Evidence could not be git-ignored (${messageOf(error)}). Add ${PATTERNS.join(" and ")} to .gitignore.`];
  }
  return unignored().map(
    (file) => `Git tracks ${file}, or a .gitignore lets it in. Evidence is local: run \`git rm --cached ${file}\`.`,
  );
}

/**
 * Writes a file of evidence where no package manager will pack it. They read `.gitignore` files, but not git's exclude
 * file, so the state folder gets one of its own. A file at the root cannot be covered so without editing the user's.
 * npm packs no link, so in an npm package it is a link into that folder, wherever links can be made.
 */
export function writeUnpublished(root: string, file: string, content: string): void {
  const ignoreFile = pathInProject(root, `${STATE_FOLDER}/.gitignore`);
  if (!existsSync(ignoreFile)) writeAtomic(ignoreFile, "*\n");
  const path = pathInProject(root, file);
  const isLinked = !file.includes("/") && existsSync(join(root, "package.json"));
  const target = isLinked ? `${STATE_FOLDER}/${file}` : file;
  writeAtomic(pathInProject(root, target), content);
  if (!isLinked) return;
  rmSync(path, { force: true });
  try {
    symlinkSync(target, path);
  } catch {
    writeAtomic(path, content);
  }
}
