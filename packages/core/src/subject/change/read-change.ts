import type { Config } from "../../panel/config.js";
import { maskSecrets } from "../secrets.js";
import { listSteps, type Searched, secretWarnings } from "./added-secrets.js";
import type { Change } from "./change.js";
import { diffTrees } from "./diff.js";
import { readChangedFiles } from "./files.js";
import { binarySourceWarnings, leftOutRule } from "./left-out.js";
import { emptyTree, findRange } from "./range.js";
import { uncommittedWarnings } from "./uncommitted.js";

async function readCommitted(root: string, config: Config, given?: string): Promise<Change> {
  const { head, base, commits, warnings } = await findRange(root, given);
  if (commits.length === 0) return { head, base, commits: [], files: [], warnings };
  const isOneStep = commits.length === 1 && (commits[0]?.parents.length ?? 0) <= 1;
  const [diff, history] = await Promise.all([
    diffTrees(root, base ?? emptyTree(head), head),
    isOneStep ? undefined : listSteps(root, commits),
  ]);
  const leftOut = await leftOutRule(root, config, base, diff.pairs);
  const pairs = diff.pairs.filter(({ old, now }) => (now ?? old)?.mode !== "040000");
  const searched: Searched = new Map();
  const files = await readChangedFiles(root, { ...diff, pairs }, leftOut.byChange, searched);
  const steps = history ?? pairs.map(({ old, now }) => ({ commit: head, versions: [old, now] }));
  return {
    head,
    base,
    commits: commits.map(({ id, message }) => ({ id, message: maskSecrets(message).text })),
    files,
    warnings: [...warnings, ...binarySourceWarnings(files), ...(await secretWarnings(root, commits, steps, searched))],
    leavesOut: (path) => leftOut.byPath(path) !== null,
  };
}

/** Reads the range that a push would send, or `base..HEAD`. HEAD is read once, so a later commit cannot join it. */
export async function readChange(root: string, config: Config, base?: string): Promise<Change> {
  const committed = readCommitted(root, config, base);
  // Outside a repository both fail, and the range says better why.
  const uncommitted = uncommittedWarnings(root).catch((error) => committed.then(() => Promise.reject(error)));
  const [change, warnings] = await Promise.all([committed, uncommitted]);
  return { ...change, warnings: [...warnings, ...change.warnings] };
}
