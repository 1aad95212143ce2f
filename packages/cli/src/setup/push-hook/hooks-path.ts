import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, tryGit } from "@xp-gate/core";
import type { Repository } from "../repository.js";

const SETTING = "core.hooksPath";

export const relayFolder = ({ gitFolder }: Repository) => join(gitFolder, "xp-gate", "hooks");

/** By its end alone, so that it is still known after the repository has moved. */
export const isRelayFolder = (path: string | null) => /[\\/]xp-gate[\\/]hooks$/.test(path ?? "");

/** The `core.hooksPath` that git would use without xp-gate's. It may be relative to the work tree. */
export function usersHooksPath(repository: Repository): string | undefined {
  const values = tryGit(repository.root, ["config", "-z", "--type=path", "--get-all", SETTING])?.split("\0") ?? [];
  return values.findLast((value) => value && !isRelayFolder(value));
}

export function usesRelays({ root }: Repository): boolean {
  return isRelayFolder(tryGit(root, ["config", "--get", SETTING]));
}

/** The folder of each work tree that is on this disk. */
export function workTrees({ root, gitFolder }: Repository): string[] {
  const listed = git(root, ["worktree", "list", "--porcelain"]).matchAll(/^worktree (.+)$/gm);
  const folders = [...listed].map(([, folder]) => join(folder as string));
  // A bare repository and a submodule are listed by their git folder.
  const isWorkTree = (folder: string) => folder !== gitFolder && existsSync(join(folder, ".git"));
  return [...new Set([root, ...folders.filter(isWorkTree)])];
}
