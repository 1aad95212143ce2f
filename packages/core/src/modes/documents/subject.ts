import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { DelphiInputError } from "../../errors.js";
import type { ReviewRequest } from "../../request.js";
import { completenessOf } from "../../subject/completeness.js";
import { noteOfDecisions } from "../../subject/decisions.js";
import { maskName } from "../../subject/file-name.js";
import { checkSize, readUserFile } from "../../subject/read-file.js";
import { type DocumentText, withPageConverted } from "../../subject/readable/document.js";
import { readableDocument, warningsOf } from "../../subject/readable/readable.js";
import { maskedWarning } from "../../subject/secrets.js";
import type { Note, Section, Subject } from "../../subject/subject.js";
import { unixLines } from "../../system/decode.js";
import { headOf } from "../../system/git.js";
import { digestOf } from "../../system/hash.js";
import { projectPath } from "../../system/project.js";
import type { Mode } from "../../terms.js";
import type { DecisionsInForce } from "../decisions.js";
import { type Gathered, NothingToReview, type Project } from "../mode.js";
import { RULES } from "../rules.js";
import type { Feature } from "./feature.js";

export interface Document extends DocumentText {
  /** From the project root. Empty for inline text. */
  path: string;
  /** The file as it is saved. */
  bytes?: Buffer;
}

/** The files and the inline text of a request, each file once. */
export async function readDocuments(request: ReviewRequest, { root, cwd }: Project): Promise<Document[]> {
  if (request.base) {
    throw new DelphiInputError("--base names a range of commits. Add --mode code-walkthrough, or leave it out.");
  }
  const documents: Document[] = [];
  let bytes = Buffer.byteLength(request.text ?? "");
  checkSize(bytes, "The text");
  for (const name of request.files ?? []) {
    const whole = resolve(cwd, name);
    const file = await readUserFile(whole, name);
    const path = file.isFile ? projectPath(root, join(realpathSync(dirname(whole)), basename(whole))) : "";
    if (path && documents.some((document) => document.path === path)) continue;
    bytes += file.bytes.length;
    checkSize(bytes, "The subject");
    documents.push({ ...file, path });
  }
  if (!request.text) return documents;
  const inline = await withPageConverted({ text: request.text.replace(/^\ufeff/, "") }, "The text");
  return [...documents, { ...inline, path: "" }];
}

function sectionOf({ path, text, encoding, converted }: Document): Section & { secrets: string[]; remarks: string[] } {
  // Line ends and trailing white space are ignored, so that saving a file again does not get a new review.
  const lines = unixLines(text).normalize("NFC").split("\n");
  const raw = lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
  const view = readableDocument({ text: raw, encoding, converted }, path);
  return {
    kind: "document",
    file: maskName(path),
    header: path && `File: ${JSON.stringify(maskName(path))}`,
    heading: "",
    line: 1,
    oldLine: 1,
    lines: view.text.split("\n"),
    rawLines: raw.split("\n"),
    ...(converted && { savedLines: converted.page?.split("\n") ?? [] }),
    secrets: view.secrets,
    remarks: view.remarks,
  };
}

export function placeOfDocuments(root: string, { files }: Subject, { branch, forkPoint }: Feature): Gathered["place"] {
  return { branch, commit: headOf(root), base: forkPoint(), documents: files.map(({ path }) => path) };
}

export function subjectOfDocuments(
  mode: Mode,
  documents: Document[],
  given: Note[],
  decided: DecisionsInForce,
): Subject {
  const sections = documents.map(sectionOf);
  const texts = sections.map((section) => section.rawLines.join("\n"));
  const paths = documents.flatMap((document) => document.path || []);
  // A notebook or a page is judged by the text that is in it.
  const shown = sections
    .map(({ remarks, lines, rawLines }) => (remarks.length > 0 ? lines : rawLines).join("\n"))
    .join("\n\n");
  // An export with a title such as "Document" alone is an empty shell and no request.
  const isShell = documents.some(({ converted }) => converted);
  const judged = completenessOf(shown, mode);
  const input = judged === "none" && isShell ? "partial" : judged;
  if (input === "none") {
    const cause = shown.trim()
      ? "the text only asks for a review, or asks about one"
      : paths.length > 0
        ? `${paths.join(", ")} is empty`
        : "no file or text was given";
    throw new NothingToReview(
      "NO_SUBJECT",
      `There is nothing to review: ${cause}. Give the ${RULES[mode].hasCriteria ? "specification" : mode} itself, as a file or as text.`,
    );
  }
  const headings = ({ file, lines }: Section) => [file, ...lines.filter((line) => /^#{1,3} /.test(line))];
  const opening = sections[0]?.lines.find((line) => /[\p{L}\p{N}]/u.test(line)) ?? "";
  return {
    mode,
    input,
    title: maskName(paths.join(", ")) || [...opening.slice(0, 200).replace(/^[#\s]+/, "")].slice(0, 80).join(""),
    // Names and order are left out, so that renaming a rejected file or pasting its text does not get a new review.
    digest: digestOf(...texts.map((text) => digestOf(text)).sort()),
    sections,
    files: paths.map((path) => ({ path, left_out: null })),
    lineCount: sections.reduce((sum, section) => sum + section.lines.length, 0),
    given: [...given, ...noteOfDecisions(decided.decisions)],
    outline: sections.flatMap(headings).join("\n").trim(),
    warnings: sections
      .flatMap(({ file, secrets }) => maskedWarning(file || "The text", secrets))
      .concat(decided.warnings)
      .concat(warningsOf(sections.map(({ file, remarks }) => [file || "The text", remarks]))),
  };
}
