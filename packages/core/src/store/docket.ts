import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { errnoOf } from "../errors.js";
import { repositoryOf } from "../system/repository.js";
import { MODES, type Mode, VERDICTS, type Verdict } from "../terms.js";

export const REVIEWS_FOLDER = ".xp-gate/reviews";
export const DOCKET_FILE = `${REVIEWS_FOLDER}/docket.json`;

const text = z.string();

/** What one review left of one blocker, and the text that this holds for. Marks are packed. */
export const Ruling = z.object({
  /** Names the blocker across reviews. */
  origin: text,
  /** The finding's id in this review. Empty when it is closed. */
  id: text,
  /** 0 for the first ruling on the blocker. The newest has the highest, whatever the clocks said. */
  turn: z.number(),
  state: z.enum(["open", "waived", "closed"]),
  files: z.array(text),
  /** The marks of the quoted text. Empty when the blocker has no quote in the subject. */
  quote: text,
  /** The quote is long enough to be known by itself in any file. */
  rare: z.optional(z.boolean()),
  /** A sample of the marks of the rest of its files. */
  near: text,
  /** Of a closed blocker: a sample of what had changed since it was last upheld. */
  fix: z.optional(z.object({ added: text, removed: text })),
});
export type Ruling = z.infer<typeof Ruling>;

export interface DocketEntry {
  id: string;
  mode: Mode;
  /** `PROCESS_BLOCK` for a review that is running or was stopped: it has decided nothing. */
  verdict: Verdict;
  partial: boolean;
  /** A design's files, from the project root. Empty for inline text and in the other modes. */
  files: string[];
  branch: string;
  /** Digests of the subject with its given context, and of the three seats. */
  subject: string;
  panel: string;
  timestamp: string;
  /** The linked work tree in which the review ran. */
  tree?: string;
  head?: string;
  /** A diff that was handed in as a design, and so concerns no gate. */
  aside?: boolean;
  /** A sample of the marks of the whole subject. Records of format 1 have none. */
  sample?: string;
  /** Absent from the entries that version 0.1 wrote. */
  rulings?: Ruling[];
}

const isText = (value: unknown) => typeof value === "string";

const isRuling = ({ origin, id, turn, state, files, quote, near }: Ruling) =>
  isText(origin) && isText(id) && turn >= 0 && isText(state) && files.every(isText) && isText(quote) && isText(near);

const isEntry = ({ id, mode, verdict, files, branch, subject, rulings = [] }: DocketEntry) =>
  isText(id) &&
  MODES.includes(mode) &&
  VERDICTS.includes(verdict) &&
  files.every(isText) &&
  isText(branch) &&
  isText(subject) &&
  rulings.every(isRuling);

/**
 * A line for each review, the newest last: what the gates and the next review need, without opening any record. It is
 * checked by hand, since with 2,000 reviews a schema would take longer than all the rest of a gate.
 */
export const Docket = {
  parse(stored: unknown): { entries: DocketEntry[] } {
    const { format, entries } = stored as { format: unknown; entries: DocketEntry[] };
    if (format === 1 && entries.every(isEntry)) return { entries };
    throw new Error("This is no docket of format 1");
  },
};

export const isDecided = ({ verdict }: Pick<DocketEntry, "verdict">): boolean => verdict !== "PROCESS_BLOCK";

/** Records belong to the repository, so a linked work tree's are in the main one. */
export function recordsPath(root: string, name: string): string {
  return join(repositoryOf(root).home, REVIEWS_FOLDER, name);
}

/** Empty when nothing was ever reviewed here, and null when the docket cannot be read. */
export function readDocket(root: string): DocketEntry[] | null {
  try {
    return Docket.parse(JSON.parse(readFileSync(recordsPath(root, "docket.json"), "utf8"))).entries;
  } catch (error) {
    return errnoOf(error) === "ENOENT" ? [] : null;
  }
}
