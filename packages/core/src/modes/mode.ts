import { existsSync, realpathSync } from "node:fs";
import type { Config } from "../config/config.js";
import { DelphiError } from "../errors.js";
import type { EvidencePlan } from "../evidence/write.js";
import type { Criterion } from "../protocol/criteria.js";
import type { Decision, Ledger, Specification, Wording } from "../protocol/types.js";
import type { ReviewRequest } from "../request.js";
import type { Work } from "../store/blockers.js";
import type { Store } from "../store/folder.js";
import type { ChangedInput } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import type { ReviewIndex, VerdictUse } from "../store/review-index.js";
import type { Background } from "../subject/background.js";
import { CONTEXT_FILE, namedNotes, optionalNote } from "../subject/notes.js";
import type { Hidden, Snapshot } from "../subject/snapshot/snapshot.js";
import type { Note, Subject } from "../subject/subject.js";
import { projectPath } from "../system/project.js";

/** The project in which a review runs. */
export interface Project {
  root: string;
  cwd: string;
  branch: string;
  config: Config;
  store: Store;
  /** As it was when the run began. */
  index: ReviewIndex;
}

/** A blocker that code has found. `fingerprint` stays the same for as long as the fault is the same one. */
export type FoundByCode = Pick<Wording, "title" | "detail" | "fix" | "file" | "line"> & { fingerprint: string };

/** The criteria that a subject comes with, and what an earlier review's word on them is worth now. */
export interface Checklist {
  /** Empty while a seat has yet to draw them up. */
  criteria: Criterion[];
  /** Names the project's files as the seats find them. A stored answer serves these alone. */
  tree: string;
  drawUp(specification: Specification): Promise<Criterion[]>;
  changedSince(record: ReviewRecord, snapshot: Snapshot): Promise<ChangedInput[]>;
  /** The criteria, each with what this review of the same subject found, if that still holds. */
  carriedFrom(record: ReviewRecord, snapshot: Snapshot): Promise<Criterion[]>;
  /** The criteria of a finished review, each met one with what it rests on. */
  withBases(ledger: Ledger, snapshot: Snapshot): Promise<Criterion[]>;
}

/** What a mode makes of a request. */
export interface Gathered extends Pick<ReviewRecord, "head" | "base" | "work" | "head_ref" | "aside"> {
  subject: Subject;
  /** Where the verdict will be used. */
  place: Pick<VerdictUse, "branch" | "commit" | "base" | "documents" | "is_foreign">;
  decisions: Decision[];
  relations: Work;
  background(hidden: Hidden): Promise<Background>;
  /** Absent when the verdict opens no gate. */
  evidence?: EvidencePlan;
  /** Names the snapshot, in a mode whose verdict holds only while the seats' look-ups find the same. */
  snapshotId?: string;
  /** The subject is the user's checked-out code, so the config's `checks` must pass first, and `--fix` applies. */
  runsChecks?: boolean;
  checklist?: Checklist;
  /** No seat is asked while one of these is neither gone nor waived. */
  foundByCode?: FoundByCode[];
  /** The subject's files that an `ignore` keeps from the seats, though the base's config does not. */
  ignoredBeyondBase?: string[];
  /** Those that no seat reads because they were renamed from or to an ignored or private name. */
  renamedAcross?: string[];
}

export type Gather = (request: ReviewRequest, project: Project) => Promise<Gathered>;

/** The request has no subject. It ends the review as `BLOCKED`, before any call. */
export class NothingToReview extends DelphiError {}

/** What the config and the panel keep from the seats. */
export function hiddenBy({ root, path, ignore, own }: Config, panel: { keys?(): string[] }): Hidden {
  const configs = path && existsSync(path) ? [path, realpathSync(path)] : [];
  return {
    patterns: [ignore, own.ignore],
    paths: configs.map((file) => projectPath(root, file)),
    keys: panel.keys?.() ?? [],
  };
}

/** The files of a flag that may be repeated, each once. */
export function pathsIn(given: string | string[] = []): string[] {
  return [...new Set([given].flat())].filter(Boolean);
}

export function findingsNote(request: ReviewRequest, { cwd }: Project): Promise<Note[]> {
  return namedNotes(
    cwd,
    pathsIn(request.findings),
    "A linter's findings (principles_findings). Check them; they may be wrong",
  );
}

export async function givenContext(request: ReviewRequest, project: Project, hasTerms = true): Promise<Note[]> {
  return [
    ...(await namedNotes(project.cwd, pathsIn(request.context), "Context from the author")),
    ...(await findingsNote(request, project)),
    ...(hasTerms ? await optionalNote(project.root, CONTEXT_FILE, `The project's terms, ${CONTEXT_FILE}`) : []),
  ];
}
