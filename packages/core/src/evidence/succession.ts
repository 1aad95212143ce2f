import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeJson } from "../system/atomic.js";
import { digestOf } from "../system/hash.js";
import {
  CONSENSUS_FILE,
  DESIGN_FILE,
  OLDER_DESIGN_FILE,
  peek,
  placeOf,
  REQUIREMENTS_FILE,
  SPECIFICATION_FILE,
  SPRINT_FILE,
  STATE_FOLDER,
} from "./files.js";
import { closedPhase, isFinished, PHASES, type Sprint } from "./sprint.js";

export const PREVIOUS_FOLDER = `${STATE_FOLDER}/previous-sprint`;

/** The approvals that stand now, as digests by file. A walkthrough is not among them: it is bound to its commit. */
export function standingApprovals(root: string): Record<string, string> {
  const files = [CONSENSUS_FILE, DESIGN_FILE, OLDER_DESIGN_FILE, REQUIREMENTS_FILE];
  const present = files.filter((file) => peek(root, file));
  return Object.fromEntries(present.map((file) => [file, digestOf(JSON.stringify(peek(root, file)))]));
}

/**
 * The evidence files that belong to `last`: all but those written since it closed. Times are whole seconds, so digests
 * decide; only for a sprint that another tool closed does the time, and a tie then goes to the old sprint.
 */
export function approvalsOf(root: string, last: Sprint): string[] {
  const closedAt = Date.parse(closedPhase(last, PHASES.length)?.completed_at ?? "");
  const isNewer = (file: string, digest: string) =>
    last.approvals_at_close
      ? !Object.values(last.approvals_at_close).includes(digest)
      : Date.parse(String(peek(root, file)?.timestamp)) > closedAt;
  const standing = Object.entries(standingApprovals(root));
  return standing.flatMap(([file, digest]) => (isFinished(last) && isNewer(file, digest) ? [] : file));
}

/** Moves a sprint's evidence to where no gate looks, the older package's included, in place of the sprint before it. */
export function setAside(root: string, last: Sprint, approvals: string[]): void {
  const hasDesign = approvals.includes(DESIGN_FILE) || !existsSync(join(root, DESIGN_FILE));
  const files = hasDesign ? [...approvals, SPECIFICATION_FILE] : approvals;
  const asideOf = (file: string) => placeOf(root, `${PREVIOUS_FOLDER}/${basename(file)}`);
  const folder = dirname(asideOf(SPRINT_FILE));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeJson(asideOf(SPRINT_FILE), last);
  for (const file of files) if (existsSync(join(root, file))) renameSync(placeOf(root, file), asideOf(file));
}
