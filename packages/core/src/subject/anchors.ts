import { DECISIONS_FILE } from "../system/project.js";
import { type Chunk, spanOf } from "./chunks.js";
import { fold } from "./fold.js";
import { linesOf, type Snapshot } from "./snapshot/snapshot.js";

/** One of the lines around a quote, masked. In a diff each keeps its mark, and a removed one has no number. */
export interface ExcerptLine {
  line: number | null;
  text: string;
  quoted: boolean;
}

interface Anchor {
  file: string;
  line: number | null;
  /** In a converted document, the one line of the file on which the quote stands, or null. */
  file_line?: number | null;
  excerpt: ExcerptLine[];
  /** The quote stands in a file of the project, outside the subject. */
  outside?: boolean;
  /** The other lines of the file on which the quote stands. */
  also_at?: number[];
  /** The quote without the line numbers that the seat copied with it, if it copied any. */
  quote?: string;
  /** The chunks that hold the quote. None for a quote outside the subject. */
  chunks: string[];
}

/** What tells one copy of a quote from another, the weightiest first. */
interface Hint {
  file: string;
  /** The chunks that the seat was reading. */
  chunks?: Set<string>;
  line?: number | null;
  /** A copy in any other file does not count. */
  isOnlyThere?: boolean;
}

/** Looks a quote up in the subject, and in the project's file that the hint names. With no quote, the line will do. */
export type Locate = (quote: string, hint: Hint) => Anchor | null;
/** Reads the files that will be named, so that quotes can then be looked up without waiting. */
export type Locator = (files: string[]) => Promise<Locate>;

/** What a row belongs to: a chunk of the subject, or a whole file outside it. */
type Owner = Pick<Chunk, "id" | "file" | "kind" | "line" | "lines" | "savedLines"> & { section: object };

