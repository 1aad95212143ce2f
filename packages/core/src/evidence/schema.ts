import {
  anyList,
  type Fields,
  listOf,
  nullable,
  number,
  objectOf,
  oneOf,
  optional,
  type Shape,
  type Shaped,
  shape,
} from "../system/shape.js";
import { CHANNELS, MODES, ROLES } from "../terms.js";
import { conform, readJson } from "./files.js";

const matching = (pattern: RegExp) => (value: unknown) => typeof value === "string" && pattern.test(value);
const looksUtc = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/);

export const filled = shape<string>("text that is not blank", matching(/\S/));
export const commitId = shape<string>("a full commit id", matching(/^[0-9a-f]{40}([0-9a-f]{24})?$/));
export const round = oneOf(1, 2, 3, 4, 5);
export const utcTime = shape<string>(
  "a UTC time such as 2026-07-25T08:00:00Z",
  // `Date` would take the 30th of February for a day in March.
  (value) => looksUtc(value) && new Date(`${value}`).toJSON()?.slice(0, 19) === `${value}`.slice(0, 19),
);

const absent = shape<undefined>("absent", (value) => value === undefined);
const approving = { verdict: oneOf("APPROVED"), error: absent, fallback: absent };
const ratio = shape<number>(
  "a number from 0.9 to 1",
  (value) => typeof value === "number" && value >= 0.9 && value <= 1,
);

const SEAT = {
  role: oneOf(...ROLES),
  ...approving,
  result_type: oneOf("delphi_expert_result"),
  channel: oneOf(...CHANNELS),
  requested_model: filled,
  resolved_model: nullable(filled),
};

const OWN_SEAT = {
  ...SEAT,
  id: filled,
  expert_id: filled,
  confidence: number,
  round,
  mode: oneOf(...MODES),
  critical_issues: anyList,
  major_concerns: anyList,
  minor_concerns: anyList,
};

const OWN_FILE = { format: oneOf(1), waived: anyList, review_id: filled, evidence_id: filled, subjects: anyList };

export type Experts = { [Key in keyof typeof SEAT]: Shaped<(typeof SEAT)[Key]> }[];

/** The older package's evidence has no `format`, and an agent wrote it: less is asked of it. */
export interface Writer {
  isOwn: boolean;
  experts: Shape<Experts>;
  /** A field that only the older package may leave out. */
  newer<T>(field: Shape<T>): Shape<T | undefined>;
}

const OWN: Writer = { isOwn: true, experts: listOf(objectOf(OWN_SEAT)), newer: (field) => field };
const OLDER: Writer = { isOwn: false, experts: listOf(objectOf(SEAT)), newer: optional };

export const writerOf = (content: object): Writer => ("format" in content ? OWN : OLDER);

/** Reads a file that must hold an approval, and beside it the fields of `fieldsOf`. */
export function readApproval<F extends Fields>(root: string, file: string, fieldsOf: (writer: Writer) => F) {
  const content = readJson(root, file);
  const writer = writerOf(content);
  conform(file, objectOf({ ...(writer.isOwn && OWN_FILE), ...approving, consensus_ratio: ratio }), content);
  return conform(file, objectOf(fieldsOf(writer)), content);
}
