import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { DelphiInputError, messageOf } from "../../errors.js";
import { git, plainHead } from "../../system/git.js";
import { type Commit, listCommits } from "./commits.js";
import { localTips, pushRemotes, readPushSettings } from "./destination.js";
import { askGit } from "./git-stream.js";
import { uncommittedWarnings } from "./uncommitted.js";

export interface Range {
  head: string;
  base: string | null;
  commits: Commit[];
  warnings: string[];
}

type Start = Pick<Range, "base" | "commits">;

/** Git knows the empty tree without storing it. Its id depends on the repository's hash function. */
export function emptyTree(head: string): string {
  return head.length === 40
    ? "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
    : "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";
}

async function readHead(root: string): Promise<{ head: string; branch: string | null }> {
  const { id, branch } = plainHead(root);
  if (id) return { head: id, branch };
  const args = ["rev-parse", "HEAD^{commit}", "--symbolic-full-name", "HEAD", "--"];
  const answer = await askGit(root, args).catch((error) => {
    if (/not a git repository/.test(messageOf(error))) {
      throw new DelphiInputError(
        `${root} is not in a git repository. A code walkthrough reviews commits: run it in one.`,
      );
    }
    if (!/bad revision/.test(messageOf(error))) throw error;
    throw new DelphiInputError(`There are no commits on this branch of ${root} yet. Commit the work, then review it.`);
  });
  const [head = "", ref = ""] = answer.split("\n");
  return { head, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? null };
}

/** The commits at which a shallow clone's history is cut off. Empty for a whole clone. */
function shallowCuts(root: string): string {
  const file = resolve(root, git(root, ["rev-parse", "--git-path", "shallow"]));
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

async function startAfter(root: string, head: string, base: string | null): Promise<Start> {
  return { base, commits: await listCommits(root, base ? [head, `^${base}`] : [head]) };
}

/** The start that `--base` names. As for a pull request, what counts is where the two histories part. */
async function startFrom(root: string, head: string, given: string): Promise<Start> {
  if (given === emptyTree(head)) return startAfter(root, head, null);
  const fetch = () => (shallowCuts(root) ? "This clone is shallow: run `git fetch --unshallow`" : "Run `git fetch`");
  const lookUp = () => askGit(root, ["cat-file", "--batch-check"], { input: `${given}^{commit}\n`, allow: 128 });
  const id = /^-|[\0\r\n]/.test(given) ? undefined : /^(\w+) commit \d+$/.exec(await lookUp())?.[1];
  if (!id) {
    throw new DelphiInputError(
      `--base ${JSON.stringify(given)} names no commit in ${root}. ${fetch()}, or give one branch, tag or commit id.`,
    );
  }
  const base = await askGit(root, ["merge-base", id, head], { allow: 1 });
  if (base) return startAfter(root, head, base);
  throw new DelphiInputError(`--base ${given} shares no history with HEAD. ${fetch()}, or name an ancestor of HEAD.`);
}

/**
 * A start that leaves out no commit that `known` lacks. Any known parent of a new commit will do. After a merge there
 * are several, and the one merged in last is best: from there the diff holds this branch's work and nobody else's.
 */
async function startBeyond(root: string, head: string, known: string[]): Promise<Start> {
  const commits = await listCommits(root, [head, "--not", ...known]);
  if (commits.length === 0) return { base: head, commits };
  const fresh = new Set(commits.map(({ id }) => id));
  const edges = [...new Set(commits.flatMap(({ parents }) => parents).filter((id) => !fresh.has(id)))];
  if (edges.length <= 1) return { base: edges[0] ?? null, commits };
  const newest = await askGit(root, ["merge-base", "--independent", ...edges.slice(-200)]);
  return startAfter(root, head, edges.findLast((id) => newest.includes(id)) ?? null);
}

async function startForPush(root: string, head: string, remotes: string[]): Promise<Start> {
  const starts = await Promise.all(remotes.map((remote) => startBeyond(root, head, [`--remotes=${remote}/*`])));
  const whole = starts.length === 1 ? starts[0] : starts.find(({ base }) => base === null);
  if (whole) return whole;
  const shared = await askGit(root, ["merge-base", "--octopus", ...starts.map(({ base }) => `${base}`)], { allow: 1 });
  return startAfter(root, head, shared || null);
}

/** Why a range that reaches back to the first commit may hold more than its author wrote. */
async function wholeHistoryWarnings(root: string, commits: Commit[], remotes: string[]) {
  const cuts = shallowCuts(root);
  const cut = commits.find(({ id, parents }) => parents.length === 0 && cuts.includes(id));
  if (cut) {
    return [
      `This clone is shallow: its history is cut off at ${cut.id.slice(0, 12)}, so every file of that commit is shown as added. Run \`git fetch --unshallow\`, or give --base.`,
    ];
  }
  if (remotes.length === 0 || !(await askGit(root, ["for-each-ref", "--count=1", "refs/remotes"]))) return [];
  return [
    "No commit of this branch is known to be on the remote that it is pushed to, so its whole history is reviewed. Fetch that remote, or give --base.",
  ];
}

async function committedRange(root: string, given?: string): Promise<Range> {
  const [{ head, branch }, settings] = await Promise.all([
    readHead(root),
    given === undefined ? readPushSettings(root) : new Map<string, string>(),
  ]);
  const remotes = pushRemotes(settings, branch);
  let start: Start;
  if (given !== undefined) start = await startFrom(root, head, given);
  else if (remotes.length > 0) start = await startForPush(root, head, remotes);
  else start = await startBeyond(root, head, await localTips(root, settings, head, branch));
  const warnings = start.base ? [] : await wholeHistoryWarnings(root, start.commits, remotes);
  return { head, ...start, warnings };
}

/** The commits that a push would send, or those since `given`, with a warning for what is not committed. */
export async function findRange(root: string, given?: string): Promise<Range> {
  const committed = committedRange(root, given);
  // Outside a repository both fail, and the range says better why.
  const uncommitted = uncommittedWarnings(root).catch((error) => committed.then(() => Promise.reject(error)));
  const [range, warnings] = await Promise.all([committed, uncommitted]);
  return { ...range, warnings: [...warnings, ...range.warnings] };
}
