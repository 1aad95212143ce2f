import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Specification } from "../protocol/types.js";
import type { ReviewResult } from "../report/result.js";
import { writeAtomic, writeJson } from "../system/atomic.js";
import { utcOf } from "../system/time.js";
import { keepApproval } from "./approvals.js";
import { designEvidence, designHash, olderDesignFile } from "./design.js";
import {
  CONSENSUS_FILE,
  DESIGN_FILE,
  OLDER_DESIGN_FILE,
  pathInProject,
  REQUIREMENTS_FILE,
  SPECIFICATION_FILE,
  tryReadJson,
  WALKTHROUGH_FILE,
} from "./files.js";
import { keepOutOfGit } from "./git-ignore.js";
import { requirementsEvidence } from "./requirements.js";
import { specificationYaml } from "./specification.js";
import { walkthroughEvidence } from "./walkthrough.js";

/** The subject of a verdict, as it was when the review began. */
export type ReviewedSubject =
  | {
      mode: "design";
      /** Paths from the project root, with `decodeText` of each. Empty for inline text. */
      files: { path: string; text: string; bytes?: Buffer }[];
      /** Inline text, else empty. */
      text: string;
    }
  | {
      mode: "code-walkthrough";
      head: string;
      base: string | null;
      branch: string;
      /** A digest of the patch, which a rebase leaves the same. */
      patch: string;
    }
  | {
      mode: "requirements";
      statement: string;
      /** The context file's path from the project root, and its exact UTF-8 text. */
      context: { path: string; text: string } | null;
      head: string | null;
      branch: string;
    };

const FILE_OF = { design: DESIGN_FILE, "code-walkthrough": WALKTHROUGH_FILE, requirements: REQUIREMENTS_FILE };

/** Keys that identify a subject. Two verdicts of one mode are about the same subject when they share any key. */
function subjectKeys(subject: ReviewedSubject): string[] {
  const named = (text: string) => (text.trim() ? [`text:${designHash(text)}`] : []);
  if (subject.mode === "code-walkthrough")
    return [`branch:${subject.branch}`, `commit:${subject.head}`, `patch:${subject.patch}`];
  if (subject.mode === "requirements") return [`branch:${subject.branch}`, ...named(subject.statement)];
  return [...subject.files.flatMap(({ path, text }) => [`file:${path}`, ...named(text)]), ...named(subject.text)];
}

/** The older package's evidence names a branch or a commit at most. With neither, it may be about anything. */
function isAbout(evidence: Record<string, unknown>, keys: string[]): boolean {
  const older = ["branch", "commit"].flatMap((key) => (evidence[key] ? `${key}:${evidence[key]}` : []));
  const own: unknown[] = Array.isArray(evidence.subjects) ? evidence.subjects : older;
  return own.length === 0 || keys.some((key) => own.includes(key));
}

/** Removes an earlier approval of the same text, files or branch. It only deletes, so it works on a full disk. */
export function revokeApproval(root: string, subject: ReviewedSubject): void {
  const keys = subjectKeys(subject);
  const remove = (file: string) => rmSync(pathInProject(root, file), { force: true });
  const evidence = tryReadJson(root, FILE_OF[subject.mode]);
  const isRevoked = evidence?.verdict === "APPROVED" && isAbout(evidence, keys);
  const consensus = tryReadJson(root, CONSENSUS_FILE);
  if (consensus && (consensus.mode ?? "design") === subject.mode && (isRevoked || isAbout(consensus, keys))) {
    remove(CONSENSUS_FILE);
  }
  if (!isRevoked) return;
  remove(FILE_OF[subject.mode]);
  if (subject.mode === "design") remove(SPECIFICATION_FILE);
}

/** Other people's hooks read only the files, so those go too when the approval that they hold is taken back. */
export function revokeWalkthroughFile(root: string, revoked: unknown[]): void {
  for (const file of [CONSENSUS_FILE, WALKTHROUGH_FILE]) {
    if (revoked.includes(tryReadJson(root, file)?.evidence_id)) rmSync(pathInProject(root, file), { force: true });
  }
}

