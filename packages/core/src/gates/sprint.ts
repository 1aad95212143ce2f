import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { readJson, SPRINT_FILE } from "../evidence/files.js";
import { parseOrRefuse } from "../evidence/parse.js";

export const PHASES = ["PREP", "DESIGN", "BUILD", "VERIFY", "SHIP", "CLOSE"] as const;

const status = z.optional(z.string());
const time = z.optional(z.nullable(z.string()));

/** Unknown keys and statuses are kept, because other tools write to this file too. */
const Sprint = z.looseObject({
  _schema_version: z.optional(z.literal(1)),
  phase: z.optional(z.number()),
  status,
  phase_history: z.optional(
    z.array(z.looseObject({ phase: z.number(), status, started_at: time, completed_at: time })),
  ),
  outputs: z.optional(z.nullable(z.looseObject({}))),
  /** A digest of each approval that existed when the sprint closed, by file. */
  approvals_at_close: z.optional(z.looseObject({})),
});
export type Sprint = z.infer<typeof Sprint>;

/** Undefined when there is none. A file that cannot be read is a refusal. */
export function readSprint(root: string): Sprint | undefined {
  return existsSync(join(root, SPRINT_FILE))
    ? parseOrRefuse(SPRINT_FILE, Sprint, readJson(root, SPRINT_FILE))
    : undefined;
}

/** The entry of a phase that was completed or skipped. */
export function closedPhase(sprint: Sprint, phase: number) {
  const entry = sprint.phase_history?.findLast((candidate) => candidate.phase === phase);
  return entry?.status === "completed" || entry?.status === "skipped" ? entry : undefined;
}

export function isFinished(sprint: Sprint): boolean {
  if (sprint.status === "completed" || sprint.status === "merged") return true;
  return sprint.phase === PHASES.length && closedPhase(sprint, PHASES.length) !== undefined;
}
