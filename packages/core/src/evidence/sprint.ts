import { existsSync } from "node:fs";
import { join } from "node:path";
import { anyObject, listOf, nullable, number, objectOf, oneOf, optional, type Shaped, text } from "../system/shape.js";
import { conform, readJson, SPRINT_FILE } from "./files.js";

export const PHASES = ["PREP", "DESIGN", "BUILD", "VERIFY", "SHIP", "CLOSE"] as const;

const status = optional(text);
const time = optional(nullable(text));

/** Loose throughout: other tools keep keys of their own here, and the older package has more statuses. */
const Sprint = objectOf({
  _schema_version: optional(oneOf(1)),
  phase: optional(number),
  status,
  phase_history: optional(listOf(objectOf({ phase: number, status, started_at: time, completed_at: time }))),
  outputs: optional(nullable(anyObject)),
  /** A digest of each approval that stood when the sprint closed, by file. */
  approvals_at_close: optional(anyObject),
});
export type Sprint = Partial<Shaped<typeof Sprint>> & Record<string, unknown>;

/** Undefined when there is none. A file that cannot be read is a refusal. */
export function readSprint(root: string): Sprint | undefined {
  return existsSync(join(root, SPRINT_FILE)) ? conform(SPRINT_FILE, Sprint, readJson(root, SPRINT_FILE)) : undefined;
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
