import * as z from "zod/mini";
import type { Finding, Round } from "../protocol/types.js";
import { DECISIONS, ROLES, SEAT_VERDICTS, SEVERITIES, STANCES } from "../terms.js";

/** How a record stores the protocol's findings and rounds. */

const text = z.string();
const texts = z.array(text);
const count = z.number();
const role = z.enum(ROLES);

const excerpt = z.array(z.object({ line: z.nullable(count), text, quoted: z.boolean() }));
const file_line = z.optional(z.nullable(count));

const wording = {
  id: text,
  severity: z.enum(SEVERITIES),
  title: text,
  detail: text,
  quote: text,
  fix: text,
  replacement: z.optional(text),
  file: text,
  line: z.nullable(count),
  file_line,
  anchored: z.boolean(),
  outside: z.optional(z.boolean()),
  also_at: z.optional(z.array(count)),
  excerpt,
  citations: z.optional(z.array(z.object({ file: text, line: z.nullable(count), file_line, quote: text, excerpt }))),
  chunks: texts,
  origin: z.optional(text),
};

const vote = z.object({
  at: count,
  role,
  stance: z.enum(["raised", ...STANCES]),
  reason: text,
  same_as: z.optional(text),
});

export const finding = z.object({
  ...wording,
  criterion: z.optional(text),
  raised_by: z.array(role),
  merged: z.optional(z.array(z.object({ ...wording, role }))),
  status: z.enum(["upheld", "disputed", "withdrawn", "resolved", "waived", "noted"]),
  votes: z.array(vote),
  same_as: z.optional(text),
  text_unchanged: z.optional(z.boolean()),
  waiver: z.optional(
    z.object({
      reason: text,
      timestamp: text,
      at: count,
      by: z.optional(text),
      decision: z.optional(z.enum(DECISIONS)),
    }),
  ),
}) satisfies z.ZodMiniType<Finding>;

export const round = z.object({
  number: count,
  revision: count,
  seats: z.array(
    z.object({ role, verdict: z.enum(SEAT_VERDICTS), confidence: count, resolved_model: z.nullable(text) }),
  ),
  open: count,
  refused_chunks: z.optional(texts),
  trend: z.enum(["converging", "stable", "diverging"]),
}) satisfies z.ZodMiniType<Round>;
