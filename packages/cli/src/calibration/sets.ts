import { DelphiInputError, type Panel, RULES } from "@xp-gate/core";
import { type Case, LOOKUP_CASES } from "./cases.js";
import { type Twin, twinsOf } from "./twin.js";

/** The groups that are scored apart. `without_lookups` repeats the cases of `in_unchanged_file`, for comparison. */
export const SETS = ["in_subject", "in_unchanged_file", "without_lookups", "criteria"] as const;
export type SetName = (typeof SETS)[number];

/** One twin, and the panel as it sits for it. */
export interface Entry {
  set: SetName;
  twin: Twin;
  panel: Panel;
}

export function entriesOf(cases: Case[], panel: Panel, comparesLookUps: boolean): Entry[] {
  const entries = (set: SetName, among: Case[], lookups: number | undefined) =>
    among.flatMap(twinsOf).map((twin) => ({ set, twin, panel: { ...panel, lookups } }));
  const inSubject = cases.filter(({ unchanged }) => !unchanged);
  const withCriteria = cases.filter(({ mode }) => RULES[mode].hasCriteria);
  const inUnchangedFile = cases.filter((one) => one.unchanged && !withCriteria.includes(one));
  if (comparesLookUps && inUnchangedFile.length === 0) {
    throw new DelphiInputError(
      `--compare-lookups needs a case whose id starts with "${LOOKUP_CASES}". Add one to --cases, or leave --cases out.`,
    );
  }
  return [
    // These are fragments with no project around them, so a seat that looked would find all that they mention missing.
    ...entries("in_subject", inSubject, 0),
    // A comparison turns look-ups on though the config has them off, since none of the user's files is within reach.
    ...entries("in_unchanged_file", inUnchangedFile, comparesLookUps ? panel.lookups || undefined : panel.lookups),
    ...entries("without_lookups", comparesLookUps ? inUnchangedFile : [], 0),
    ...entries("criteria", withCriteria, panel.lookups || undefined),
  ];
}
