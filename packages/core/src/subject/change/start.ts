import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { DelphiInputError } from "../../errors.js";
import { emptyTree, isAncestor } from "../../system/commits.js";
import { git } from "../../system/git.js";
import { gatedRefMatcher, type Known, knownOn, remoteBranches } from "../push/remotes.js";
import { edgesOf, showsWorkOf } from "../push/shown.js";
import { commitNamed } from "./colleague.js";
import { type Commit, listCommits } from "./commits.js";
import { localTips, pushRemotes, readPushSettings } from "./destination.js";
import { askGit } from "./git-stream.js";

/** Where a range of commits starts. */
export interface Start {
  /** Null when the range reaches back to a root commit. */
  base: string | null;
  commits: Commit[];
  warnings: string[];
}

/** The commits at which a shallow clone's history is cut off. Empty for a whole clone. */
function shallowCuts(root: string): string {
  const file = resolve(root, git(root, ["rev-parse", "--git-path", "shallow"]));
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

function startWith(root: string, base: string | null, commits: Commit[]): Start {
  const cuts = base ? "" : shallowCuts(root);
  const cut = commits.find(({ id, parents }) => parents.length === 0 && cuts.includes(id));
  const warning = `This clone is shallow: its history is cut off at ${cut?.id.slice(0, 12)}, so every file of that commit is shown as added. Run \`git fetch --unshallow\`, or give --base.`;
  return { base, commits, warnings: cut ? [warning] : [] };
}

async function startAfter(root: string, head: string, base: string | null): Promise<Start> {
  return startWith(root, base, await listCommits(root, head, base ? [base] : []));
}

/** As for a pull request, what counts is where the two histories part. `label` is how the user knows `given`. */
export async function startFrom(root: string, head: string, given: string, label = `--base ${given}`): Promise<Start> {
  if (given === emptyTree(head)) return startAfter(root, head, null);
  const fetch = () => (shallowCuts(root) ? "This clone is shallow: run `git fetch --unshallow`" : "Run `git fetch`");
  const id = await commitNamed(root, given);
  if (!id) {
    throw new DelphiInputError(
      `--base ${JSON.stringify(given)} names no commit in ${root}. ${fetch()}, or give one branch, tag or commit id.`,
    );
  }
  const base = await askGit(root, ["merge-base", id, head], { allow: 1 });
  if (base) return startAfter(root, head, base);
  throw new DelphiInputError(
    `${label} shares no history with the commit under review. ${fetch()}, or give an ancestor of it as --base.`,
  );
}

/**
 * A start that leaves out no commit that is not known. After a merge several will do, and the right one is where the
 * branch stood, since the diff from there is what the push does to it. Only when a default branch was merged in is that
 * the start, so that others' work is not read again; but not if the merge undid any of the branch's own.
 */
async function startBeyond(root: string, head: string, { tips, trunks }: Known, present?: string): Promise<Start> {
  const commits = await listCommits(root, head, tips);
  if (commits.length === 0) return { base: head, commits, warnings: [] };
  const { edges, own: first } = edgesOf(head, new Map(commits.map(({ id, parents }) => [id, parents])));
  if (edges.length <= 1) return startWith(root, edges[0] ?? null, commits);
  const independent = await askGit(root, ["merge-base", "--independent", ...edges.slice(-200)]);
  const newest = edges.filter((id) => independent.includes(id)).reverse();
  const own = present && edges.includes(present) ? present : (first ?? newest[0]);
  const ownFirst = [...newest.filter((id) => id === own), ...newest];
  const onTrunk = trunks.flatMap((trunk) => ownFirst.filter((id) => isAncestor(root, id, trunk)))[0];
  const isShown = own && onTrunk && showsWorkOf(root, own, { base: onTrunk, head });
  return startAfter(root, head, (isShown ? onTrunk : own) ?? null);
}

/**
 * The start of what a push of this branch would send, or with no remote, of what the default branch lacks. Where only
 * some branches are `gated`, what is on the others has not been read.
 */
export async function startOfPush(root: string, head: string, branch: string | null, gated?: string[]): Promise<Start> {
  const [settings, fetched] = await Promise.all([readPushSettings(root), remoteBranches(root)]);
  const remotes = pushRemotes(settings, branch);
  if (remotes.length === 0) {
    const tips = await localTips(root, settings, head, branch);
    return startBeyond(root, head, { tips, trunks: tips });
  }
  const isGated = await gatedRefMatcher(gated);
  const starts = await Promise.all(
    remotes.map((remote) =>
      startBeyond(root, head, knownOn([remote], fetched, isGated), fetched.get(`${remote}/${branch}`)),
    ),
  );
  const shared = () => askGit(root, ["merge-base", "--octopus", ...starts.map(({ base }) => `${base}`)], { allow: 1 });
  const whole = starts.length === 1 ? starts[0] : starts.find(({ base }) => base === null);
  const start = whole ?? (await startAfter(root, head, (await shared()) || null));
  if (start.base || start.warnings.length > 0 || fetched.size === 0) return start;
  const warning =
    "No commit of this branch is known to be on the remote that it is pushed to, so its whole history is reviewed. Fetch that remote, or give --base.";
  return { ...start, warnings: [warning] };
}
