import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CONSENSUS_FILE, pathInProject, SPRINT_FILE, STATE_FOLDER, tryReadJson } from "../evidence/files.js";
import { forgetCopy } from "../evidence/kept-copy.js";
import { GATE_OF } from "../modes/gates.js";
import { writeJson } from "../system/atomic.js";
import { digestOf } from "../system/hash.js";
import { closedPhase, isFinished, PHASES, type Sprint } from "./sprint.js";

/** For each mode whose approval ends with the sprint, its evidence file and then those that go with it. */
const SPRINT_EVIDENCE = Object.values(GATE_OF).flatMap(({ files, endsWithSprint }) => (endsWithSprint ? [files] : []));

export const PREVIOUS_FOLDER = `${STATE_FOLDER}/previous-sprint`;

/** A digest of each evidence file that belongs to a sprint, by path. */
export function approvalDigests(root: string): Record<string, string> {
  const files = [CONSENSUS_FILE, ...SPRINT_EVIDENCE.flatMap((files) => files.slice(0, 1))];
  const present = files.filter((file) => tryReadJson(root, file));
  return Object.fromEntries(present.map((file) => [file, digestOf(JSON.stringify(tryReadJson(root, file)))]));
}

/**
 * The evidence files that belong to the `last` sprint: all but those written after it closed. Timestamps have only
 * whole seconds, so the files are compared with the digests saved at the close. Another tool saves no digests: then the
 * timestamps decide, and a file from the very second of the close belongs to the old sprint.
 */
export function inheritedApprovals(root: string, last: Sprint): string[] {
  const closedAt = Date.parse(closedPhase(last, PHASES.length)?.completed_at ?? "");
  const isNewer = (file: string, digest: string) =>
    last.approvals_at_close
      ? !Object.values(last.approvals_at_close).includes(digest)
      : Date.parse(String(tryReadJson(root, file)?.timestamp)) > closedAt;
  const current = Object.entries(approvalDigests(root));
  return current.flatMap(([file, digest]) => (isFinished(last) && isNewer(file, digest) ? [] : file));
}

/** Moves a sprint's state and evidence to a folder that no gate reads, replacing the sprint that was kept there. */
export function archiveSprint(root: string, last: Sprint, approvals: string[]): void {
  const isLeaving = (file: string) => approvals.includes(file) || !existsSync(join(root, file));
  const files = [...approvals, ...SPRINT_EVIDENCE.flatMap(([file = "", ...more]) => (isLeaving(file) ? more : []))];
  for (const file of approvals) if (file !== CONSENSUS_FILE) forgetCopy(root, tryReadJson(root, file)?.review_id);
  const archivePath = (file: string) => pathInProject(root, `${PREVIOUS_FOLDER}/${basename(file)}`);
  const folder = dirname(archivePath(SPRINT_FILE));
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  writeJson(archivePath(SPRINT_FILE), last);
  for (const file of files) if (existsSync(join(root, file))) renameSync(pathInProject(root, file), archivePath(file));
}
