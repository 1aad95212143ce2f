import { git, tryGit } from "./git.js";

/** Git knows the empty tree without storing it. Its id depends on the repository's hash function. */
export function emptyTree(head: string): string {
  return head.length === 40
    ? "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
    : "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";
}

export function isAncestor(root: string, commit: string, of: string): boolean {
  return tryGit(root, ["merge-base", "--is-ancestor", commit, of]) !== null;
}

/** Those of these commits that are `head` or its ancestors, in two calls however many there are. */
export function ancestorsAmong(root: string, commits: string[], head: string): Set<string> {
  const lines = (words: string[]) => words.map((word) => `${word}\n`).join("");
  const asked = [...new Set(commits)].filter((id) => /^[0-9a-f]+$/.test(id));
  if (asked.length === 0) return new Set();
  const present = git(root, ["cat-file", "--batch-check"], lines(asked)).match(/^\w+(?= commit )/gm) ?? [];
  const beyond = new Set(git(root, ["rev-list", "--stdin"], lines([...present, `^${head}`])).split("\n"));
  return new Set(present.filter((id) => !beyond.has(id)));
}

/** The commit of each branch under `refs/heads` or `refs/remotes`, by the rest of its name. `ask` runs git. */
export function branchesUnder(prefix: string, ask: (args: string[]) => string | null): Map<string, string> {
  const listed = ask(["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", prefix]) ?? "";
  return new Map(listed.split("\n").flatMap((line) => (line ? [line.split(" ") as [string, string]] : [])));
}

/** The commit of each local branch, by its name. Empty outside git. */
export function localBranches(root: string): Map<string, string> {
  return branchesUnder("refs/heads", (args) => tryGit(root, args));
}

/** The usual names of a default branch, the likeliest first. */
export const DEFAULT_BRANCH_NAMES = ["main", "master", "trunk"];

/** Where a default branch is looked for, the likeliest first. */
export const DEFAULT_BRANCH_REFS = [
  ...["HEAD", ...DEFAULT_BRANCH_NAMES].map((name) => `refs/remotes/origin/${name}`),
  ...DEFAULT_BRANCH_NAMES.map((name) => `refs/heads/${name}`),
];

/** The default branch's name, with its commit on the remote and here. Undefined if there is none. */
export function defaultBranchOf(root: string): { name: string; tips: string[] } | undefined {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const listed = tryGit(root, ["for-each-ref", format, "refs/heads", ...DEFAULT_BRANCH_REFS]) ?? "";
  const refs = new Map(listed.split("\n").map((line) => [line.split(" ")[0], line.split(" ").slice(1)]));
  const first = DEFAULT_BRANCH_REFS.find((ref) => refs.has(ref));
  if (!first) return undefined;
  const name = (refs.get(first)?.[1] || first).replace(/^refs\/(?:heads|remotes\/origin)\//, "");
  return { name, tips: [first, `refs/heads/${name}`].flatMap((ref) => refs.get(ref)?.[0] ?? []) };
}

/** The files that differ between two commits. */
export function changedPaths(root: string, from: string, to: string): string[] {
  return git(root, ["diff-tree", "-r", "-z", "--name-only", from, to, "--"]).split("\0").filter(Boolean);
}
