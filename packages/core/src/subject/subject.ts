import type { Mode } from "../terms.js";
import type { LeftOut } from "./change/change.js";

/** What a subject is made of: a document, a hunk, or the summary of a file that has no hunk. */
export interface Section {
  kind: "document" | "hunk" | "summary";
  /** Empty for inline text. */
  file: string;
  /** What opens the file in a prompt. */
  header: string;
  /** For a hunk, the enclosing function. */
  heading: string;
  /** For a hunk, what tells its place from any other with the same lines. */
  place?: string;
  /** The number of the first line in the file, and for a hunk also in the file's old version. */
  line: number;
  oldLine: number;
  /** Masked. In a hunk, each has its diff mark. */
  lines: string[];
  /** The lines before masking, which alone can tell that a secret changed. Never sent or stored. */
  rawLines: string[];
  /** For a converted document, the file's own lines: a page's markup, or none. Never sent or stored. */
  savedLines?: string[];
}

/** Something that helps to judge the subject and is not itself under review. */
export interface Note {
  label: string;
  text: string;
  /** A rule of the team, which only the window may cut. */
  isRule?: boolean;
  /** What to tell the user if there is no room for it, or for all of a rule. */
  ifDropped?: string;
  /** On how its file was read. */
  warnings?: string[];
}

export interface Subject {
  mode: Mode;
  title: string;
  input: "complete" | "partial";
  /** Equal for two subjects only when the panel's verdict on one holds for the other. Given context aside. */
  digest: string;
  sections: Section[];
  files: { path: string; left_out: LeftOut | null }[];
  /** The lines that a level is chosen by. */
  lineCount: number;
  /** The context that the user gave. A change to it calls for a new vote. */
  given: Note[];
  /** A list of the whole, for a seat that is shown a part. */
  outline: string;
  warnings: string[];
}

/** Chinese when its characters carry more of the text than Latin words do. Code counts as Latin, so the bar is low. */
export function languageOf(subject: Subject): "en" | "zh" {
  const sample = `${subject.title}\n${subject.sections
    .slice(0, 20)
    .map((section) => section.lines.slice(0, 200).join("\n").slice(0, 4000))
    .join("\n")}`;
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const isJapanese = count(/[\u3040-\u30ff]/g) > 10;
  return !isJapanese && count(/[\u4e00-\u9fff]/g) > count(/[a-z]+/gi) / 2 ? "zh" : "en";
}
