import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { conform, readJson, SPRINT_FILE } from "./files.js";

export const PHASES = ["PREP", "DESIGN", "BUILD", "VERIFY", "SHIP", "CLOSE"] as const;

/** Loose throughout: other tools keep keys of their own here, and the older package has more statuses. */
const sprintSchema = () =>
  z.looseObject({
    _schema_version: z.optional(z.literal(1)),
    phase: z.optional(z.number()),
    status: z.optional(z.string()),
    phase_history: z.optional(
      z.array(
        z.looseObject({
          phase: z.number(),
          status: z.optional(z.string()),
          started_at: z.nullish(z.string()),
          completed_at: z.nullish(z.string()),
        }),
      ),
    ),
    outputs: z.nullish(z.looseObject({})),
    /** A digest of each approval that stood when the sprint closed, by file. */
    approvals_at_close: z.optional(z.record(z.string(), z.string())),
  });
export type Sprint = z.infer<ReturnType<typeof sprintSchema>>;

/** Undefined when there is none. A file that cannot be read is a refusal. */
export function readSprint(root: string): Sprint | undefined {
  return existsSync(join(root, SPRINT_FILE))
    ? conform(SPRINT_FILE, sprintSchema(), readJson(root, SPRINT_FILE))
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
