import { rmSync } from "node:fs";
import { CONSENSUS_FILE, pathInProject, tryReadJson } from "../../evidence/files.js";
import { type EvidencePlan, sharesSubject } from "../../evidence/write.js";
import type { ReviewIndex } from "../../store/review-index.js";
import type { Range } from "../../subject/change/range.js";
import { utcOf } from "../../system/time.js";
import { WALKTHROUGH_FILE } from "./approvals.js";
import { blockersAgainstRange, walkthroughsIn } from "./blocked.js";
import { keepApproval, revokeApprovals, VALID_MS } from "./kept-approvals.js";

/** Takes back the approvals of the same commit or patch, and of every commit that brings a blocker's text. */
function takeBackOthers(root: string, index: ReviewIndex, subjects: string[]): void {
  const walkthroughs = walkthroughsIn(root, index);
  const revoked: unknown[] = revokeApprovals(
    root,
    (evidence) =>
      sharesSubject(evidence, subjects) ||
      blockersAgainstRange(walkthroughs, evidence.commit, evidence.base).length > 0,
  );
  // Other people's hooks read only the files.
  for (const file of [CONSENSUS_FILE, WALKTHROUGH_FILE]) {
    if (revoked.includes(tryReadJson(root, file)?.evidence_id)) rmSync(pathInProject(root, file), { force: true });
  }
}

/** `patch` is the subject's digest, which a rebase leaves the same. */
export function evidenceOfRange(root: string, { head, base, branch }: Range, patch: string): EvidencePlan {
  const sameText = [`commit:${head}`, `patch:${patch}`];
  return {
    file: WALKTHROUGH_FILE,
    subjects: [`branch:${branch}`, ...sameText],
    fieldsOf: ({ experts, findings }, timestamp) => ({
      commit: head,
      base,
      branch,
      expires: utcOf(Date.parse(timestamp) + VALID_MS),
      confidence: Math.min(...experts.map((expert) => expert.confidence)),
      experts,
      issues: findings
        .filter((finding) => finding.status === "noted")
        .map(({ id, severity, title, file, line }) => ({ id, severity, title, file, line })),
    }),
    consensusFields: { commit: head },
    keep: (evidence) => keepApproval(root, evidence),
    blockersInTheWay: (index) => blockersAgainstRange(walkthroughsIn(root, index), head, base),
    takeBackOthers: (index) => takeBackOthers(root, index, sameText),
  };
}
