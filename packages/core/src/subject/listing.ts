import { estimateTokens } from "../system/tokens.js";
import type { Background, Enclosure } from "./background.js";
import { type Chunk, runsBy, spanOf } from "./chunks.js";

/** Lines that are shown without a gap. */
interface Run extends Pick<Chunk, "kind" | "line" | "oldLine" | "heading" | "lines"> {
  isFromStart: boolean;
  /** Only as far as the run holds its hunk's first and last line. */
  enclosure?: Enclosure;
}

/** How many lines of its function to show on each side of a hunk: the most that leaves room for every hunk. */
const REACHES = [400, 60, 30, 15, 7, 3, 0];

function runOf(chunks: Chunk[], enclosureOf: Background["enclosureOf"]): Run {
  const { kind, line, oldLine, heading, section, continuesLine } = chunks[0] as Chunk;
  const lines: string[] = [];
  for (const chunk of chunks) {
    const rest = chunk.continuesLine && lines.length > 0 ? chunk.lines[0]?.slice(kind === "hunk" ? 1 : 0) : undefined;
    if (rest === undefined) lines.push(...chunk.lines);
    else lines[lines.length - 1] += rest;
  }
  const isFromStart = line === section.line && oldLine === section.oldLine && !continuesLine;
  const whole = enclosureOf?.(section);
  const [mine, all] = [spanOf(kind, lines), spanOf(kind, section.lines)];
  const isToEnd =
    line + mine.lines === section.line + all.lines && oldLine + mine.oldLines === section.oldLine + all.oldLines;
  const enclosure = whole && { ...whole, above: isFromStart ? whole.above : 0, below: isToEnd ? whole.below : 0 };
  return { kind, line, oldLine, heading, lines, isFromStart, enclosure };
}

/** One file's runs with up to `reach` more lines on each side. Those that then meet become one. */
function widened(runs: Run[], reach: number): Run[] {
  const joined: Run[] = [];
  let shownTo = 0;
  for (const run of runs) {
    const { lines: file = [], above = 0, below = 0 } = run.enclosure ?? {};
    const unchanged = (from: number, to: number) => file.slice(from - 1, to - 1).map((line) => ` ${line}`);
    const end = run.line + spanOf(run.kind, run.lines).lines;
    const from = Math.min(run.line, Math.max(shownTo, run.line - Math.min(above, reach)));
    const to = end + Math.min(below, reach);
    const lines = [...unchanged(from, run.line), ...run.lines, ...unchanged(end, to)];
    const last = joined.at(-1);
    if (last && run.enclosure && run.isFromStart && from === shownTo) last.lines = last.lines.concat(lines);
    else joined.push({ ...run, lines, line: from, oldLine: run.oldLine - (run.line - from) });
    shownTo = to;
  }
  return joined;
}

/** As `12:+added` and `13: kept`, with their numbers in the new file. A removed line has none. */
function numbered(hunkLines: string[], first: number): string[] {
  let next = first;
  return hunkLines.map((text) => (spanOf("hunk", [text]).lines > 0 ? `${next++}:${text}` : text));
}

function showRun({ kind, line, oldLine, heading, lines, isFromStart }: Run): string {
  if (kind !== "hunk") return [...(isFromStart ? [] : [`[from line ${line}]`]), ...lines].join("\n");
  const span = spanOf(kind, lines);
  const hunkHeader = `@@ -${oldLine},${span.oldLines} +${line},${span.lines} @@ ${heading}`.trimEnd();
  return [hunkHeader, ...numbered(lines, line)].join("\n");
}

/** A part as seats read it. Each hunk stands inside its function, as far as `room` more tokens allow. */
export function listingOf(part: Chunk[], enclosureOf: Background["enclosureOf"], room: number): string {
  const follows = (previous: Chunk, next: Chunk) =>
    previous.section === next.section && next.index - previous.index < 2;
  const files = runsBy(part, (previous, next) => previous.header === next.header).map((chunks) => ({
    header: chunks[0]?.header,
    runs: runsBy(chunks, follows).map((run) => runOf(run, enclosureOf)),
  }));
  const show = (reach: number) =>
    files.flatMap(({ header, runs }) => [header || [], widened(runs, reach).map(showRun)].flat()).join("\n");
  const plain = show(0);
  for (const reach of files.some(({ runs }) => runs.some((run) => run.enclosure)) ? REACHES : []) {
    const text = show(reach);
    if (estimateTokens(text) <= estimateTokens(plain) + room) return text;
  }
  return plain;
}
