import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import * as z from "zod/mini";
import { STATE_FOLDER, tryReadJson } from "../../evidence/files.js";
import { type GateResult, howToReview, Refusal, runCheck, shortCommit } from "../../evidence/gate.js";
import { checkPanel } from "../../evidence/panel.js";
import { anyList, commitId, experts, nonBlank, readApproval, round } from "../../evidence/schema.js";
import { readIndex } from "../../store/review-index.js";
import { headOf } from "../../system/git.js";
import { sha256 } from "../../system/hash.js";
import { isInside } from "../../system/project.js";

export const REQUIREMENTS_FILE = `${STATE_FOLDER}/phase-outputs/requirements-reviewed.json`;

const FIELDS = {
  mode: z.literal("requirements"),
  requirements_statement: nonBlank,
  context_file_used: z.nullable(z.string()),
  requirements_hash: z.string(),
  head_commit: commitId,
  round,
  rounds_used: z.number().check(z.gte(1, "must be 1 or more")),
  expert_verdicts: experts,
  gaps_found: anyList.check(z.length(0, "must be empty")),
  escalation_needed: z.literal(false),
};

export function requirementsHash(statement: string, context: string, timestamp: string): string {
  return sha256(statement + context + timestamp.slice(0, "YYYY-MM-DD".length));
}

function contextText(root: string, path: string): string {
  const refusal = (fault: string) => new Refusal(`In ${REQUIREMENTS_FILE}, context_file_used (${path}) ${fault}`);
  if (isAbsolute(path)) throw refusal("is not a relative path");
  if (!existsSync(join(root, path))) throw refusal("does not exist");
  const real = realpathSync(join(root, path));
  if (!isInside(realpathSync(root), real)) throw refusal("leaves the project");
  if (!statSync(real).isFile()) throw refusal("is not a regular file");
  return readFileSync(real, "utf8");
}

export function verifyRequirements(root: string): GateResult {
  return runCheck(howToReview("requirements", "FILE"), () => {
    // A store that cannot be read shuts every gate.
    readIndex(root);
    // The schema would only say that `verdict` is wrong, which invites an agent to edit the file.
    if (tryReadJson(root, REQUIREMENTS_FILE)?.verdict === "GAPS_FOUND") {
      const fault = `The last requirements review found gaps: in ${REQUIREMENTS_FILE}, verdict is "GAPS_FOUND"`;
      throw new Refusal(`${fault}. Answer them in the statement`);
    }
    const evidence = readApproval(root, REQUIREMENTS_FILE, FIELDS);
    const { requirements_statement: statement, context_file_used: context, timestamp, head_commit } = evidence;
    const warnings = checkPanel(REQUIREMENTS_FILE, evidence.expert_verdicts);
    const hash = requirementsHash(statement, context ? contextText(root, context) : "", timestamp);
    if (hash !== evidence.requirements_hash.toLowerCase()) {
      const changed = context ? `the statement, the date or ${context}` : "the statement or the date";
      throw new Refusal(`In ${REQUIREMENTS_FILE}, requirements_hash does not recompute: ${changed} has changed`);
    }
    const head = headOf(root);
    if (head === head_commit) return warnings;
    const fault = `The requirements were approved at head_commit ${shortCommit(head_commit)}, but HEAD is ${shortCommit(head)}`;
    throw new Refusal(`${fault}. The same statement is renewed with no model call`);
  });
}
