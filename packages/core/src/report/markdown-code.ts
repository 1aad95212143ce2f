import { plainLine } from "../system/plain.js";

/** Models write code between backticks. These find it, so that each kind of report can show it as code. */

export interface TextPart {
  text: string;
  isCode: boolean;
}

/** Models also open a fence at the end of a sentence, close it at the end of a line of code, or never close it. */
const BLOCK = /(?<![`~])(`{3,}|~{3,})[^\s`~]*[ \t]*\r?\n(.*?)(?:(?<![`~])\1[`~]*(?=[ \t]*$)|^[ \t]*\1[`~]*|(?!.))/gms;
const SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

function partsOf(text: string, pattern: RegExp): TextPart[] {
  // Splitting gives the prose, the fence and the code, in turn.
  return text.split(pattern).flatMap((part, at) => (at % 3 === 1 ? [] : { text: part, isCode: at % 3 === 2 }));
}

/** The fenced blocks and the prose between them. A block's language is dropped, since forges act on some. */
export function blocksIn(text: string): TextPart[] {
  return partsOf(text, BLOCK)
    .map((part) => ({ ...part, text: part.isCode ? part.text.trimEnd() : part.text.trim() }))
    .filter((part) => part.text !== "");
}

/** The code spans and the prose between them. */
export function spansIn(text: string): TextPart[] {
  return partsOf(text, SPAN).filter((part) => part.text !== "");
}

function fenceFor(code: string, shortest: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), shortest));
}

/** One line as a code span that none of its own backticks can end. */
export function codeSpan(line: string): string {
  const fence = fenceFor(line, 1);
  return fence.length === 1 ? line && `\`${line}\`` : `${fence} ${line} ${fence}`;
}

export function codeBlock(code: string, info = ""): string {
  const fence = fenceFor(code, 3);
  return `${fence}${info}\n${code}\n${fence}`;
}

/** Pieces of Markdown as one line. A space keeps two spans' backticks apart. */
export function joinSpans(pieces: string[]): string {
  return pieces.reduce((all, piece) => all + (all.endsWith("`") && piece.startsWith("`") ? " " : "") + piece, "");
}

/** A line that starts no list and no slash command, and underlines no heading. */
export function asParagraph(line: string): string {
  return line.trim().replace(/^(\d*)([-+=/:.)])/, "$1\\$2");
}

/** Code with its lines and indentation, and otherwise as harmless as `plainLine` makes it. */
export function plainCode(code: string): string {
  return code
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/[^ \t]+/g, (word) => plainLine(word)))
    .join("\n");
}
