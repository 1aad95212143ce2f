import * as z from "zod/mini";
import { CHANNELS, MODES, ROLES } from "../terms.js";
import { readJson } from "./files.js";
import { Refusal } from "./gate.js";
import { parseOrRefuse } from "./parse.js";

export const anyList = z.array(z.unknown());
export const nonBlank = z.string().check(z.regex(/\S/, "must be text that is not blank"));
export const commitId = z.string().check(z.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, "must be a full commit id"));
export const round = z.literal([1, 2, 3, 4, 5]);
export const utcTime = z.iso.datetime("must be a UTC time such as 2026-07-25T08:00:00Z");

const absent = z.optional(z.never("must be absent"));
const approving = { verdict: z.literal("APPROVED"), error: absent, fallback: absent };
const RATIO = "must be a number from 0.9 to 1";

export const experts = z.array(
  z.object({
    role: z.enum(ROLES),
    ...approving,
    result_type: z.literal("delphi_expert_result"),
    channel: z.enum(CHANNELS),
    requested_model: nonBlank,
    resolved_model: z.nullable(nonBlank),
    id: nonBlank,
    expert_id: nonBlank,
    confidence: z.number(),
    round,
    mode: z.enum(MODES),
    critical_issues: anyList,
    major_concerns: anyList,
    minor_concerns: anyList,
  }),
);
export type Experts = z.infer<typeof experts>;

const EVERY_FILE = {
  format: z.literal(1),
  waived: anyList,
  review_id: nonBlank,
  evidence_id: nonBlank,
  subjects: anyList,
  ...approving,
  consensus_ratio: z.number(RATIO).check(z.gte(0.9, RATIO), z.lte(1, RATIO)),
  timestamp: utcTime,
};

/** Refuses unless the content of `file` is an approval, with these `fields` that are particular to that file. */
export function approvalIn<F extends z.core.$ZodShape>(content: object, file: string, fields: F) {
  if (!("format" in content)) throw new Refusal(`In ${file}, format is missing, so xp-gate did not write it`);
  const { timestamp } = parseOrRefuse(file, z.looseObject(EVERY_FILE), content);
  if (Date.parse(timestamp) > Date.now()) throw new Refusal(`${file} is dated in the future (${timestamp})`);
  return { ...parseOrRefuse(file, z.looseObject(fields), content), timestamp };
}

export function readApproval<F extends z.core.$ZodShape>(root: string, file: string, fields: F) {
  return approvalIn(readJson(root, file), file, fields);
}
