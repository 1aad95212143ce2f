import type { Config } from "../../config/config.js";
import { emptyTree } from "../../system/shown.js";
import { maskSecrets } from "../secrets.js";
import { listSteps, type Searched, secretWarnings } from "./added-secrets.js";
import type { Change } from "./change.js";
import { type LeftOutRule, withoutFolders } from "./changed-file.js";
import { diffTrees } from "./diff.js";
import { fileWarnings } from "./file-warnings.js";
import { readChangedFiles } from "./files.js";
import { generatedRule } from "./generated.js";
import type { Range } from "./range.js";
import { withheldRule } from "./withheld.js";

/** Reads a range as one diff. It goes by ids alone, so a commit that is made meanwhile cannot join it. */
export async function readChange(root: string, config: Config, { head, base, commits }: Range): Promise<Change> {
  const isOneStep = commits.length === 1 && (commits[0]?.parents.length ?? 0) <= 1;
  const [diff, history, withheld] = await Promise.all([
    diffTrees(root, base ?? emptyTree(head), head),
    isOneStep ? undefined : listSteps(root, commits),
    withheldRule(root, config, base),
  ]);
  const generated = await generatedRule(root, base, diff.pairs);
  const leftOut: LeftOutRule = (sides, changedLines) =>
    (sides.now ? sides.after : sides.before)
      ? (withheld(sides) ?? generated(sides, changedLines))
      : { leftOut: "binary" };
  const pairs = withoutFolders(diff.pairs);
  const searched: Searched = new Map();
  const files = await readChangedFiles(root, { ...diff, pairs }, leftOut, searched);
  const steps = history ?? pairs.map(({ old, now }) => ({ commit: head, versions: [old, now] }));
  return {
    head,
    base,
    commits: commits.map(({ id, message }) => ({ id, message: maskSecrets(message).text })),
    files,
    warnings: [...fileWarnings(files), ...(await secretWarnings(root, commits, steps, searched))],
  };
}
