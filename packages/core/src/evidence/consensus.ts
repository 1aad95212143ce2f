import * as z from "zod/mini";
import { MODES } from "../terms.js";
import { checkNotInFuture, checkPanel } from "./approval.js";
import { CONSENSUS_FILE } from "./files.js";
import { type GateResult, howToReview, judge } from "./gate.js";
import { type Experts, type Fields, readApproval } from "./schema.js";

/** The older package keeps no expert records here, or only notes of a free form, and its times may be local. */
function consensusShape(field: Fields, { mode, experts }: Record<string, unknown>): z.core.$ZodShape {
  const hasRecords = field.isOwn || (Array.isArray(experts) && experts.some((expert) => expert?.result_type));
  return {
    mode: field.newer(z.enum(MODES)),
    ...(hasRecords && { experts: field.experts }),
    ...(field.isOwn && { timestamp: field.utcTime }),
    ...(field.isOwn && mode === "design" && { specification_path: field.filled }),
    ...(field.isOwn && mode === "code-walkthrough" && { commit: field.commitId }),
  };
}

/** Checks the newest approval of any mode, and gives its warnings. */
export function checkConsensus(root: string, file = CONSENSUS_FILE): string[] {
  const { timestamp, experts }: { timestamp?: string; experts?: Experts } = readApproval(root, file, consensusShape);
  if (timestamp) checkNotInFuture(file, timestamp);
  return experts ? checkPanel(file, experts) : [`${file} has no expert records, so its panel cannot be checked.`];
}

export function verifyConsensus(root: string): GateResult {
  return judge(howToReview("design", "FILE"), () => checkConsensus(root));
}
