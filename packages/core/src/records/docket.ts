import { readFileSync } from "node:fs";
import { join } from "node:path";
import { errnoOf } from "../errors.js";
import { flag, listOf, objectOf, oneOf, type Shaped, text } from "../system/shape.js";
import { MODES, VERDICTS } from "../terms.js";

export const REVIEWS_FOLDER = ".xp-gate/reviews";
export const DOCKET_FILE = `${REVIEWS_FOLDER}/docket.json`;

export const DocketEntry = objectOf({
  id: text,
  mode: oneOf(...MODES),
  /** `PROCESS_BLOCK` for a review that is running or was stopped: it has decided nothing. */
  verdict: oneOf(...VERDICTS),
  partial: flag,
  /** A design's files, from the project root. Empty for inline text and in the other modes. */
  files: listOf(text),
  branch: text,
  /** Digests of the subject with its given context, and of the three seats. */
  subject: text,
  panel: text,
  timestamp: text,
});
export type DocketEntry = Shaped<typeof DocketEntry>;

/** A line for each review, the newest last: what the gates and the next review need, without opening any record. */
export const Docket = objectOf({ format: oneOf(1), entries: listOf(DocketEntry) });

/** Empty when nothing was ever reviewed here, and null when the docket cannot be read. */
export function readDocket(root: string): DocketEntry[] | null {
  try {
    return Docket.parse(JSON.parse(readFileSync(join(root, DOCKET_FILE), "utf8"))).entries;
  } catch (error) {
    return errnoOf(error) === "ENOENT" ? [] : null;
  }
}
