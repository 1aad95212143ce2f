import * as z from "zod/mini";
import { DOCKET_FILE, type DocketEntry, REVIEWS_FOLDER, readDocket } from "../records/docket.js";
import { CHANNELS, type Mode, modelKey, ROLES } from "../terms.js";
import { Refusal } from "./gate.js";

const absent = z.optional(z.never("absent"));
const RATIO = "a number from 0.9 to 1";

export const filled = z.string().check(z.regex(/\S/, "text that is not blank"));
export const commitId = z.string().check(z.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, "a full commit id"));
export const utcTime = z.iso.datetime("a UTC time such as 2026-07-25T08:00:00Z");

/** What every approval says. The older package's evidence has no `format`. */
export const approval = {
  format: z.optional(z.literal(1)),
  verdict: z.literal("APPROVED"),
  consensus_ratio: z.number(RATIO).check(z.gte(0.9, RATIO), z.lte(1, RATIO)),
  error: absent,
  fallback: absent,
};

export const Experts = z.array(
  z.object({
    role: z.enum(ROLES),
    verdict: z.literal("APPROVED"),
    result_type: z.literal("delphi_expert_result"),
    requested_model: filled,
    resolved_model: z.nullable(filled),
    channel: z.enum(CHANNELS),
    error: absent,
    fallback: absent,
  }),
);

/** UTC in whole seconds, as every evidence file spells a time. */
export function utcOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, "Z");
}

/** The rules of the panel: three seats, and three different models as requested and as resolved. Gives warnings. */
export function checkPanel(file: string, experts: z.infer<typeof Experts>): string[] {
  if (experts.length !== ROLES.length) throw new Refusal(`${file} has ${experts.length} expert records, not three`);
  const empty = ROLES.find((role) => !experts.some((expert) => expert.role === role));
  if (empty) throw new Refusal(`${file} has no record for the ${empty} seat`);
  for (const field of ["requested_model", "resolved_model"] as const) {
    const models = experts.flatMap((expert) => expert[field] ?? []).map(modelKey);
    const shared = models.find((model, at) => models.indexOf(model) !== at);
    if (shared) throw new Refusal(`In ${file}, two seats share the ${field} ${shared}`);
  }
  return experts
    .filter((expert) => expert.resolved_model === null)
    .map((expert) => `The provider did not say which model answered for the ${expert.role} seat.`);
}

export function checkNotInFuture(file: string, timestamp: string): void {
  if (Date.parse(timestamp) > Date.now()) throw new Refusal(`${file} is dated in the future (${timestamp})`);
}

/** The reviews of one mode that reached a verdict, the newest last. */
export function decidedReviews(root: string, mode: Mode): DocketEntry[] {
  const docket = readDocket(root);
  if (docket) return docket.filter((entry) => entry.mode === mode && entry.verdict !== "PROCESS_BLOCK");
  const remedy = `Restore it, or move ${REVIEWS_FOLDER} aside and run \`xp-gate review\` again.`;
  throw new Refusal(`${DOCKET_FILE} cannot be read, so the newest ${mode} verdict is unknown`, remedy);
}
