import type { Config } from "../../config/config.js";
import { emptyTree } from "../../system/commits.js";
import { maskSecrets } from "../secrets.js";
import { addedSecrets, type Searched } from "./added-secrets.js";
import type { Change } from "./change.js";
import { withoutFolders } from "./changed-file.js";
import { diffTrees } from "./diff.js";
import { fileWarnings } from "./file-warnings.js";
import { readChangedFiles } from "./files.js";
import { leftOutRule } from "./left-out.js";
import { fetchFilesOf } from "./partial-clone.js";
import type { Range } from "./range.js";
import { listSteps, transientFiles } from "./steps.js";

/** Reads a range as one diff. It goes by ids alone, so a commit that is made meanwhile cannot join it. */
export async function readChange(root: string, config: Config, range: Range): Promise<Change> {
  const { head, base, commits } = range;
  await fetchFilesOf(root, range);
  const isOneStep = commits.length === 1 && (commits[0]?.parents.length ?? 0) <= 1;
  const [diff, history] = await Promise.all([
    diffTrees(root, base ?? emptyTree(head), head),
    isOneStep ? undefined : listSteps(root, commits),
  ]);
  const leftOut = await leftOutRule(root, config, base, diff.pairs);
  const pairs = withoutFolders(diff.pairs);
  const searched: Searched = new Map();
  const files = await readChangedFiles(root, { ...diff, pairs }, leftOut, searched);
  const steps = history ?? pairs.map(({ old, now }) => ({ commit: head, versions: [old, now] }));
  const { leaks, warnings } = await addedSecrets(root, range, steps, searched);
  return {
    head,
    base,
    commits: commits.map(({ id, message }) => ({ id, message: maskSecrets(message).text })),
    files,
    transientFiles: transientFiles(steps, pairs),
    leaks,
    warnings: [...fileWarnings(files), ...warnings],
  };
}
