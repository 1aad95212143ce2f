import { howToReview, Refusal, shortCommit } from "../../evidence/gate.js";
import { readIndex } from "../../store/review-index.js";
import { branchName, type Known, knownOn, remoteBranches } from "../../subject/push/remotes.js";
import { edgesOf, showsWorkOf } from "../../subject/push/shown.js";
import { emptyTree, isAncestor } from "../../system/commits.js";
import { git, headOf, tryGit } from "../../system/git.js";
import { type Approval, readApprovals } from "./approvals.js";
import {
  blockersAgainstRange,
  blockersAgainstRef,
  checkNotRejected,
  refuseFor,
  type Walkthroughs,
  walkthroughsIn,
} from "./blocked.js";
import { holdsOnlyNotes, type Push, remoteNames, type Tip, updatesOf, withCommits } from "./pushed-refs.js";

export type { Push };

/** What the walkthroughs have let through. */
export interface Passed {
  /** Each approved tip, with its commits that are new to the remote. */
  ranges(): { tip: string; commits: string[] }[];
  warnings: string[];
}

/** Commits by id, each with its parents. */
type Graph = Map<string, string[]>;

/** The commits of `tips` that none of `known` has, each before its parents. */
function newCommits(root: string, tips: string[], known: string[]): Graph {
  const revisions = [...tips, ...known.map((id) => `^${id}`)].map((line) => `${line}\n`).join("");
  // Someone else may have moved a ref to a commit that was never fetched.
  const lines = git(root, ["rev-list", "--parents", "--topo-order", "--ignore-missing", "--stdin"], revisions).split(
    "\n",
  );
  return new Map(lines.filter(Boolean).map((line) => [line.split(" ")[0] ?? "", line.split(" ").slice(1)]));
}

function reachableFrom(tip: string, graph: Graph): Graph {
  const reached = new Set([tip]);
  for (const id of reached) for (const parent of graph.get(id) ?? []) reached.add(parent);
  return new Map([...graph].filter(([id]) => reached.has(id)));
}

function reviewedCommits(root: string, { commit, base }: Approval): string[] {
  const range = tryGit(root, ["rev-list", commit, ...(base ? [`^${base}`] : []), "--"]);
  if (range === null) throw new Refusal(`The walkthrough's base ${base} is not in this repository`);
  return range.split("\n");
}

/** What the judging of one push goes by. */
interface Judging {
  root: string;
  known: Known;
  approvals: ReturnType<typeof readApprovals>;
}

/**
 * The ways in which approvals lead down from a commit. One whose base has an approval of its own goes on with that, as
 * the upper branch of a stack does with the lower.
 */
function* chainsFrom(judging: Judging, commit: string, unread: string[]): Generator<Approval & { unread: string[] }> {
  for (const approval of judging.approvals.of(commit)) {
    const read = new Set(reviewedCommits(judging.root, approval));
    const left = unread.filter((id) => !read.has(id));
    yield { ...approval, unread: left };
    if (left.length > 0 && approval.base) yield* chainsFrom(judging, approval.base, left);
  }
}

/** Refuses unless the seats have read each new commit of this ref, in a diff that shows what the push does to it. */
function checkRef(judging: Judging, { ref, commit, present }: Tip, fresh: Graph): Approval {
  const { root, known, approvals } = judging;
  const { edges, own: first } = edgesOf(commit, fresh);
  const own = present && edges.includes(present) ? present : first;
  // A branch may be read whole, as a pull request is. A default branch has no such start, so its own work must show.
  const isReadWhole = (base: string | null) =>
    own !== undefined && !known.trunks.includes(present ?? "") && (base === null || isAncestor(root, base, own));
  const shows = ({ base }: Approval) =>
    !own || base === own || isReadWhole(base) || showsWorkOf(root, own, { base, head: commit });

  let best: (Approval & { unread: string[] }) | undefined;
  for (const chain of chainsFrom(judging, commit, [...fresh.keys()])) {
    if (chain.unread.length === 0 && shows(chain)) return chain;
    if (!best || chain.unread.length < best.unread.length) best = chain;
  }
  const checkOut = commit === headOf(root) ? "" : "Check that commit out. ";
  if (!best) {
    return approvals.refuse(
      commit,
      `${branchName(ref)} would get ${shortCommit(commit)}`,
      checkOut + howToReview("code-walkthrough"),
    );
  }
  const { unread } = best;
  throw new Refusal(
    unread.length > 0
      ? `The reviewed range leaves out ${unread.length} of the ${fresh.size} new commits (${unread.slice(0, 3).map(shortCommit).join(", ")})`
      : `The reviewed diff does not show all that this push does to ${branchName(ref)}`,
    checkOut + howToReview("code-walkthrough", "--base", own ? shortCommit(own) : emptyTree(commit)),
  );
}

