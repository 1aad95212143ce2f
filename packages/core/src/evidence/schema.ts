import * as z from "zod/mini";
import { CHANNELS, LAST_ROUND, MODES, ROLES } from "../terms.js";
import { conform, readJson } from "./files.js";

const RATIO = "a number from 0.9 to 1";

/**
 * The kinds of field that evidence is made of. A gate builds the one schema that it needs, because it runs on every
 * edit. The older package's evidence has no `format`, and an agent wrote it: less is asked of it.
 */
function fieldsFor(isOwn: boolean) {
  const absent = z.optional(z.never("absent"));
  const filled = z.string().check(z.regex(/\S/, "text that is not blank"));
  const list = z.array(z.unknown());
  const number = z.number();
  const round = z.literal(Array.from({ length: LAST_ROUND }, (_, at) => at + 1));
  const approved = z.literal("APPROVED");
  const seat = {
    role: z.enum(ROLES),
    verdict: approved,
    result_type: z.literal("delphi_expert_result"),
    requested_model: filled,
    resolved_model: z.nullable(filled),
    channel: z.enum(CHANNELS),
    error: absent,
    fallback: absent,
  };
  const seatNotes = { id: filled, expert_id: filled, confidence: number, round, mode: z.enum(MODES) };
  const concerns = { critical_issues: list, major_concerns: list, minor_concerns: list };
  const notes = { format: z.literal(1), waived: list, review_id: filled, evidence_id: filled, subjects: list };
  const ownOnly = (shape: object): object => (isOwn ? shape : {});
  return {
    isOwn,
    filled,
    list,
    number,
    round,
    commitId: z.string().check(z.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/, "a full commit id")),
    utcTime: z.iso.datetime("a UTC time such as 2026-07-25T08:00:00Z"),
    experts: z.array(z.object({ ...seat, ...ownOnly({ ...seatNotes, ...concerns }) })),
    /** A field that only the older package may leave out. */
    newer: <Field extends z.ZodMiniType>(field: Field) => (isOwn ? field : z.optional(field)),
    approval: {
      verdict: approved,
      consensus_ratio: z.number(RATIO).check(z.gte(0.9, RATIO), z.lte(1, RATIO)),
      error: absent,
      fallback: absent,
      ...ownOnly(notes),
    },
  };
}

export type Fields = ReturnType<typeof fieldsFor>;
export type Experts = z.infer<Fields["experts"]>;

/** Reads a file that must hold an approval, and beside it the fields of `shapeOf`. */
export function readApproval<Shape extends z.core.$ZodShape>(
  root: string,
  file: string,
  shapeOf: (fields: Fields, content: Record<string, unknown>) => Shape,
): z.infer<z.ZodMiniObject<Shape>> {
  const json = readJson(root, file);
  const content: Record<string, unknown> = typeof json === "object" ? { ...json } : {};
  const fields = fieldsFor("format" in content);
  const shape: Shape = { ...fields.approval, ...shapeOf(fields, content) };
  return conform(file, z.object(shape), json) as z.infer<z.ZodMiniObject<Shape>>;
}