interface Row {
  chunk: Owner;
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

const LINE_NUMBER = /^[ \t]*(\d+)[:|] ?/gm;
const MOST_MATCHES = 500;
const MOST_TIES = 5;
const MOST_FILES = 500;
const EXCERPT_MARGIN = 2;
const EXCERPT_ROWS = 16;

function rowsOf(chunks: Owner[]): Row[] {
  return chunks.flatMap((chunk) => {
    let next = chunk.line;
    return chunk.lines.map((text) => {
      const row = { chunk, text, line: Math.max(1, next), mark: chunk.kind === "hunk" ? text.charAt(0) : "" };
      next += spanOf(chunk.kind, [text]).lines;
      return row;
    });
  });
}

function viewOf(rows: Row[], hidden: string): View {
  const view: View = { text: "", rows: [], starts: [] };
  for (const [at, row] of rows.entries()) {
    if (row.chunk.section !== rows[at - 1]?.chunk.section) view.text += "\n";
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

/** The quote as given; without diff marks and a closing stop; and up to where the seat shortened it. */
function spellingsOf(quote: string): string[] {
  const bare = quote.replace(/^[ \t]*[+>-]?/gm, "").replace(/[.。;；,，]\s*$/, "");
  const opening = fold(bare.split(/\.{3}|…/).find((fragment) => fragment.trim()) ?? "");
  return [...new Set([fold(quote), fold(bare), opening.length >= 8 ? opening : ""])].filter(Boolean);
}

function lineInSaved(quote: string, lines: string[]): number | null {
  const found = finderIn([{ id: "", file: "", kind: "document", line: 1, lines, section: lines }])(quote, { file: "" });
  return found && !found.also_at ? found.line : null;
}

function anchorAt(rows: Row[], first: number, last: number, quote = ""): Anchor {
  const { chunk, line } = rows[first] as Row;
  const from = Math.max(0, first - EXCERPT_MARGIN);
  const excerpt = rows
    .slice(from, Math.min(last + 1 + EXCERPT_MARGIN, from + EXCERPT_ROWS))
    .map((row, at) => ({ row, quoted: from + at >= first && from + at <= last }))
    .filter(({ row }) => row.chunk.section === chunk.section)
    .map(({ row, quoted }) => ({ line: row.mark === "-" ? null : row.line, text: row.text.slice(0, 1000), quoted }));
  const chunks = [...new Set(rows.slice(first, last + 1).map((row) => row.chunk.id))];
  const inFile = chunk.savedLines && { file_line: lineInSaved(quote, chunk.savedLines) };
  return { file: chunk.file, line, ...inFile, excerpt, chunks };
}

/** Whether a seat that wrote `named` meant `file`. */
export function namesFile(named: string, file: string): boolean {
  const path = named.trim().replace(/:\d+.*$/, "");
  return path !== "" && file !== "" && (`/${file}`.endsWith(`/${path}`) || path.endsWith(`/${file}`));
}

/** Looks quotes up in these lines alone. The index is made at the first one. */
function finderIn(chunks: Owner[]): Locate {
  let index: { rows: Row[]; views: View[] } | undefined;
  const build = () => {
    const rows = rowsOf(chunks);
    // The new side of a diff, the old side, and both as they were shown.
    const hidden = rows.some((row) => row.mark === "-") ? ["-", "+", "none"] : ["none"];
    return { rows, views: hidden.map((mark) => viewOf(rows, mark)) };
  };
  const find: Locate = (quote, hint) => {
    index ??= build();
    const { rows, views } = index;
    if (!quote) {
      const at = rows.findIndex(
        (row) => row.line === hint.line && row.mark !== "-" && namesFile(hint.file, row.chunk.file),
      );
      return at < 0 ? null : anchorAt(rows, at, at);
    }
    const rank = ([first, last]: [number, number]) => {
      const { chunk, mark, line } = rows[first] as Row;
      const isRemoval = mark === "-" && quote.startsWith("-");
      const place =
        4 * Number(namesFile(hint.file, chunk.file)) + 2 * Number(hint.chunks?.has(chunk.id) ?? 0) + Number(isRemoval);
      const distance = hint.line ? Math.max(0, line - hint.line, hint.line - (rows[last] as Row).line) : 0;
      return { first, last, line, file: chunk.file, place, distance, isAdded: Number(mark === "+") };
    };
    const order = (a: ReturnType<typeof rank>, b: ReturnType<typeof rank>) =>
      b.place - a.place || a.distance - b.distance || b.isAdded - a.isAdded;
    for (const needle of spellingsOf(quote)) {
      const [best, ...rest] = views.flatMap((view) => [...matchesIn(view, needle)].map(rank)).sort(order);
      if (!best) continue;
      const ties = rest.filter(
        (other) => order(best, other) === 0 && other.file === best.file && other.line !== best.line,
      );
      const also_at = [...new Set(ties.map(({ line }) => line))].slice(0, MOST_TIES);
      return { ...anchorAt(rows, best.first, best.last, quote), ...(also_at.length > 0 && { also_at }) };
    }
    return null;
  };
  return (quote, hint) => {
    const asGiven = find(quote, hint);
    const [copied] = asGiven ? [] : quote.matchAll(LINE_NUMBER);
    if (!copied) return asGiven;
    const bare = quote.replace(LINE_NUMBER, "").trim();
    const anchor = bare ? find(bare, { ...hint, line: hint.line ?? Number(copied[1]) }) : null;
    return anchor && { ...anchor, quote: bare };
  };
}

/** The one file of the project that a seat means by `named`. */
function fileNamed(named: string, known: Map<string, unknown>): string | undefined {
  const path = named.trim().replace(/^\.\/|:\d+.*$/g, "");
  if (known.has(path)) return path;
  const [only, another] = [...known.keys()].filter((file) => namesFile(path, file));
  return another === undefined ? only : undefined;
}

/** With no snapshot, a quote is found in the subject or not at all. */
export function locatorFor(chunks: Chunk[], snapshot?: Snapshot): Locator {
  // The team's decisions quote the very lines that findings are about.
  const inDecisions = finderIn(chunks.filter(({ file }) => file === DECISIONS_FILE));
  const inTheRest = finderIn(chunks.filter(({ file }) => file !== DECISIONS_FILE));
  const inSubject: Locate = (quote, hint) =>
    (namesFile(hint.file, DECISIONS_FILE) ? inDecisions : inTheRest)(quote, hint);
  // In a diff's excerpts each line has its mark.
  const [kind, mark] = chunks.some((chunk) => chunk.kind !== "document")
    ? (["hunk", " "] as const)
    : (["document", ""] as const);

  return async (names) => {
    const wanted = [...new Set(names)].filter(Boolean).slice(0, MOST_FILES);
    const known = snapshot && wanted.length > 0 ? await snapshot.files() : new Map();
    const paths = new Map(wanted.map((name) => [name, fileNamed(name, known) ?? name]));
    const texts = known.size > 0 ? await snapshot?.readAll([...new Set(paths.values())]) : undefined;
    const finders = new Map(
      [...(texts ?? [])].map(([file, text]) => {
        const lines = linesOf(text).map((line) => mark + line);
        return [file, finderIn([{ id: "", file, kind, line: 1, lines, section: lines }])];
      }),
    );
    return (quote, hint) => {
      const shown = inSubject(quote, hint);
      if (shown && namesFile(hint.file, shown.file)) return shown;
      const file = paths.get(hint.file) ?? "";
      const outside = finders.get(file)?.(quote, { file, line: hint.line });
      return outside ? { ...outside, chunks: [], outside: true } : hint.isOnlyThere ? null : shown;
    };
  };
}
