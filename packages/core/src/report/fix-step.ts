import { isOpen } from "../protocol/finding.js";
import type { ReviewResult } from "../result.js";
import type { ReviewRecord } from "../store/record.js";
import { isRejection, MOST_REJECTIONS } from "../terms.js";

export function needsEscalation({ verdict, rejections }: ReviewRecord): boolean {
  return isRejection(verdict) && rejections >= MOST_REJECTIONS;
}

/** Where an agent's fix loop stands after this review. Code decides it, so that it does not rest on the skill's prose. */
export function fixStateOf(record: ReviewRecord): ReviewResult["fix"] {
  if (!record.fix || record.trial) return undefined;
  if (record.verdict === "APPROVED") return "done";
  const open = record.findings.filter(isOpen);
  if (!isRejection(record.verdict) || open.length === 0) return undefined;
  if (needsEscalation(record)) return "escalation";
  // No seat has voted on what code found in the commits themselves, and no further commit takes it out.
  if (open.some(({ votes }) => votes.length === 0)) return "history";
  return open.every(({ status }) => status === "upheld") ? "continue" : "disputed";
}
