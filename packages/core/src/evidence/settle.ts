import type { Specification } from "../records/record.js";
import type { ReviewResult } from "../report/result.js";

/** The subject of a verdict, as it was when the review began. */
export type Attested =
  | {
      mode: "design";
      /** Paths from the project root, with `decodeText` of each. Empty for inline text. */
      files: { path: string; text: string }[];
      /** Inline text, else empty. */
      text: string;
      /** Present on an approval. */
      specification?: Specification;
    }
  | { mode: "code-walkthrough"; head: string; base: string | null; branch: string }
  | {
      mode: "requirements";
      statement: string;
      /** The context file's path from the project root, and its exact UTF-8 text. */
      context: { path: string; text: string } | null;
      head: string | null;
    };

/** Takes back an earlier approval of the same text, files or branch. It needs no free disk space. */
export function takeBack(_root: string, _subject: Attested): void {}

/** Writes the evidence that a finished review of complete input has earned, if any. Paths are from the project root. */
export async function writeEvidence(
  _root: string,
  _subject: Attested,
  _result: ReviewResult,
): Promise<{ paths: string[]; warnings: string[] }> {
  return { paths: [], warnings: [] };
}
