import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { readJson } from "../../evidence/files.js";
import { Refusal, shortCommit } from "../../evidence/gate.js";
import { checkPanel } from "../../evidence/panel.js";
import { howItEnded } from "../../evidence/rejection.js";
import { anyList, approvalIn, commitId, experts, nonBlank, utcTime } from "../../evidence/schema.js";
import { isDecided } from "../../store/review-index.js";
import { branchOf } from "../../system/git.js";
import { repositoryOf } from "../../system/repository.js";
import { checkNotRejected, type Walkthroughs } from "./blocked.js";
import { keptApprovals, VALID_MS } from "./kept-approvals.js";

export const WALKTHROUGH_FILE = ".code-walkthrough-result.json";

const FIELDS = {
  mode: z.literal("code-walkthrough"),
  commit: commitId,
  /** Null when the range reaches back to a root commit. */
  base: z.nullable(commitId),
  branch: nonBlank,
  expires: utcTime,
  confidence: z.number(),
  experts,
  issues: anyList,
};

/** The range of an approved walkthrough that is still in force. */
export interface Approval {
  commit: string;
  base: string | null;
  warnings: string[];
}

function approvalOf(content: object): Approval {
  const { commit, base, timestamp, expires, experts } = approvalIn(content, WALKTHROUGH_FILE, FIELDS);
  const warnings = checkPanel(WALKTHROUGH_FILE, experts);
  if (Date.parse(expires) - Date.parse(timestamp) !== VALID_MS) {
    throw new Refusal(`In ${WALKTHROUGH_FILE}, expires is not exactly one hour after timestamp`);
  }
  if (Date.parse(expires) <= Date.now()) {
    throw new Refusal(`The walkthrough expired at ${expires}. An unchanged patch is renewed with no model call`);
  }
  if (base === commit) throw new Refusal(`In ${WALKTHROUGH_FILE}, base is the commit itself, so the range is empty`);
  return { commit, base, warnings };
}

type Kept = ReturnType<typeof keptApprovals>;

function approvalInFile({ root, reviews }: Walkthroughs, kept: Kept): Approval {
  if (!existsSync(join(root, WALKTHROUGH_FILE))) {
    const branch = branchOf(root);
    const newest = reviews.findLast((entry) => isDecided(entry) && entry.branch === branch);
    if (newest?.is_held)
      throw new Refusal(`The approval ${newest.id} wrote no evidence. The same review says why, with no model call`);
    if (!newest) throw new Refusal(`No code walkthrough has been approved: ${WALKTHROUGH_FILE} is missing`);
    if (newest.verdict === "APPROVED") {
      throw new Refusal(`${WALKTHROUGH_FILE} is missing. An approved patch is renewed with no model call`);
    }
    throw new Refusal(
      `The newest code walkthrough (${newest.id}) ${howItEnded(newest)}. ${WALKTHROUGH_FILE} is missing`,
    );
  }
  const content = readJson(root, WALKTHROUGH_FILE);
  if (kept.some(({ isRevoked, evidence }) => isRevoked && evidence.evidence_id === content.evidence_id)) {
    throw new Refusal(`A later walkthrough has overruled the approval in ${WALKTHROUGH_FILE}`);
  }
  return approvalOf(content);
}

function attempt(read: () => Approval): Approval | Error {
  try {
    return read();
  } catch (error) {
    return error as Error;
  }
}

/** The approvals in force, and the refusal for a commit that has none. */
export function readApprovals(walkthroughs: Walkthroughs) {
  const { root } = walkthroughs;
  const kept = keptApprovals(root);
  const inFile = attempt(() => approvalInFile(walkthroughs, kept));
  // What this work tree wrote last is read from its file alone, so that to remove or spoil the file closes the gate.
  const { tree } = repositoryOf(root);
  const last = kept.findLast((copy) => copy.tree === tree)?.evidence;
  const isInFile = ({ commit, base }: Kept[number]["evidence"]) => commit === last?.commit && base === last.base;
  const copiesOf = (commit: string) =>
    kept.flatMap(({ isRevoked, evidence, tree: writer }) =>
      isRevoked || evidence.commit !== commit || (writer === tree && isInFile(evidence))
        ? []
        : attempt(() => approvalOf(evidence)),
    );
  return {
    of: (commit: string): Approval[] =>
      [inFile, ...copiesOf(commit)].flatMap((one) => (one instanceof Error || one.commit !== commit ? [] : one)),
    /** `mismatch` completes "The walkthrough is for commit X, but …". */
    refuse(commit: string | null, mismatch: string, remedy?: string): never {
      if (commit) checkNotRejected(walkthroughs, commit);
      if (inFile instanceof Error) throw inFile;
      throw new Refusal(`The walkthrough is for commit ${shortCommit(inFile.commit)}, but ${mismatch}`, remedy);
    },
  };
}
