// Which refs the push gate applies to, and which commits it takes as read. A walkthrough's range follows the same.
import { branchesUnder, DEFAULT_BRANCH_NAMES } from "../../system/commits.js";
import { git } from "../../system/git.js";

export const branchName = (ref: string): string => ref.replace(/^refs\/heads\//, "");

/** The branches that a push to this ref may end up on. Gerrit takes `refs/for/main/topic%wip` as a change for `main`. */
function branchesOf(ref: string): string[] {
  const proposed = /^refs\/(?:for|drafts|publish)\/([^%]+)/.exec(ref)?.[1];
  if (!proposed) return ref.startsWith("refs/heads/") ? [branchName(ref)] : [];
  return branchName(proposed)
    .split("/")
    .map((_, at, segments) => segments.slice(0, at + 1).join("/"));
}

/** The glob library is loaded late, to keep it out of the other gates' start. */
export async function gatedRefMatcher(branches?: string[]): Promise<(ref: string) => boolean> {
  if (!branches) return () => true;
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(branches.map((name) => branchName(name.trim())));
  return (ref) => branchesOf(ref).some((branch) => matches(branch));
}

/** The commit of each remote branch as of the last fetch, by a name such as `origin/main`. */
export function remoteBranches(root: string): Map<string, string> {
  return branchesUnder("refs/remotes", (args) => git(root, args));
}

/** The tip of a remote's default branch, if it is known. */
export function defaultTip(branches: Map<string, string>, remote: string): string[] {
  return ["HEAD", ...DEFAULT_BRANCH_NAMES].flatMap((name) => branches.get(`${remote}/${name}`) ?? []).slice(0, 1);
}

export interface Known {
  /** What these commits and their ancestors hold needs no review. */
  tips: string[];
  /** The default branches among them, `upstream`'s first. */
  trunks: string[];
}

/** A commit has passed the gate only if it is on a gated branch. A fork also takes its upstream's default branch as read. */
export function knownOn(remotes: string[], branches: Map<string, string>, isGated: (ref: string) => boolean): Known {
  const isPassed = (name: string) =>
    remotes.some((remote) => name.startsWith(`${remote}/`) && isGated(`refs/heads/${name.slice(remote.length + 1)}`));
  const upstream = remotes.includes("upstream") ? [] : defaultTip(branches, "upstream");
  const tips = [...upstream, ...[...branches].flatMap(([name, id]) => (isPassed(name) ? id : []))];
  const trunks = [...upstream, ...remotes.flatMap((remote) => defaultTip(branches, remote))];
  return { tips: [...new Set(tips)], trunks: trunks.filter((id) => tips.includes(id)) };
}
