import * as z from "zod/mini";
import type { Specification } from "../protocol/types.js";
import { LEFT_OUT } from "../subject/change/change.js";
import { CHANNELS, DECISIONS, LANGUAGES, LEVELS, MODES, ROLES, SEVERITIES, VERDICTS } from "../terms.js";
import { criterion } from "./criteria-schema.js";
import { finding, round } from "./ledger-schema.js";
import { BLOCKER_STATES, type BlockerOutcome, type VerdictUse } from "./review-index.js";
import { LookUpMade } from "./turns.js";

const text = z.string();
const texts = z.array(text);
const count = z.number();
const role = z.enum(ROLES);

const decision = z.object({
  kind: z.enum(DECISIONS),
  file: text,
  quote: text,
  title: text,
  severity: z.enum(SEVERITIES),
  reason: text,
  /** The ids of the findings that it settled. */
  applied_to: texts,
});

const Spent = z.object({
  calls: count,
  input_tokens: count,
  cached_tokens: count,
  cache_write_tokens: z.optional(count),
  output_tokens: count,
  cost: z.optional(count),
});

const specification = z.object({
  name: text,
  requirements: z.array(
    z.object({
      description: text,
      priority: text,
      acceptance_criteria: z.array(z.object({ given: text, when: text, then: text })),
    }),
  ),
  design_decisions: texts,
}) satisfies z.ZodMiniType<Specification>;

const blockerOutcome = z.object({
  origin: text,
  id: text,
  state: z.enum(BLOCKER_STATES),
  title: text,
  paths: texts,
  line: z.optional(count),
  quote: texts,
}) satisfies z.ZodMiniType<BlockerOutcome>;

const verdictUse = z.object({
  sequence: count,
  branch: text,
  commit: z.nullable(text),
  base: z.nullable(text),
  tree: z.optional(text),
  documents: texts,
  is_foreign: z.optional(z.boolean()),
  is_held: z.optional(z.boolean()),
}) satisfies z.ZodMiniType<VerdictUse>;

const namedBlocker = z.object({ review: text, id: text, title: text, file: text });

/** One review, as `<id>/record.json` holds it. */
export const ReviewRecord = z.object({
  format: z.literal(3),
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
  /** The branch for which the panel was paid. */
  branch: text,
  /** Where the verdict was given, and then each place at which it was reused. */
  uses: z.array(verdictUse),
  /** Like the title, the files and the findings' lines, these follow the newest use. */
  head: z.nullable(text),
  base: z.nullable(text),
  /** The subject is a diff that was handed in as a design, so the verdict concerns no gate. */
  aside: z.optional(z.boolean()),
  /** The review took in work that is not committed. `head` is then a commit that no branch has. */
  work: z.optional(z.enum(["staged", "uncommitted"])),
  /** What `--head` named, or `#N` for `--pr N`. */
  head_ref: z.optional(text),
  /** The subject is the agent's own code, and the user lets it fix upheld blockers without asking. */
  fix: z.optional(z.boolean()),
  /** A few words that name the subject: its files, its commits or its first line. */
  title: text,
  /** The subject's main language, which reports follow. */
  language: z.enum(LANGUAGES),
  files: z.array(z.object({ path: text, left_out: z.nullable(z.enum(LEFT_OUT)) })),
  panel: z.array(z.object({ role, model: text, endpoint: text, channel: z.enum(CHANNELS) })),
  /** Three small models sat, only to show how a review goes. */
  trial: z.optional(z.boolean()),
  /** What each seat read, searched for or listed. */
  opened: z.optional(z.record(role, texts)),
  /** The review whose ledger this one carries on. */
  continues: z.nullable(text),
  revision: count,
  addressed: text,
  /** Those of the reviews that it continues come first. */
  rounds: z.array(round),
  findings: z.array(finding),
  /** The entries of `.delphi-decisions.yaml` that the seats were told of. */
  decisions: z.optional(z.array(decision)),
  /** Blockers that a seat has raised and that no ledger has: all new ones until the review ends, and then any left over. */
  heard: z.optional(z.array(finding)),
  /** How it left each blocker that it raised or voted on. */
  blockers: z.array(blockerOutcome),
  /** How many times in a row this piece of work has been rejected, this verdict included. */
  rejections: count,
  /** The origins of the blockers that have had their one ballot on this text, for an answer with no change. */
  answered: z.optional(texts),
  /** The blockers of other reviews that keep this approval from opening its gate. */
  held_by: z.optional(z.array(namedBlocker)),
  /** The open blockers that a person set aside with `--fresh`. */
  set_aside: z.optional(z.array(namedBlocker)),
  /** The files that went unread by a setting that the base lacks or, if `renamed`, by a rename. Until a person accepts that, it opens no gate. */
  unread: z.optional(z.object({ files: texts, renamed: z.optional(texts), is_accepted: z.boolean() })),
  /** A digest of each text that governed the review, such as the rules, by its label. Absent if that is not known. */
  background: z.optional(z.record(text, text)),
  /** Of a change: the seats' look-ups, and the range at which all of them last found the same. */
  lookups: z.optional(z.object({ made: z.array(LookUpMade), hold_at: z.optional(text) })),
  /** Of the newest run, which may have reused the verdict. */
  warnings: texts,
  /** About what the seats were and were not given, which holds for as long as their verdict does. */
  lasting_warnings: z.optional(texts),
  specification: z.optional(specification),
  /** Where the subject comes with criteria: how each stands, and the git tree in which the seats looked for them. */
  criteria: z.optional(z.array(criterion)),
  tree: z.optional(text),
  /** The chunks of the subject that every seat has read. */
  chunks: texts,
  /** By which a re-review tells the seats which lines are new. */
  fingerprint: z.optional(text),
  /** Of the subject with its given context, and of that context alone. */
  digest: text,
  context_digest: text,
  /** Stored answers count only within one epoch. `--fresh` opens a new one. */
  epoch: text,
});

export type ReviewRecord = z.infer<typeof ReviewRecord>;
export type Spent = z.infer<typeof Spent>;
