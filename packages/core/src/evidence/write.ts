import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { ReviewResult } from "../result.js";
import type { BlockerInTheWay } from "../store/blockers.js";
import type { ReviewRecord } from "../store/record.js";
import type { ReviewIndex } from "../store/review-index.js";
import { utcOf } from "../system/time.js";
import { isRejection, type Mode } from "../terms.js";
import { CONSENSUS_FILE, pathInProject, tryReadJson } from "./files.js";
import { keepOutOfGit, writeUnpublished } from "./unpublished.js";

/** What a mode says of the evidence for one subject, as that was when the review began. Paths are from the root. */
export interface EvidencePlan {
  file: string;
  /** A rejection takes back the evidence with which it shares any of these keys. */
  subjects: string[];
  /** The fields that are particular to this mode's file. */
  fieldsOf(result: ReviewResult, timestamp: string): object;
  /** What the mode adds to the consensus file. */
  consensusFields?: object;
  /** Further files that are written and taken back with the evidence. */
  companions?: Record<string, (record: ReviewRecord) => Promise<string | undefined>>;
  /** The file is written for a rejection too. */
  recordsRejections?: boolean;
  /** Why an approval cannot be written yet. */
  obstacle?: string;
  /** Keeps a copy in the store, so that several approvals can hold at once. */
  keep(evidence: { review_id: string }): void;
  /** The blockers that would keep the gate shut in spite of an approval. `index` has that approval. */
  blockersInTheWay(index: ReviewIndex): BlockerInTheWay[];
  /** Takes back the approvals of other subjects that a rejection overrules. `index` has that rejection. */
  takeBackOthers?(index: ReviewIndex): void;
}

export function sharesSubject(evidence: Record<string, unknown> | undefined, subjects: string[]): boolean {
  return Array.isArray(evidence?.subjects) && evidence.subjects.some((key) => subjects.includes(key));
}

/** Removes an earlier approval of the same subject. It only deletes, so it works on a full disk. */
export function takeBackEvidence(root: string, mode: Mode, { file, subjects, companions = {} }: EvidencePlan): void {
  const remove = (path: string) => rmSync(pathInProject(root, path), { force: true });
  const evidence = tryReadJson(root, file);
  const isTakenBack = evidence?.verdict === "APPROVED" && sharesSubject(evidence, subjects);
  const consensus = tryReadJson(root, CONSENSUS_FILE);
  if (consensus?.mode === mode && (isTakenBack || sharesSubject(consensus, subjects))) remove(CONSENSUS_FILE);
  if (isTakenBack) for (const path of [file, ...Object.keys(companions)]) remove(path);
}

/** Writes the evidence that a finished review of complete input has earned, if any. */
export async function writeEvidence(
  root: string,
  plan: EvidencePlan,
  record: ReviewRecord,
  result: ReviewResult,
): Promise<{ paths: string[]; warnings: string[] }> {
  const { mode, verdict, consensus_ratio, waived, experts } = result;
  const isApproved = verdict === "APPROVED";
  if (result.input !== "complete" || !(isApproved || (plan.recordsRejections && isRejection(verdict))))
    return { paths: [], warnings: [] };
  if (isApproved && plan.obstacle) return { paths: [], warnings: [`No evidence was written: ${plan.obstacle}`] };

  const timestamp = utcOf(Date.now());
  const opening = { format: 1, mode, verdict, timestamp, consensus_ratio };
  // `evidence_id` gives each write its own digest, so an approval renewed in the second that a sprint closed counts as new.
  const closing = {
    waived,
    set_aside: record.set_aside,
    accepted_unread: record.unread?.files,
    review_id: result.id,
    evidence_id: randomUUID(),
    subjects: plan.subjects,
  };
  const evidence = { ...opening, ...plan.fieldsOf(result, timestamp), ...closing };
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const files = new Map<string, string>();
  for (const [path, contentOf] of Object.entries(plan.companions ?? {})) {
    const content = await contentOf(record);
    if (content !== undefined) files.set(path, content);
  }
  files.set(plan.file, json(evidence));
  if (isApproved) files.set(CONSENSUS_FILE, json({ ...opening, ...plan.consensusFields, experts, ...closing }));

  const paths = [...files.keys()];
  // Every path is checked before the first write, so that a refused one does not leave half of the files written.
  for (const path of paths) pathInProject(root, path);
  const warnings = keepOutOfGit(root, paths);
  if (isApproved) plan.keep(evidence);
  for (const [path, content] of files) writeUnpublished(root, path, content);
  return { paths, warnings };
}
