import * as z from "zod/mini";
import { MODES } from "../terms.js";
import { approval, checkPanel, Experts } from "./approval.js";
import { CONSENSUS_FILE, conform, readChecked } from "./files.js";
import { type GateResult, howToReview, judge } from "./gate.js";

const Consensus = z.object({
  ...approval,
  mode: z.optional(z.enum(MODES)),
  timestamp: z.optional(z.iso.datetime({ offset: true, local: true, error: "a time such as 2026-07-25T08:00:00Z" })),
  experts: z.optional(z.unknown()),
});

/** The newest approval of any mode. The older package keeps no expert records here, or only notes of a free form. */
export function readConsensus(root: string, file = CONSENSUS_FILE) {
  const { format, mode, experts } = readChecked(root, file, Consensus);
  const hasRecords = format !== undefined || (Array.isArray(experts) && experts.some((expert) => expert?.result_type));
  if (!hasRecords) return { mode, warnings: [`${file} has no expert records, so its panel cannot be checked.`] };
  return { mode, warnings: checkPanel(file, conform(file, z.object({ experts: Experts }), { experts }).experts) };
}

export function verifyConsensus(root: string): GateResult {
  return judge(howToReview("design", "FILE"), () => readConsensus(root).warnings);
}
