import * as z from "zod/mini";
import { CONSENSUS_FILE } from "../evidence/files.js";
import { type GateResult, howToReview, runCheck } from "../evidence/gate.js";
import { checkPanel } from "../evidence/panel.js";
import { parseOrRefuse } from "../evidence/parse.js";
import { experts, readApproval } from "../evidence/schema.js";
import { GATE_OF } from "../modes/gates.js";
import { readIndex } from "../store/review-index.js";
import { MODES } from "../terms.js";

/** Checks the newest approval of any mode. */
export function verifyConsensus(root: string): GateResult {
  return runCheck(howToReview("design", "FILE"), () => {
    // A store that cannot be read shuts every gate.
    readIndex(root);
    const evidence = readApproval(root, CONSENSUS_FILE, { mode: z.enum(MODES), experts });
    parseOrRefuse(CONSENSUS_FILE, z.looseObject(GATE_OF[evidence.mode].consensusFields), evidence);
    return checkPanel(CONSENSUS_FILE, evidence.experts);
  });
}
