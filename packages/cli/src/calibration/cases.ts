import { readFileSync } from "node:fs";
import { DelphiInputError, MODES, type Mode, messageOf, plainLine, ROLES, shippedPath } from "@xp-gate/core";
import { parse } from "yaml";
import * as z from "zod/mini";

/** The line of a case that each twin replaces with its own passage. */
export const PASSAGE = "<passage>\n";

/** The ids of the cases whose defect shows only in an unchanged file start with this. */
export const LOOKUP_CASES = "lookup";

const lines = z.string().check(z.endsWith("\n"));

const StoredCase = z
  .strictObject({
    id: z.string().check(z.regex(/^(design|requirements|diff|lookup|acceptance)-(en|zh)-[a-z]+$/)),
    /** The seat whose focus the defect falls under. */
    concern: z.enum(ROLES),
    /** Why a good reviewer would block. No seat ever sees it. */
    defect: z.string(),
    /** A diff's commit message. */
    message: z.optional(z.string()),
    text: lines,
    /** The rest of the project, by path. The passage is then in one of these files, and not in `text`. */
    unchanged: z.optional(z.record(z.string(), lines)),
    /** With `unchanged`: the words of the subject that the passage makes wrong. */
    cause: z.optional(z.string()),
    defective: lines,
    clean: lines,
  })
  .check(
    z.refine(
      ({ text, unchanged = { text } }) => Object.values(unchanged).join("").split(PASSAGE).length === 2,
      "needs exactly one <passage> line",
    ),
  );

const CaseFile = z.strictObject({ format: z.literal(1), mode: z.enum(MODES), cases: z.array(StoredCase) });

export type Case = z.infer<typeof StoredCase> & { mode: Mode };

function readCaseFile(path: string): Case[] {
  try {
    const { data, error } = CaseFile.safeParse(parse(readFileSync(path, "utf8")));
    if (!data) throw new Error(z.prettifyError(error));
    return data.cases.map((stored) => ({ ...stored, mode: data.mode }));
  } catch (error) {
    throw new DelphiInputError(`The cases in ${path} cannot be read. Install xp-gate again.\n${messageOf(error)}`);
  }
}

export function shippedCases(): Case[] {
  const names = [...MODES, "lookups/design", "lookups/code-walkthrough"];
  return names.flatMap((name) => readCaseFile(shippedPath("calibration", `${name}.yaml`)));
}

/** The cases whose ids start with one of `prefixes`, in the set's own order. */
export function pickCases(cases: Case[], prefixes?: string[]): Case[] {
  if (!prefixes) return cases;
  // An empty prefix matches every id, so a stray comma would run, and pay for, the whole set.
  const unknown = prefixes.find((prefix) => !prefix || !cases.some(({ id }) => id.startsWith(prefix)));
  if (unknown !== undefined || prefixes.length === 0) {
    const ids = cases.map(({ id }) => id).join(", ");
    throw new DelphiInputError(`--cases: no case's id starts with "${plainLine(unknown ?? "")}". The ids are ${ids}.`);
  }
  return cases.filter(({ id }) => prefixes.some((prefix) => id.startsWith(prefix)));
}
