import { existsSync, realpathSync } from "node:fs";
import type { Config } from "../config/config.js";
import { DelphiError } from "../errors.js";
import type { ReviewedSubject } from "../evidence/write.js";
import type { Decision } from "../protocol/types.js";
import type { ReviewRequest } from "../request.js";
import type { Work } from "../store/bearing.js";
import type { Blocker } from "../store/blockers.js";
import type { DocketEntry } from "../store/docket.js";
import type { ReviewRecord } from "../store/record.js";
import type { Background } from "../subject/background.js";
import { CONTEXT_FILE, namedNotes, optionalNote } from "../subject/notes.js";
import type { Hidden } from "../subject/snapshot/snapshot.js";
import type { Note, Subject, Synopsis } from "../subject/subject.js";
import { projectPath } from "../system/project.js";

export interface Place {
  root: string;
  cwd: string;
  branch: string;
  config: Config;
  /** The newest review of this mode on a branch, unless a rejection of other work has come since. */
  lastReview(branch: string): ReviewRecord | undefined;
  /** The blockers on record in this mode. */
  blockers(): Blocker[];
}

/** What a mode makes of a request. */
export interface Gathered extends Pick<ReviewRecord, "head" | "base" | "branch" | "work" | "head_ref" | "aside"> {
  /** As seats see it, or its synopsis with the means to read the rest. */
  subject: Subject | (Synopsis & { read(): Promise<Subject> });
  /** As the evidence describes it. Absent when the verdict opens no gate. */
  attested?: ReviewedSubject;
  /** The subject's digest as version 0.1 made it, and whether that was enough to know this review's subject by. */
  older?: { digest: string; fits(entry: DocketEntry): boolean };
  decisions: Decision[];
  relations: Work;
  background(hidden: Hidden): Promise<Background>;
}

export type Gather = (request: ReviewRequest, place: Place) => Promise<Gathered>;

export async function readWhole({ subject }: Gathered): Promise<Subject> {
  return "read" in subject ? subject.read() : subject;
}

/** Step 0 found no subject. It ends the review as `BLOCKED`, before any call. */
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

export function findingsNote(request: ReviewRequest, { cwd }: Place): Promise<Note[]> {
  return namedNotes(
    cwd,
    pathsIn(request.findings),
    "A linter's findings (principles_findings). Check them; they may be wrong",
  );
}

export async function givenContext(request: ReviewRequest, place: Place, hasTerms = true): Promise<Note[]> {
  return [
    ...(await namedNotes(place.cwd, pathsIn(request.context), "Context from the author")),
    ...(await findingsNote(request, place)),
    ...(hasTerms ? await optionalNote(place.root, CONTEXT_FILE, `The project's terms, ${CONTEXT_FILE}`) : []),
  ];
}
