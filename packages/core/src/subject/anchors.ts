import type { Finding } from "../records/record.js";
import { type Piece, spanOf } from "./pieces.js";

interface Anchor extends Pick<Finding, "file" | "line" | "excerpt"> {
  /** The pieces that hold the quote. */
  pieces: string[];
}

/** Looks a quote up. Where it stands twice, the named file wins, then the pieces that the seat was reading. */
export type Locate = (quote: string, hint: { file: string; pieces: Set<string> }) => Anchor | null;

interface Row {
  piece: Piece;
  text: string;
  /** In the new file. A removed line has the number of the line that follows it there. */
  line: number;
  mark: string;
}

/** The rows of one side of a diff as one folded string, with the offset at which each row starts. */
interface View {
  text: string;
  rows: number[];
  starts: number[];
}

const MOST_MATCHES = 500;
const EXCERPT_MARGIN = 2;
const EXCERPT_ROWS = 16;

/** Models re-wrap what they quote, drop its emphasis and swap its punctuation, so none of that counts. */
function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s*`"'“”‘’「」]/g, "");
}

function rowsOf(pieces: Piece[]): Row[] {
  return pieces.flatMap((piece) => {
    let next = piece.line;
    return piece.lines.map((text) => {
      const row = { piece, text, line: Math.max(1, next), mark: piece.kind === "hunk" ? text.charAt(0) : "" };
      next += spanOf(piece.kind, [text]).lines;
      return row;
    });
  });
}

function viewOf(rows: Row[], hidden: string): View {
  const view: View = { text: "", rows: [], starts: [] };
  for (const [at, row] of rows.entries()) {
    if (row.piece.passage !== rows[at - 1]?.piece.passage) view.text += "\n";
    if (row.mark === hidden || row.mark === "\\") continue;
    view.rows.push(at);
    view.starts.push(view.text.length);
    view.text += fold(row.text.slice(row.mark.length));
  }
  return view;
}

function rowAt({ rows, starts }: View, offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle - 1;
  }
  return rows[low] as number;
}

function* matchesIn(view: View, needle: string): Generator<[first: number, last: number]> {
  let at = view.text.indexOf(needle);
  for (let count = 0; at >= 0 && count < MOST_MATCHES; count++, at = view.text.indexOf(needle, at + 1)) {
    yield [rowAt(view, at), rowAt(view, at + needle.length - 1)];
  }
}

/** The quote as given; without diff marks, line numbers and a closing stop; and up to where the seat shortened it. */
function spellingsOf(quote: string): string[] {
  const bare = quote.replace(/^[ \t]*(\d+[:|] ?)?[+>-]?/gm, "").replace(/[.。;；,，]\s*$/, "");
  const opening = fold(bare.split(/\.{3}|…/).find((length) => length.trim()) ?? "");
  return [...new Set([fold(quote), fold(bare), opening.length >= 8 ? opening : ""])].filter(Boolean);
}

function anchorAt(rows: Row[], first: number, last: number): Anchor {
  const { piece, line } = rows[first] as Row;
  const from = Math.max(0, first - EXCERPT_MARGIN);
  const excerpt = rows
    .slice(from, Math.min(last + 1 + EXCERPT_MARGIN, from + EXCERPT_ROWS))
    .map((row, at) => ({ row, quoted: from + at >= first && from + at <= last }))
    .filter(({ row }) => row.piece.passage === piece.passage)
    .map(({ row, quoted }) => ({ line: row.mark === "-" ? null : row.line, text: row.text.slice(0, 1000), quoted }));
  const pieces = [...new Set(rows.slice(first, last + 1).map((row) => row.piece.id))];
  return { file: piece.file, line, excerpt, pieces };
}

/** Whether a seat that wrote `named` meant `file`. */
export function namesFile(named: string, file: string): boolean {
  const path = named.trim().replace(/:\d+.*$/, "");
  return path !== "" && file !== "" && (`/${file}`.endsWith(`/${path}`) || path.endsWith(`/${file}`));
}

export function locatorFor(pieces: Piece[]): Locate {
  let index: { rows: Row[]; views: View[] } | undefined;
  const build = () => {
    const rows = rowsOf(pieces);
    // The new side of a diff, the old side, and both as they were shown.
    const hidden = rows.some((row) => row.mark === "-") ? ["-", "+", "none"] : ["none"];
    return { rows, views: hidden.map((mark) => viewOf(rows, mark)) };
  };
  return (quote, hint) => {
    for (const needle of spellingsOf(quote)) {
      index ??= build();
      const { rows, views } = index;
      const merit = ([first]: [number, number]) => {
        const { piece, mark } = rows[first] as Row;
        const isChanged = mark === "+" ? 2 : Number(mark === "-" && quote.startsWith("-")) * 3;
        return Number(namesFile(hint.file, piece.file)) * 8 + Number(hint.pieces.has(piece.id)) * 4 + isChanged;
      };
      const [best] = views.flatMap((view) => [...matchesIn(view, needle)]).sort((a, b) => merit(b) - merit(a));
      if (best) return anchorAt(rows, ...best);
    }
    return null;
  };
}
