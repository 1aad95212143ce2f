import { digestOf } from "../system/hash.js";
import { estimateTokens } from "../system/tokens.js";
import { hashOfLine } from "./line-hashes.js";
import type { Section } from "./subject.js";

/** A few dozen lines of a section. A record lists the chunks that were read, and a part is the chunks of one prompt. */
export interface Chunk extends Section {
  /** Stays the same when an edit elsewhere, or a rebase, moves these lines. */
  id: string;
  section: Section;
  /** Its place among all the chunks of the subject. */
  index: number;
  /** Its one line is the rest of the line before, which was too long for a chunk. */
  continuesLine: boolean;
  tokens: number;
}

/** How many lines of the new and of the old file these lines of a section span. */
export function spanOf(kind: Section["kind"], lines: string[]): { lines: number; oldLines: number } {
  const without = (marks: string) =>
    kind === "hunk" ? lines.filter((line) => !marks.includes(line[0] ?? " ")).length : lines.length;
  return { lines: without("-\\"), oldLines: without("+\\") };
}

/** What the numbers in front of a hunk's lines add to a prompt. */
export function numberTokens({ kind, lines }: Pick<Chunk, "kind" | "lines">): number {
  return kind === "hunk" ? Math.ceil(1.5 * spanOf(kind, lines).lines) : 0;
}

/** True for about one line in 32, by its content alone, so that an insertion does not move every later cut. */
function endsChunk(line: string): boolean {
  return hashOfLine(line) >>> 27 === 0;
}

/** Cuts one line into slices of at most `size` characters, never inside a surrogate pair. */
function cutLine(kind: Section["kind"], line: string, size: number): string[] {
  const mark = kind === "hunk" ? line.charAt(0) : "";
  const slices: string[] = [];
  for (let from = mark.length; from < line.length; ) {
    const to = from + size - (/[\ud800-\udbff]/.test(line.charAt(from + size - 1)) ? 1 : 0);
    slices.push(mark + line.slice(from, to));
    from = to;
  }
  return slices;
}

type Run = Pick<Chunk, "lines" | "rawLines" | "line" | "oldLine" | "continuesLine">;

function* runsOf(section: Section, maxTokens: number): Generator<Run> {
  const { kind, lines, rawLines } = section;
  let { line, oldLine } = section;
  for (let from = 0; from < lines.length; ) {
    let to = from;
    let tokens = 0;
    while (to < lines.length) {
      const text = lines[to] as string;
      const cost = estimateTokens(`${text}\n`);
      if (to > from && tokens + cost > maxTokens) break;
      tokens += cost;
      to++;
      if (tokens >= maxTokens / 4 && endsChunk(text)) break;
    }
    const run = { lines: lines.slice(from, to), rawLines: rawLines.slice(from, to), line, oldLine };
    if (tokens <= maxTokens) yield { ...run, continuesLine: false };
    else {
      const raw = digestOf(run.rawLines.join());
      for (const [at, slice] of cutLine(kind, run.lines[0] as string, maxTokens).entries()) {
        yield { ...run, lines: [slice], rawLines: [`${raw}${at}`], continuesLine: at > 0 };
      }
    }
    const span = spanOf(kind, run.lines);
    line += span.lines;
    oldLine += span.oldLines;
    from = to;
  }
}

export function cutIntoChunks(sections: Section[], maxTokens: number): Chunk[] {
  const runs = sections.flatMap((section) =>
    Array.from(runsOf(section, maxTokens), (run) => ({ section, run, content: digestOf(run.rawLines.join("\n")) })),
  );
  const seen = new Map<string, number>();
  return runs.map(({ section, run, content }, index) => {
    // The id takes in what comes before and whether anything follows, so that a chunk that was dropped or moved
    // leaves an unread one beside the gap.
    const neighbour = (at: number) => (runs[at]?.section.file === section.file ? runs[at]?.content : undefined);
    const where = section.header + (section.place ?? "");
    const name = digestOf(where, neighbour(index - 1) ?? null, content, neighbour(index + 1) === undefined);
    const repeats = seen.get(name) ?? 0;
    seen.set(name, repeats + 1);
    const tokens =
      estimateTokens(run.lines.join("\n")) + (section.kind === "hunk" ? 10 : 1) + numberTokens({ ...section, ...run });
    return { ...section, ...run, section, index, tokens, id: `${name.slice(0, 20)}${repeats || ""}` };
  });
}

export function tokensOf(chunks: Chunk[]): number {
  const headers = new Set(chunks.map((chunk) => chunk.header));
  return chunks.reduce((sum, chunk) => sum + chunk.tokens, estimateTokens([...headers].join("\n")));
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

const STAYS_TOGETHER: ((previous: Chunk, next: Chunk) => boolean)[] = [
  (previous, next) => previous.file === next.file,
  (previous, next) => previous.section === next.section,
  () => false,
];

/** Fills parts of at most `room` tokens in order. It splits between files, then between hunks, and last inside one. */
export function packIntoParts(chunks: Chunk[], room: number): Chunk[][] {
  const parts: Chunk[][] = [];
  let left = 0;
  const place = (group: Chunk[], depth: number): void => {
    const isOpenFile = parts.at(-1)?.at(-1)?.header === group[0]?.header;
    const tokens = tokensOf(group);
    const added = isOpenFile && depth > 0 ? tokens - estimateTokens(group[0]?.header ?? "") : tokens;
    const staysTogether = STAYS_TOGETHER[depth];
    if (added <= left) {
      for (const chunk of group) parts.at(-1)?.push(chunk);
      left -= added;
    } else if (tokens <= room || !staysTogether) {
      parts.push([...group]);
      left = room - tokens;
    } else for (const run of runsBy(group, staysTogether)) place(run, depth + 1);
  };
  if (chunks.length > 0) place(chunks, 0);
  return parts;
}

const SMALLEST_PART = 200;

/** Two halves of a part that overflowed a seat's window, or null when it is too small to be the cause. */
export function halve(part: Chunk[]): [Chunk[], Chunk[]] | null {
  const [only] = part;
  if (!only || tokensOf(part) < SMALLEST_PART) return null;
  const chunks =
    part.length > 1
      ? part
      : Array.from(runsOf(only, Math.ceil((only.tokens - numberTokens(only)) / 2)), (run) => ({
          ...only,
          ...run,
          tokens: estimateTokens(run.lines.join("\n")),
        }));
  const middle = Math.ceil(chunks.length / 2);
  return chunks.length > 1 ? [chunks.slice(0, middle), chunks.slice(middle)] : null;
}
