import * as z from "zod/mini";
import { CHANNELS, LEVELS, MODES, ROLES, SEAT_VERDICTS, SEVERITIES, STANCES, VERDICTS } from "../terms.js";

const text = z.string();
const texts = z.array(text);
const count = z.number();
const role = z.enum(ROLES);

const Vote = z.object({
  /** An index into the record's `rounds`. */
  at: count,
  role,
  stance: z.enum(["raised", ...STANCES]),
  reason: text,
});

const Finding = z.object({
  id: text,
  severity: z.enum(SEVERITIES),
  title: text,
  detail: text,
  quote: text,
  fix: text,
  /** Empty for inline text. On an unanchored finding it is only the seat's word. */
  file: text,
  /** Null when the quote is not in the subject as it is now. */
  line: z.nullable(count),
  /** Whether the quote was in the subject when the finding was raised. */
  anchored: z.boolean(),
  /** The lines around the quote, masked. In a diff each keeps its mark, and a removed one has no number. */
  excerpt: z.array(z.object({ line: z.nullable(count), text, quoted: z.boolean() })),
  status: z.enum(["upheld", "disputed", "withdrawn", "resolved", "waived", "noted"]),
  /** Oldest first; the first is always `raised`. */
  votes: z.array(Vote),
  same_as: z.optional(text),
  /** `at` is the first round that can take the waiver into account. */
  waiver: z.optional(z.object({ reason: text, timestamp: text, at: count })),
  /** The pieces of the subject that a seat needs in order to vote on it. */
  pieces: texts,
});

const Round = z.object({
  /** 1 to 5. Each re-review starts again at 2. */
  number: count,
  /** 0 for the first review, and one more for each re-review. */
  revision: count,
  /** A seat's verdict is `APPROVED` only when it said so and upheld no blocker. */
  seats: z.array(
    z.object({ role, verdict: z.enum(SEAT_VERDICTS), confidence: count, resolved_model: z.nullable(text) }),
  ),
  /** Blockers still open when the round ended. */
  open: count,
  trend: z.enum(["converging", "stable", "diverging"]),
});

const Spent = z.object({
  calls: count,
  input_tokens: count,
  cached_tokens: count,
  output_tokens: count,
  cost: z.optional(count),
});

const Specification = z.object({
  name: text,
  requirements: z.array(
    z.object({
      description: text,
      priority: text,
      acceptance_criteria: z.array(z.object({ given: text, when: text, then: text })),
    }),
  ),
  design_decisions: texts,
});

/** One review, as `.xp-gate/reviews/<id>/record.json` holds it. */
export const ReviewRecord = z.object({
  format: z.literal(1),
  id: text,
  mode: z.enum(MODES),
  /** `PROCESS_BLOCK` from the start, until the panel has finished. */
  verdict: z.enum(VERDICTS),
  error: z.optional(z.object({ code: text, message: text })),
  input: z.enum(["complete", "partial"]),
  level: z.enum(LEVELS),
  started_at: text,
  /** Summed over every run of this review, like `usage`. */
  duration_ms: count,
  usage: Spent,
  usage_by_seat: z.record(role, Spent),
  branch: text,
  head: z.nullable(text),
  base: z.nullable(text),
  /** A few words that name the subject: its files, its commits or its first line. */
  title: text,
  /** The subject's main language, which reports follow. */
  language: z.enum(["en", "zh"]),
  files: z.array(
    z.object({ path: text, left_out: z.nullable(z.enum(["binary", "lockfile", "generated", "ignored"])) }),
  ),
  panel: z.array(z.object({ role, model: text, endpoint: text, channel: z.enum(CHANNELS) })),
  /** The review whose ledger this one carries on. */
  continues: z.nullable(text),
  revision: count,
  addressed: text,
  /** Those of the reviews that it continues come first. */
  rounds: z.array(Round),
  findings: z.array(Finding),
  warnings: texts,
  specification: z.optional(Specification),
  /** The pieces of the subject that every seat has read. */
  pieces: texts,
  /** By which a re-review tells the seats which lines are new. */
  fingerprint: z.optional(text),
  /** Of the subject with its given context, and of that context alone. */
  digest: text,
  context_digest: text,
  /** Of a walkthrough: what came of reading the commits and rules that `key` stands for, so that it is done once. */
  reading: z.optional(z.object({ key: text, patch: text, warnings: texts })),
  /** Stored answers count only within one epoch. `--fresh` opens a new one. */
  epoch: text,
});

export type ReviewRecord = z.infer<typeof ReviewRecord>;
export type Finding = z.infer<typeof Finding>;
export type Vote = z.infer<typeof Vote>;
export type Round = z.infer<typeof Round>;
export type Spent = z.infer<typeof Spent>;
export type Specification = z.infer<typeof Specification>;
