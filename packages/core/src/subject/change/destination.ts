import { DEFAULT_BRANCH_NAMES, localBranches } from "../../system/commits.js";
import { askGit } from "./git-stream.js";

/** The settings that say where a branch is pushed. The last value of each wins, as in git. */
export async function readPushSettings(root: string): Promise<Map<string, string>> {
  const names = "^(remote\\..*(url|pushdefault)|branch\\..*\\.(remote|pushremote|merge)|init\\.defaultbranch)$";
  const entries = (await askGit(root, ["config", "--null", "--get-regexp", names], { allow: 1 })).split("\0");
  return new Map(entries.map((entry) => entry.split("\n", 2) as [string, string]));
}

export function remotesIn(settings: Map<string, string>): string[] {
  return [...new Set([...settings.keys()].flatMap((name) => /^remote\.(.+)\.(?:push)?url$/.exec(name)?.[1] ?? []))];
}

/** The remote that `git push` would choose; all of them when it would choose none. */
export function pushRemotes(settings: Map<string, string>, branch: string | null): string[] {
  const remotes = new Set(remotesIn(settings));
  const chosen = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`]
    .map((name) => settings.get(name) ?? "")
    .find((remote) => remotes.has(remote) || /[:/]/.test(remote));
  if (chosen) return [chosen];
  return remotes.has("origin") ? ["origin"] : [...remotes];
}

/** Git keeps no note of a repository's default branch, but its reflog shows which branch the history began on. */
async function firstBranch(root: string): Promise<string | undefined> {
  const began = ["--basic-regexp", "--grep-reflog=^commit (initial)", "--grep-reflog=^clone: "];
  const args = ["log", "--walk-reflogs", "--no-show-signature", "--format=%gD", ...began, "--branches", "--"];
  const oldest = (await askGit(root, args)).split("\n").at(-1);
  return /^(?:refs\/heads\/)?(.+)@\{/.exec(oldest ?? "")?.[1];
}

/**
 * With no remote, the commits that the work is measured from: the tip of the branch's local upstream, else of the
 * default branch. On the default branch itself there is none, since a first push would send everything.
 */
export async function localTips(root: string, settings: Map<string, string>, head: string, branch: string | null) {
  const tips = localBranches(root);
  const isLocal = settings.get(`branch.${branch}.remote`) === ".";
  const upstream = isLocal ? settings.get(`branch.${branch}.merge`)?.replace("refs/heads/", "") : undefined;
  const usual = [upstream, settings.get("init.defaultbranch"), ...DEFAULT_BRANCH_NAMES];
  const name = usual.find((name) => name && tips.has(name)) ?? (await firstBranch(root));
  const tip = name === undefined ? undefined : tips.get(name);
  if (tip) return name === branch || (branch === null && tip === head) ? [] : [tip];
  const others = await askGit(root, ["for-each-ref", "--format=%(objectname)", `--no-contains=${head}`, "refs/heads"]);
  return others.match(/\w+/g) ?? [];
}
