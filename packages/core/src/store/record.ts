import * as z from "zod/mini";
import { isObject } from "../json.js";
import type { Specification } from "../protocol/types.js";
import { LEFT_OUT } from "../subject/change/change.js";
import { CHANNELS, DECISIONS, LEVELS, MODES, ROLES, SEVERITIES, VERDICTS } from "../terms.js";
import { Ruling } from "./docket.js";
import { finding, round } from "./ledger-schema.js";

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

/** One review, as `.xp-gate/reviews/<id>/record.json` holds it. */
const reviewRecord = z.object({
  format: z.literal(2),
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
  /** The linked work tree in which it last ran. */
  tree: z.optional(text),
  /** The subject is a diff that was handed in as a design, so the verdict concerns no gate. */
  aside: z.optional(z.boolean()),
  /** The walkthrough took in work that is not committed. `head` is then a commit that no branch has. */
  work: z.optional(z.enum(["staged", "uncommitted"])),
  /** What `--head` named, or `#N` for `--pr N`. */
  head_ref: z.optional(text),
  /** A few words that name the subject: its files, its commits or its first line. */
  title: text,
  /** The subject's main language, which reports follow. */
  language: z.enum(["en", "zh"]),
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
  /** Of a stopped review: the new blockers that its seats had raised, those of the unfinished round too. */
  heard: z.optional(z.array(finding)),
  /** The other branches that existed when a design was approved. Its specification does not go to them. */
  earlier_branches: z.optional(texts),
  /** What the verdict means for each blocker. The docket repeats them. */
  rulings: z.optional(z.array(Ruling)),
  /** The blockers of other reviews that keep this approval from opening its gate. */
  held_by: z.optional(z.array(z.object({ review: text, id: text, title: text, file: text }))),
  /** Of the newest run, which may have reused the verdict. */
  warnings: texts,
  /** About what the seats were and were not given, which holds for as long as their verdict does. */
  lasting_warnings: z.optional(texts),
  specification: z.optional(specification),
  /** The chunks of the subject that every seat has read. */
  chunks: texts,
  /** By which a re-review tells the seats which lines are new. */
  fingerprint: z.optional(text),
  /** By which later reviews know the subject's text. Format 1 has none. */
  marks: z.optional(z.array(z.object({ path: text, own: text, around: text }))),
  /** Of the subject with its given context, and of that context alone. */
  digest: text,
  context_digest: text,
  /** Of a walkthrough: what came of reading the commits and rules that `key` stands for, so that it is done once. */
  reading: z.optional(z.object({ key: text, patch: text, warnings: texts, has_decisions: z.optional(z.boolean()) })),
  /** Stored answers count only within one epoch. `--fresh` opens a new one. */
  epoch: text,
});

export type ReviewRecord = z.infer<typeof reviewRecord>;
export type Spent = z.infer<typeof Spent>;

/** Format 1 called chunks pieces, and merged no findings. */
function upgraded(stored: unknown): unknown {
  if (!isObject(stored) || stored.format !== 1 || !Array.isArray(stored.findings)) return stored;
  const renamed = ({ pieces, ...rest }: Record<string, unknown>) => ({ ...rest, chunks: pieces });
  const findings = stored.findings.map((one) => ({ ...renamed(one), raised_by: [one.votes[0].role] }));
  return { ...renamed(stored), format: 2, findings };
}

export const ReviewRecord = { parse: (stored: unknown): ReviewRecord => reviewRecord.parse(upgraded(stored)) };
