import { type GateResult, howToReview, Refusal, runCheck } from "../evidence/gate.js";
import { readGateSettings } from "../evidence/gate-settings.js";
import { verifyBuild } from "../modes/design/gate.js";
import { featureOf } from "../modes/documents/feature.js";
import { checkHead, checkPush, type Passed, type Push } from "../modes/walkthrough/gate.js";
import { gatedRefMatcher } from "../subject/push/remotes.js";
import { localBranches } from "../system/commits.js";
import { branchOf, git, headOf } from "../system/git.js";
import { whyGuarded } from "./edit-guard.js";
import { fileKindOf } from "./edit-target.js";

function sourceIn(root: string, commits: string[]): string | undefined {
  const flags = ["--stdin", "--no-commit-id", "--name-only", "--root", "-r", "-c", "-z"];
  const paths = new Set(git(root, ["diff-tree", ...flags], `${commits.join("\n")}\n`).split("\0"));
  return [...paths].find((path) => path && fileKindOf(root, path) !== "document");
}

/** The build gate of the branch at this tip, or of a feature that was merged into it. */
function buildGateOf(root: string, tip: string, commits: string[]): GateResult {
  const branches = [...localBranches(root)].filter(([, commit]) => commits.includes(commit));
  const name = tip === headOf(root) ? branchOf(root) : (branches.find(([, commit]) => commit === tip)?.[0] ?? "HEAD");
  const own = verifyBuild(root, featureOf(root, name, tip));
  if (own.ok) return own;
  return branches.map(([name, commit]) => verifyBuild(root, featureOf(root, name, commit))).find(({ ok }) => ok) ?? own;
}

/** A write through the shell passes the edit guard. So while the guard acts, a push of source needs the build gate too. */
function checkSourceHasDesign(root: string, { ranges, warnings }: Passed): string[] {
  const cause = whyGuarded(root);
  for (const { tip, commits } of cause ? ranges() : []) {
    const source = sourceIn(root, commits);
    const gate = source && buildGateOf(root, tip, commits);
    if (gate && !gate.ok)
      throw new Refusal(`${source} is source, which needs an approved design (${cause})`, gate.reason);
  }
  return warnings;
}

/** Whether these refs may go to the remote. */
export async function guardPush(root: string, push: Push): Promise<GateResult> {
  const { push: narrowed, fault } = readGateSettings(root);
  const isGated = await gatedRefMatcher(narrowed?.branches);
  const note = fault ? [`${fault}. Until that is mended, every branch is gated.`] : [];
  return runCheck([howToReview("code-walkthrough"), ...note].join(" "), () => [
    ...checkSourceHasDesign(root, checkPush(root, push, isGated)),
    ...note,
  ]);
}

/** Whether HEAD may be pushed. */
export function verifyPush(root: string): GateResult {
  return runCheck(howToReview("code-walkthrough"), () => checkSourceHasDesign(root, checkHead(root)));
}
