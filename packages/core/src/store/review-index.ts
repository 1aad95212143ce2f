import { existsSync, readdirSync, readFileSync } from "node:fs";
import { errnoOf } from "../errors.js";
import { projectPath } from "../system/project.js";
import { MODES, type Mode, VERDICTS, type Verdict } from "../terms.js";
import { awaitsMigration } from "./migrations/pending.js";
import { REVIEW_ID, storePath, UnreadableStore } from "./paths.js";

/** `index.json` sums up the records, so that a gate opens none of them. It can always be made again from them. */
export const INDEX_FILE = "index.json";

export const BLOCKER_STATES = ["open", "waived", "withdrawn", "resolved"] as const;

/** How one review left one blocker. */
export interface BlockerOutcome {
  /** Names the blocker across reviews. */
  origin: string;
  /** The finding's id in this review. */
  id: string;
  state: (typeof BLOCKER_STATES)[number];
  title: string;
  /** The files that it is about. Inline text has the path "". */
  paths: string[];
  line?: number;
  /** The quoted lines as they stood in this review's subject, those of a diff with their sign. Empty if they did not. */
  quote: string[];
}

/** Where a verdict was given, or reused. */
export interface VerdictUse {
  /** Orders all uses in the store, whatever the clocks said. */
  sequence: number;
  branch: string;
  /** The commit under review, or for documents the one that was checked out. */
  commit: string | null;
  /** Where a change's range starts, or for documents where the branch parts from the default branch. */
  base: string | null;
  /** The linked work tree. */
  tree?: string;
  /** The documents under review, from the project root. Empty for inline text and for a change. */
  documents: string[];
  /** The branch is not one of this clone's own: `--head` or `--pr` named it. */
  is_foreign?: boolean;
  /** It is an approval that opened no gate, since something stood in its way. */
  is_held?: boolean;
}

export interface IndexEntry extends VerdictUse {
  id: string;
  mode: Mode;
  /** A diff that was handed in as a design, and so concerns no gate. */
  aside?: boolean;
  /** `PROCESS_BLOCK` for a review that is running or was stopped. */
  verdict: Verdict;
  partial: boolean;
  /** Digests of the subject with its given context, and of the three seats. */
  subject: string;
  panel: string;
  /** How many times in a row this piece of work has now been rejected. */
  rejections: number;
  blockers: BlockerOutcome[];
}

/** An entry for each use of each verdict, the newest last. */
export type ReviewIndex = IndexEntry[];

export const isDecided = ({ verdict }: { verdict: Verdict }): boolean => verdict !== "PROCESS_BLOCK";

/** The entries of one kind of subject. */
export function entriesOfKind(index: ReviewIndex, { mode, aside }: Pick<IndexEntry, "mode" | "aside">): ReviewIndex {
  return index.filter((entry) => entry.mode === mode && !entry.aside === !aside);
}

const isText = (value: unknown) => typeof value === "string";

const isOutcome = ({ origin, id, state, title, paths, quote }: BlockerOutcome) =>
  [origin, id, title].every(isText) && BLOCKER_STATES.includes(state) && paths.every(isText) && quote.every(isText);

const isEntry = ({ id, mode, verdict, documents, branch, subject, sequence, blockers }: IndexEntry) =>
  [id, branch, subject].every(isText) &&
  MODES.includes(mode) &&
  VERDICTS.includes(verdict) &&
  sequence >= 0 &&
  documents.every(isText) &&
  blockers.every(isOutcome);

/** Checked by hand, since with 2,000 reviews a schema would take longer than all the rest of a gate. */
export function parseIndex(stored: unknown): ReviewIndex {
  const { format, entries } = stored as { format: unknown; entries: ReviewIndex };
  if (format === 1 && entries.every(isEntry)) return entries;
  throw new Error("This is no index of format 1");
}

const hasRecords = (folder: string) => existsSync(folder) && readdirSync(folder).some((name) => REVIEW_ID.test(name));

/** The index as a gate reads it. It is empty only when nothing was ever reviewed here. */
export function readIndex(root: string): ReviewIndex {
  const mend = "Run `xp-gate status`, which calls no model.";
  if (awaitsMigration(root))
    throw new UnreadableStore(`The records of an earlier xp-gate have yet to be moved. ${mend}`);
  const path = storePath(root, INDEX_FILE);
  try {
    return parseIndex(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    if (errnoOf(error) === "ENOENT" && !hasRecords(storePath(root))) return [];
    const fault = `${projectPath(root, path)} cannot be read, so the open blockers are unknown`;
    throw new UnreadableStore(`${fault}. ${mend} It makes that file again from the records.`);
  }
}
