import { digestOf } from "../system/hash.js";
import type { Passage } from "./subject.js";
import { estimateTokens } from "./tokens.js";

/**
 * A short run of a passage: the unit in which the record keeps what has been read. A part, which is what one call
 * carries, is a list of pieces.
 */
export interface Piece extends Passage {
  /** Stays the same when an edit elsewhere, or a rebase, moves these lines. */
  id: string;
  passage: Passage;
  /** Its place among all the pieces of the subject. */
  index: number;
  /** Its one line is the rest of the line before, which was too long for a piece. */
  continuesLine: boolean;
  tokens: number;
}

/** How many lines of the new and of the old file these lines of a passage span. */
export function spanOf(kind: Passage["kind"], lines: string[]): { lines: number; oldLines: number } {
  const without = (marks: string) =>
    kind === "hunk" ? lines.filter((line) => !marks.includes(line[0] ?? " ")).length : lines.length;
  return { lines: without("-\\"), oldLines: without("+\\") };
}

/** FNV-1a: quick enough for every line of a large diff. */
export function hashOfLine(line: string, seed = 0x811c9dc5 | 0): number {
  let hash = seed;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return hash;
}

/** True for about one line in 32, by its content alone, so that an insertion does not move every later cut. */
function endsPiece(line: string): boolean {
  return hashOfLine(line) >>> 27 === 0;
}

/** Cuts one line into lengths of at most `size` characters, never inside a surrogate pair. */
function cutLine(kind: Passage["kind"], line: string, size: number): string[] {
  const mark = kind === "hunk" ? line.charAt(0) : "";
  const lengths: string[] = [];
  for (let from = mark.length; from < line.length; ) {
    const to = from + size - (/[\ud800-\udbff]/.test(line.charAt(from + size - 1)) ? 1 : 0);
    lengths.push(mark + line.slice(from, to));
    from = to;
  }
  return lengths;
}

type Run = Pick<Piece, "lines" | "rawLines" | "line" | "oldLine" | "continuesLine">;

function* runsOf(passage: Passage, maxTokens: number): Generator<Run> {
  const { kind, lines, rawLines } = passage;
  let { line, oldLine } = passage;
  for (let from = 0; from < lines.length; ) {
    let to = from;
    let tokens = 0;
    while (to < lines.length) {
      const text = lines[to] as string;
      const cost = estimateTokens(`${text}\n`);
      if (to > from && tokens + cost > maxTokens) break;
      tokens += cost;
      to++;
      if (tokens >= maxTokens / 4 && endsPiece(text)) break;
    }
    const run = { lines: lines.slice(from, to), rawLines: rawLines.slice(from, to), line, oldLine };
    if (tokens <= maxTokens) yield { ...run, continuesLine: false };
    else {
      const raw = digestOf(run.rawLines.join());
      for (const [at, length] of cutLine(kind, run.lines[0] as string, maxTokens).entries()) {
        yield { ...run, lines: [length], rawLines: [`${raw}${at}`], continuesLine: at > 0 };
      }
    }
    const span = spanOf(kind, run.lines);
    line += span.lines;
    oldLine += span.oldLines;
    from = to;
  }
}

export function cutIntoPieces(passages: Passage[], maxTokens: number): Piece[] {
  const runs = passages.flatMap((passage) =>
    Array.from(runsOf(passage, maxTokens), (run) => ({ passage, run, content: digestOf(run.rawLines.join("\n")) })),
  );
  const seen = new Map<string, number>();
  return runs.map(({ passage, run, content }, index) => {
    // The id takes in what comes before and whether anything follows, so that a piece that was dropped or moved
    // leaves an unread one beside the gap.
    const neighbour = (at: number) => (runs[at]?.passage.file === passage.file ? runs[at]?.content : undefined);
    const name = digestOf(passage.header, neighbour(index - 1) ?? null, content, neighbour(index + 1) === undefined);
    const repeats = seen.get(name) ?? 0;
    seen.set(name, repeats + 1);
    const tokens = estimateTokens(run.lines.join("\n")) + (passage.kind === "hunk" ? 10 : 1);
    return { ...passage, ...run, passage, index, tokens, id: `${name.slice(0, 20)}${repeats || ""}` };
  });
}

export function tokensOf(pieces: Piece[]): number {
  const headers = new Set(pieces.map((piece) => piece.header));
  return pieces.reduce((sum, piece) => sum + piece.tokens, estimateTokens([...headers].join("\n")));
}

/** Splits `items` into runs of neighbours that belong together. */
export function runsBy<T>(items: T[], together: (previous: T, next: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const [at, item] of items.entries()) {
    if (at > 0 && together(items[at - 1] as T, item)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

const SEAMS: ((previous: Piece, next: Piece) => boolean)[] = [
  (previous, next) => previous.file === next.file,
  (previous, next) => previous.passage === next.passage,
  () => false,
];

/** Fills parts of at most `room` tokens in order. It splits between files, then between hunks, and last inside one. */
export function packIntoParts(pieces: Piece[], room: number): Piece[][] {
  const parts: Piece[][] = [];
  let left = 0;
  const place = (group: Piece[], depth: number): void => {
    const isOpenFile = parts.at(-1)?.at(-1)?.header === group[0]?.header;
    const tokens = tokensOf(group);
    const added = isOpenFile && depth > 0 ? tokens - estimateTokens(group[0]?.header ?? "") : tokens;
    const seam = SEAMS[depth];
    if (added <= left) {
      for (const piece of group) parts.at(-1)?.push(piece);
      left -= added;
    } else if (tokens <= room || !seam) {
      parts.push([...group]);
      left = room - tokens;
    } else for (const run of runsBy(group, seam)) place(run, depth + 1);
  };
  if (pieces.length > 0) place(pieces, 0);
  return parts;
}

const SMALLEST_PART = 200;

/** Two halves of a part that overflowed a seat's window, or null when it is too small to be the cause. */
export function halve(part: Piece[]): [Piece[], Piece[]] | null {
  const [only] = part;
  if (!only || tokensOf(part) < SMALLEST_PART) return null;
  const pieces =
    part.length > 1
      ? part
      : Array.from(runsOf(only, Math.ceil(only.tokens / 2)), (run) => ({
          ...only,
          ...run,
          tokens: estimateTokens(run.lines.join("\n")),
        }));
  const middle = Math.ceil(pieces.length / 2);
  return pieces.length > 1 ? [pieces.slice(0, middle), pieces.slice(middle)] : null;
}
