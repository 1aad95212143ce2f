import { fold } from "./fold.js";
import { hashOfLine } from "./line-hashes.js";

export { fold };
/**
 * Marks stand for text where the text itself is not kept: a number for each line of a change and each sentence of a
 * document, whatever its file, its place or its spacing. The gates load this file, so it imports nothing.
 */

/** The marks of one file of a subject. Inline text has the path "". */
export interface MarkedFile {
  path: string;
  /** A document's sentences, or the lines that a change adds and removes. */
  own: Set<number>;
  /** The unchanged lines that a diff shows around those. */
  around: Set<number>;
}

/** Brackets and rules stand in every file, and tell none from another. */
const HAS_WORDS = /[\p{L}\p{N}]/u;

/** A finding's excerpt cuts long lines, so only the start of one counts. */
export function marksOf(units: string[]): number[] {
  return units.flatMap((unit) => (HAS_WORDS.test(unit) ? hashOfLine(fold(unit.slice(0, 600)).slice(0, 200)) : []));
}

/**
 * The sentences or statements of a line: an editor may keep a whole paragraph on one, and a comment after a statement
 * does not change it. In a diff each keeps the line's sign, so that adding it is other text than removing it.
 */
export function unitsOf(line: string, isDiff: boolean): string[] {
  const sign = isDiff ? line.charAt(0) : "";
  const text = line.slice(sign.length).replace(/^\s*(?:[-*+>]|\d+[.)])\s+(?:\[[ xX]\])?/, "");
  return text.split(/(?<=[.!?;])\s|(?<=[。！？；])|\s(?=\/\/|# )/).map((unit) => sign + unit);
}

export function markedDocument(path: string, lines: string[]): MarkedFile {
  return { path, own: new Set(lines.flatMap((line) => marksOf(unitsOf(line, false)))), around: new Set() };
}

export function markedDiff(path: string, lines: string[]): MarkedFile {
  const marked = (signs: string) =>
    new Set(lines.flatMap((line) => (signs.includes(line[0] ?? "\\") ? marksOf(unitsOf(line, true)) : [])));
  return { path, own: marked("+-"), around: marked(" ") };
}

/** A few marks that stand for many. The same few are taken from two texts that are nearly the same. */
export function sampleOf(marks: Iterable<number>, size = 8): number[] {
  return [...Int32Array.from(new Set(marks)).sort().subarray(0, size)];
}

/** How much of `marks` these files have, from 0 to 1. Of no marks they have none. */
export function shareIn(files: MarkedFile[], marks: number[]): number {
  const found = marks.filter((mark) => files.some(({ own, around }) => own.has(mark) || around.has(mark)));
  return found.length / Math.max(1, marks.length);
}

/** As a record keeps them: four bytes for each. */
export function packMarks(marks: Iterable<number>): string {
  const all = [...marks];
  const bytes = Buffer.alloc(4 * all.length);
  for (const [at, mark] of all.entries()) bytes.writeInt32BE(mark, 4 * at);
  return bytes.toString("base64");
}

export function unpackMarks(packed: string): number[] {
  const bytes = Buffer.from(packed, "base64");
  const marks: number[] = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4) marks.push(bytes.readInt32BE(at));
  return marks;
}