/** The fields of the mode's own file, and those that the mode adds to the consensus file. */
function fieldsOf(
  subject: ReviewedSubject,
  result: ReviewResult,
  timestamp: string,
): { own: object; consensus?: object } {
  if (subject.mode === "requirements") return { own: requirementsEvidence(subject, result, timestamp) };
  if (subject.mode === "code-walkthrough") {
    return { own: walkthroughEvidence(subject, result, timestamp), consensus: { commit: subject.head } };
  }
  return { own: designEvidence(subject.files, result), consensus: { specification_path: SPECIFICATION_FILE } };
}

/** The specification as this same review wrote it. To write it anew would load the YAML library for nothing. */
function writtenBefore(root: string, review: string): string | undefined {
  const [written, evidence] = [SPECIFICATION_FILE, DESIGN_FILE].map((file) =>
    statSync(join(root, file), { throwIfNoEntry: false }),
  );
  const isUntouched = written?.isFile() && evidence && written.ctimeMs <= evidence.ctimeMs;
  return isUntouched && tryReadJson(root, DESIGN_FILE)?.review_id === review
    ? readFileSync(pathInProject(root, SPECIFICATION_FILE), "utf8")
    : undefined;
}

/** Writes the evidence that a finished review of complete input has earned, if any. Paths are from the project root. */
export async function writeEvidence(
  root: string,
  subject: ReviewedSubject,
  result: ReviewResult,
  specification?: Specification,
): Promise<{ paths: string[]; warnings: string[] }> {
  const approved = result.verdict === "APPROVED";
  const hasGaps = subject.mode === "requirements" && result.verdict === "GAPS_FOUND";
  if (result.input !== "complete" || !(approved || hasGaps)) return { paths: [], warnings: [] };
  if (approved && subject.mode === "requirements" && subject.head === null) {
    const advice = "Make a first commit and run the same review again, which calls no model.";
    return { paths: [], warnings: [`No evidence was written: an approval needs a HEAD commit. ${advice}`] };
  }

  const timestamp = utcOf(Date.now());
  const { own, consensus } = fieldsOf(subject, result, timestamp);
  const { verdict, consensus_ratio, waived, experts } = result;
  const opening = { format: 1, mode: subject.mode, verdict, timestamp, consensus_ratio };
  // `evidence_id` gives each write its own digest, so an approval renewed in the second that a sprint closed counts as new.
  const closing = { waived, review_id: result.id, evidence_id: randomUUID(), subjects: subjectKeys(subject) };
  const files = new Map<string, string | object>();
  if (subject.mode === "design" && specification) {
    const paths = subject.files.map((file) => file.path);
    files.set(SPECIFICATION_FILE, writtenBefore(root, result.id) ?? (await specificationYaml(specification, paths)));
  }
  files.set(FILE_OF[subject.mode], { ...opening, ...own, ...closing });
  if (approved) files.set(CONSENSUS_FILE, { ...opening, ...consensus, experts, ...closing });

  const paths = [...files.keys()];
  // Every path is checked before the first write, so that a refused one does not leave half of the files written.
  for (const path of paths) pathInProject(root, path);
  const warnings = keepOutOfGit(root, paths);
  if (approved && subject.mode !== "design" && olderDesignFile(root) === CONSENSUS_FILE) {
    writeJson(pathInProject(root, OLDER_DESIGN_FILE), tryReadJson(root, CONSENSUS_FILE));
  }
  if (subject.mode === "code-walkthrough") keepApproval(root, { ...opening, ...own, ...closing });
  for (const [path, content] of files) {
    if (typeof content === "string") writeAtomic(pathInProject(root, path), content);
    else writeJson(pathInProject(root, path), content);
  }
  return { paths, warnings };
}
