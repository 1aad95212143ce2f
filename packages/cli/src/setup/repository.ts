import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { git, isInside, projectPath, tryGit } from "@xp-gate/core";
import { realPath } from "./disk.js";
import type { Piece } from "./piece.js";

export interface Repository {
  root: string;
  /** The `.git` folder that all its work trees share. Nothing in it can come with a clone. */
  gitFolder: string;
  /** The name of this work tree, unless it is the main one. */
  linked?: string;
}

export function repositoryAt(root: string): Repository | undefined {
  if (!existsSync(join(root, ".git"))) return undefined;
  const folderOf = (flag: string) => realPath(resolve(root, git(root, ["rev-parse", flag])));
  const [own, gitFolder] = [folderOf("--git-dir"), folderOf("--git-common-dir")];
  return { root, gitFolder, linked: own === gitFolder ? undefined : basename(own) };
}

/** The name by which git knows the file that a path leads to; undefined outside the work tree. */
function nameIn({ root, gitFolder }: Repository, path: string): string | undefined {
  const real = realPath(path);
  return isInside(root, real) && !isInside(gitFolder, real) ? projectPath(root, real) : undefined;
}

export function isTracked(repository: Repository, path: string): boolean {
  const name = nameIn(repository, path);
  return name !== undefined && Boolean(tryGit(repository.root, ["ls-files", "--", `:(literal)${name}`]));
}

/** A pattern in the clone's own ignore file, which holds on every branch and leaves nothing to commit. */
export function ignoreRule({ gitFolder }: Repository, pattern: string): Piece {
  return { kind: "line", path: join(gitFolder, "info", "exclude"), value: pattern };
}

export function ignoreFile(repository: Repository, path: string): Piece[] {
  const name = nameIn(repository, path);
  return name === undefined ? [] : [ignoreRule(repository, `/${name.replace(/[\\*?[]/g, "\\$&")}`)];
}
