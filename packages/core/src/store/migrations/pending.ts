import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { tryGit } from "../../system/git.js";
import { linkedTrees, repositoryOf } from "../../system/repository.js";
import { REVIEW_ID, STORE_OUTSIDE_GIT, storePath } from "../paths.js";

/**
 * Versions 0.1 and 0.2 kept their records in `.xp-gate/reviews` of a work tree, with `docket.json` as their index. A
 * project keeps its store there too until it is put into git.
 */
export interface OlderFolder {
  path: string;
  /** Git's name for the linked work tree that has it. */
  tree?: string;
}

/** What git tracks came with a clone, and may be a pull request's own approval. If git cannot say, it is not trusted. */
function isUntracked(top: string): boolean {
  return !existsSync(join(top, ".git")) || tryGit(top, ["ls-files", "--", ":(icase).xp-gate"]) === "";
}

export function olderFolders(root: string): OlderFolder[] {
  const repository = repositoryOf(root);
  return [[undefined, repository.home] as const, ...linkedTrees(repository)].flatMap(([tree, top]) => {
    const path = join(top, STORE_OUTSIDE_GIT);
    if (!existsSync(path)) return [];
    const names = readdirSync(path);
    const hasRecords = names.some((name) => REVIEW_ID.test(name));
    const isCurrent = path === storePath(root) && !names.includes("docket.json");
    return (hasRecords || names.includes("answers")) && !isCurrent && isUntracked(top) ? { path, tree } : [];
  });
}

export const awaitsMigration = (root: string): boolean => olderFolders(root).length > 0;
