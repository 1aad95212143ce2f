import { type GateResult, howToReview, Refusal, runCheck } from "../evidence/gate.js";
import { readGateSettings } from "../evidence/gate-settings.js";
import { verifyBuild } from "../modes/design/gate.js";
import { featureOf } from "../modes/documents/feature.js";
import { checkHead, checkPush, type Passed, type Push } from "../modes/walkthrough/gate.js";
import { gatedRefMatcher } from "../subject/push/remotes.js";
import { localBranches } from "../system/commits.js";
import { git } from "../system/git.js";
import { whyGuarded } from "./edit-guard.js";
import { fileKindOf } from "./edit-target.js";

/** A write through the shell passes the edit guard. So while the guard acts, a push of source needs the build gate too. */
function checkSourceHasDesign(root: string, { commits, warnings }: Passed): string[] {
  const cause = whyGuarded(root);
  const ids = cause ? commits() : [];
  if (ids.length === 0) return warnings;
  const flags = ["--stdin", "--no-commit-id", "--name-only", "--root", "-r", "-c", "-z"];
  const paths = new Set(git(root, ["diff-tree", ...flags], `${ids.join("\n")}\n`).split("\0"));
  const source = [...paths].find((path) => path && fileKindOf(root, path) !== "document");
  if (!source) return warnings;
  const here = verifyBuild(root);
  // The feature may have been merged here, or be pushed from another branch.
  const isPushedWithDesign = ([name, tip]: [string, string]) =>
    ids.includes(tip) && verifyBuild(root, featureOf(root, name, tip)).ok;
  if (here.ok || [...localBranches(root)].some(isPushedWithDesign)) return warnings;
  throw new Refusal(`${source} is source, which needs an approved design (${cause})`, here.reason);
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
