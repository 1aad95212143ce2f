import { objectOf, oneOf } from "../system/shape.js";
import { MODES } from "../terms.js";
import { checkNotInFuture, checkPanel } from "./approval.js";
import { CONSENSUS_FILE, conform } from "./files.js";
import { type GateResult, howToReview, judge } from "./gate.js";
import { commitId, filled, readApproval, utcTime, writerOf } from "./schema.js";

const FIELDS_OF = {
  design: { specification_path: filled },
  "code-walkthrough": { commit: commitId },
  requirements: {},
};

/** Checks the newest approval of any mode, and gives its warnings. */
export function checkConsensus(root: string, file = CONSENSUS_FILE): string[] {
  const content = readApproval(root, file, ({ newer }) => ({ mode: newer(oneOf(...MODES)) }));
  const { isOwn, experts } = writerOf(content);
  // The older package's times may be local, and it keeps no expert records here, or only notes of a free form.
  if (isOwn && content.mode) {
    const { timestamp } = conform(file, objectOf({ timestamp: utcTime, ...FIELDS_OF[content.mode] }), content);
    checkNotInFuture(file, timestamp);
  }
  const notes = "experts" in content && Array.isArray(content.experts) ? content.experts : [];
  if (isOwn || notes.some((note) => note?.result_type))
    return checkPanel(file, conform(file, objectOf({ experts }), content).experts);
  return [`${file} has no expert records, so its panel cannot be checked.`];
}

export function verifyConsensus(root: string): GateResult {
  return judge(howToReview("design", "FILE"), () => checkConsensus(root));
}
