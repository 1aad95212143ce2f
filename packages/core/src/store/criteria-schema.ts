import * as z from "zod/mini";
import { type Criterion, JUDGEMENTS } from "../protocol/criteria.js";

const text = z.string();
const citedLines = z.array(z.object({ file: text, line: z.number() }));

/** How a record stores a criterion. */
export const criterion = z.object({
  id: text,
  key: text,
  text,
  requirement: text,
  file: text,
  line: z.nullable(z.number()),
  quote: text,
  status: z.enum([...JUDGEMENTS, "unchecked"]),
  code: citedLines,
  tests: citedLines,
  basis: z.optional(text),
}) satisfies z.ZodMiniType<Criterion>;
