import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DelphiInputError } from "../../errors.js";
import { emptyTree } from "../../system/commits.js";
import { scratchObjects } from "../../system/git.js";
import { askGit } from "./git-stream.js";
import { chooseUntracked } from "./untracked.js";

export type WorkInProgress = "staged" | "uncommitted";

/** Fixed, so that the same work is the same commit each time. */
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "xp-gate"],
    [`GIT_${who}_EMAIL`, "xp-gate@localhost"],
    [`GIT_${who}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

type Ask = (args: string[], input?: string) => Promise<string>;

/** Runs git on a copy of the index in `folder`. New objects go to the scratch folder, if there is one. */
async function gitOnCopy(root: string, folder: string): Promise<Ask> {
  const paths = await askGit(root, ["rev-parse", "--git-path", "index", "--git-path", "objects"]);
  const [index = "", objects = ""] = paths.split("\n").map((path) => resolve(root, path));
  const copy = join(folder, "index");
  if (existsSync(index)) {
    copyFileSync(index, copy);
    // Git reads again each file that is as new as the index, so a newer copy could miss an edit of that second.
    utimesSync(copy, statSync(index).atime, statSync(index).mtime);
  }
  const scratch = scratchObjects.getStore();
  const stores = scratch && {
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
  };
  const env = { ...IDENTITY, ...stores, GIT_INDEX_FILE: copy };
  const settings = ["core.splitIndex=false", "core.safecrlf=false", ...(scratch ? [`lfs.storage=${folder}`] : [])];
  return (args, input) => askGit(root, args, { env, settings, input });
}

/** Stages every edit and the untracked files that are work. The warnings name the other untracked files. */
async function stageAll(root: string, ask: Ask): Promise<string[]> {
  await ask(["add", "--update"]);
  const list = async (...flags: string[]) =>
    (await ask(["ls-files", "-z", "--others", "--exclude-standard", ...flags])).split("\0");
  const { paths, warnings } = chooseUntracked(root, await list(), await list("--directory"));
  await ask(["update-index", "--add", "-z", "--stdin"], paths.map((path) => `${path}\0`).join(""));
  return warnings;
}

/**
 * The commit that this work would make on top of `head`, or `head` itself if there is none to commit. It is built in a
 * copy of the index, and no ref names it, so git drops its objects in time, as it does those of a dropped stash.
 */
export async function commitOfWork(
  root: string,
  head: string | null,
  work: WorkInProgress,
): Promise<{ head: string | null; warnings: string[] }> {
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-index-"));
  try {
    const ask = await gitOnCopy(root, folder);
    if (await ask(["ls-files", "--unmerged"])) {
      throw new DelphiInputError(
        "Some files still have merge conflicts. Resolve them and `git add` them, then review.",
      );
    }
    const warnings = work === "uncommitted" ? await stageAll(root, ask) : [];
    const tree = await ask(["write-tree"]);
    const merging = await askGit(root, ["rev-parse", "--quiet", "--verify", "MERGE_HEAD"], { allow: 1 });
    const committed = head ? await askGit(root, ["rev-parse", `${head}^{tree}`]) : emptyTree(tree);
    if (tree === committed && !merging) return { head, warnings };
    const parents = [head, merging].flatMap((parent) => (parent ? ["-p", parent] : []));
    const message = work === "staged" ? "Staged work, not yet committed" : "Work that is not yet committed";
    return { head: await ask(["commit-tree", "--no-gpg-sign", ...parents, "-m", message, tree]), warnings };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