/** Refuses a ref that would get rejected text. It comes first, so that no review is paid for that opens no gate. */
function checkNotBlocked(
  walkthroughs: Walkthroughs,
  { ref, commit, present }: Tip,
  { trunks }: Known,
  isNew: boolean,
): void {
  const { root, blockers } = walkthroughs;
  if (blockers.length === 0) return;
  const isFetched = present !== null && tryGit(root, ["cat-file", "-e", `${present}^{commit}`]) !== null;
  const isForced = isFetched && !isAncestor(root, present, commit);
  if (isNew || isForced) checkNotRejected(walkthroughs, commit, { isOnRemote: !isNew });
  refuseFor(
    `${branchName(ref)} would get`,
    blockersAgainstRef(walkthroughs, { commit, present: isFetched ? present : null }, trunks),
  );
}

/** Refuses unless approved walkthroughs cover what the push does to each gated ref. */
export function checkPush(root: string, push: Push, isGated: (ref: string) => boolean): Passed {
  const gated = updatesOf(push.refs).filter(({ ref }) => isGated(ref));
  const pushed = gated.filter((update) => update.pushed !== null);
  const tips = pushed.length > 0 ? withCommits(root, pushed).filter((tip) => !holdsOnlyNotes(root, tip)) : [];
  if (tips.length === 0) return { ranges: () => [], warnings: [] };
  const walkthroughs = walkthroughsIn(root, readIndex(root));
  const known = knownOn(remoteNames(root, push), remoteBranches(root), isGated);
  const judging = { root, known, approvals: readApprovals(walkthroughs) };
  const passed = [...known.tips, ...gated.flatMap(({ present }) => present ?? [])];
  const graph = newCommits(
    root,
    tips.map(({ commit }) => commit),
    passed,
  );

  // A ref at an ancestor is judged after the commit that it may go along with, and a tag after a branch.
  const isTag = ({ ref }: Tip) => ref.startsWith("refs/tags/");
  const places = new Map([...graph.keys()].map((id, at) => [id, at]));
  const rank = (tip: Tip) => 2 * (places.get(tip.commit) ?? graph.size) + Number(isTag(tip));
  const approved: { approval: Approval; fresh: Graph }[] = [];
  for (const tip of tips.toSorted((a, b) => rank(a) - rank(b))) {
    const { commit } = tip;
    // A branch goes along only if the approved diff shows its work. A later commit may have undone some of it.
    const goesAlong = ({ fresh, approval: { base, commit: head } }: (typeof approved)[number]) =>
      fresh.has(commit) && (isTag(tip) || (head !== commit && showsWorkOf(root, commit, { base, head })));
    const isNew = graph.has(commit);
    const needsApproval = isNew && !approved.some(goesAlong);
    if (needsApproval || !isTag(tip)) checkNotBlocked(walkthroughs, tip, known, isNew);
    else if (isNew) checkNotRejected(walkthroughs, commit);
    if (!needsApproval) continue;
    const fresh = reachableFrom(commit, graph);
    approved.push({ fresh, approval: { ...checkRef(judging, tip, fresh), commit } });
  }
  return {
    ranges: () => approved.map(({ approval, fresh }) => ({ tip: approval.commit, commits: [...fresh.keys()] })),
    warnings: [...new Set(approved.flatMap(({ approval }) => approval.warnings))],
  };
}

/** Refuses unless a walkthrough of HEAD was approved in the last hour, and no blocker stands on what HEAD brings. */
export function checkHead(root: string): Passed {
  const walkthroughs = walkthroughsIn(root, readIndex(root));
  const [approvals, head] = [readApprovals(walkthroughs), headOf(root)];
  const [approval] = approvals.of(head ?? "");
  if (head) {
    checkNotRejected(walkthroughs, head);
    refuseFor("HEAD has", blockersAgainstRange(walkthroughs, head, approval ? approval.base : head));
  }
  if (!approval) return approvals.refuse(head, `HEAD is ${shortCommit(head)}`);
  return {
    ranges: () => [{ tip: approval.commit, commits: reviewedCommits(root, approval) }],
    warnings: approval.warnings,
  };
}
