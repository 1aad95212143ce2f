import { DelphiInputError, messageOf } from "../../errors.js";
import { branchOf, headOf, plainHead } from "../../system/git.js";
import { branchNamed, type Colleague, requestNumbered } from "./colleague.js";
import { askGit } from "./git-stream.js";
import { type Start, startFrom, startOfPush } from "./start.js";
import { uncommittedWarnings } from "./uncommitted.js";
import { commitOfWork, type WorkInProgress } from "./work-in-progress.js";

/** What a walkthrough is of. */
export type WalkthroughTarget =
  { kind: "push" } | { kind: WorkInProgress } | { kind: "branch"; name: string } | { kind: "request"; number: number };

export interface Range extends Start {
  head: string;
  /** `HEAD` when there is none. */
  branch: string;
  /** The range ends at the commit that is checked out, so an approval can open the push gate. */
  isCheckedOut: boolean;
  /** The head, when that is a commit made here of staged or uncommitted work. */
  workCommit?: string;
}

async function checkRepository(root: string): Promise<void> {
  if (plainHead(root).id) return;
  await askGit(root, ["rev-parse", "--git-dir"]).catch((error) => {
    if (!/not a git repository/.test(messageOf(error))) throw error;
    throw new DelphiInputError(
      `${root} is not in a git repository. A code walkthrough reviews commits: run it in one.`,
    );
  });
}

async function rangeOfColleague(root: string, { head, branch, target }: Colleague, base?: string): Promise<Range> {
  const from = base ?? target;
  if (!from) throw new DelphiInputError("No default branch is known to compare with. Name one with --base REF.");
  const start = await startFrom(root, head, from, base ? undefined : "The default branch");
  return { ...start, head, branch, isCheckedOut: head === headOf(root) };
}

/** The commits of the target since `base`, or those that it would bring, with a warning for what is not taken in. */
export async function findRange(
  root: string,
  base?: string,
  target: WalkthroughTarget = { kind: "push" },
  gated?: string[],
): Promise<Range> {
  await checkRepository(root);
  if (target.kind === "branch") return rangeOfColleague(root, await branchNamed(root, target.name), base);
  if (target.kind === "request") return rangeOfColleague(root, await requestNumbered(root, target.number), base);

  const [committed, branch] = [headOf(root), branchOf(root)];
  const { head, warnings } =
    target.kind === "push" ? { head: committed, warnings: [] } : await commitOfWork(root, committed, target.kind);
  if (!head) {
    throw new DelphiInputError(`There are no commits on this branch of ${root} yet. Commit the work, then review it.`);
  }
  const [unread, start] = await Promise.all([
    target.kind === "uncommitted" ? warnings : uncommittedWarnings(root, target.kind === "staged"),
    base === undefined
      ? startOfPush(root, head, branch === "HEAD" ? null : branch, gated)
      : startFrom(root, head, base),
  ]);
  const workCommit = head === committed ? undefined : head;
  return {
    ...start,
    head,
    branch,
    workCommit,
    isCheckedOut: target.kind === "push",
    warnings: [...unread, ...start.warnings],
  };
}
