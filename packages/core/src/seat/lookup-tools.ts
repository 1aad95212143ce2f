import type { Tool } from "../models/model.js";
import { DEPENDENCY_PREFIX } from "../subject/dependencies/dependency.js";
import type { Match } from "../subject/snapshot/search.js";
import { LookUpError, type Snapshot } from "../subject/snapshot/snapshot.js";
import { digestOf } from "../system/hash.js";

const tool = (name: string, description: string, properties: object, ...required: string[]): Tool => ({
  name,
  description,
  parameters: { type: "object", properties, required },
});
const TEXT = { type: "string" };
const NUMBER = { type: "integer" };

/** Every call to a model pays for these words. */
export const TOOLS: Tool[] = [
  tool(
    "read_file",
    'Read up to 2000 numbered lines. side "base" is before the change.',
    { path: TEXT, start_line: NUMBER, end_line: NUMBER, side: { type: "string", enum: ["head", "base"] } },
    "path",
  ),
  tool(
    "search",
    "Find lines by JavaScript regex; (?i) in front ignores case. path and exclude take folders or globs. context: lines around a match.",
    { pattern: TEXT, path: TEXT, exclude: { type: "array", items: TEXT }, context: NUMBER },
    "pattern",
  ),
  tool(
    "list_files",
    `List tracked files in a folder or glob. In any tool, path "${DEPENDENCY_PREFIX}NAME/…" is a dependency's installed source.`,
    { path: TEXT },
  ),
];

const MOST_LINES = 2000;
const MOST_MATCHES = 100;
const MOST_LISTED = 300;
/** Unless the seat says how many, it gets `usual` lines on each side of a match, when there are `few` matches. */
const CONTEXT = { usual: 2, few: 20, most: 20 };
const WIDTH = { read_file: 1000, search: 240 };
const MOST_TOKENS = { read_file: 60_000, other: 6000 };

/** It brings a parser of regular expressions, which a review that makes no call should not load. */
export const loadSearch = () => import("../subject/snapshot/search.js");

/** What is stored of a result, line numbers aside. It holds no text of the project's. */
export type Trace = { digest: string } & Record<string, unknown>;

/** What a tool found, before it is cut to size. */
export interface Found {
  opened: string;
  /** A result is cut between two of these. */
  pieces: string[];
  mostTokens: number;
  /** What to say after the first `count` pieces. */
  notes(count: number): (string | false | undefined)[];
  trace: Trace;
  /** Whether what an earlier run of this call showed still stands. Without it, the digests must be equal. */
  bearsOut?(earlier: Trace): boolean;
}

export type Arguments = Record<string, unknown>;

function textArgument(given: Arguments, name: string, fallback?: string): string {
  const value = given[name] ?? fallback;
  if (typeof value === "string") return value;
  throw new LookUpError(`Give "${name}" as a string.`);
}

function listArgument(given: Arguments, name: string): string[] {
  const values: unknown[] = [given[name] ?? []].flat();
  if (values.length <= 50 && values.every((value) => typeof value === "string")) return values.filter(Boolean);
  throw new LookUpError(`Give "${name}" as a list of at most 50 strings.`);
}

function numberArgument(given: Arguments, name: string): number | undefined {
  if ((given[name] ?? "") === "") return undefined;
  const value = Number(given[name]);
  if (!Number.isInteger(value)) throw new LookUpError(`Give "${name}" as a whole number.`);
  return Math.max(0, value);
}

/** The line, or as much of it as fits around `column`. */
function narrowed(line: string, width: number, column = 0): string {
  if (line.length <= width) return line;
  const from = Math.max(0, Math.min(column - width / 4, line.length - width));
  return `${from > 0 ? "…" : ""}${line.slice(from, from + width).toWellFormed()}… [line cut]`;
}

/** The indexes at which a run of `length` lines with this digest starts. `opening` is its first line's digest. */
function startsOfRun(lines: string[], { digest, opening, length }: Trace): number[] {
  const hasDigest = (at: number) => digestOf(lines.slice(at, at + Number(length)).join("\n")) === digest;
  return lines.flatMap((line, at) => (digestOf(line) === opening && hasDigest(at) ? at : []));
}

/**
 * A range is traced by its lines, wherever they come to stand. Its copies are counted, or a twin could stand in for
 * lines that changed. A seat that read past the last line has also seen that nothing follows.
 */
function traceOfRange(lines: string[], wanted: string[], seesEnd: boolean): Pick<Found, "trace" | "bearsOut"> {
  const run = { digest: digestOf(wanted.join("\n")), opening: digestOf(wanted[0] ?? ""), length: wanted.length };
  const isWhole = seesEnd && wanted.length === lines.length;
  return {
    trace: isWhole ? { digest: run.digest } : { ...run, copies: startsOfRun(lines, run).length, sees_end: seesEnd },
    bearsOut(earlier) {
      if (earlier.copies === undefined) return earlier.digest === digestOf(lines.join("\n"));
      const starts = startsOfRun(lines, earlier);
      const endsFile = starts.at(-1) === lines.length - Number(earlier.length);
      return starts.length >= Number(earlier.copies) && (endsFile || !earlier.sees_end);
    },
  };
}

async function readFile(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const side = textArgument(given, "side", "").toLowerCase();
  if (!["", "head", "base"].includes(side)) throw new LookUpError('"side" is "head" or "base".');
  const [first, last] = [numberArgument(given, "start_line") || 1, numberArgument(given, "end_line") || undefined];
  if (last && last < first) throw new LookUpError('"end_line" is before "start_line".');
  const { path, lines, note } = await snapshot.read(textArgument(given, "path"), side === "base" ? "base" : "head");
  const asked = lines.slice(first - 1, last);
  const wanted = asked.slice(0, MOST_LINES);
  const range = (first > 1 || last) && wanted.length > 0 ? `:${first}-${first + wanted.length - 1}` : "";
  const seesEnd = wanted.length === asked.length && (!last || last > lines.length);
  const pastEnd = lines.length === 0 ? "The file is empty." : `The file has only ${lines.length} lines.`;
  return {
    opened: `read ${path}${range}${side === "base" ? " (base)" : ""}`,
    pieces: wanted.map((line, at) => `${first + at}: ${narrowed(line, WIDTH.read_file)}`),
    mostTokens: MOST_TOKENS.read_file,
    notes: (count) => [
      count < asked.length && `Cut: the file has ${lines.length} lines. Go on with start_line ${first + count}.`,
      asked.length === 0 && pastEnd,
      note,
    ],
    // A seat that asked past the end has learned only how long the file is.
    ...traceOfRange(lines, wanted.length > 0 ? wanted : lines, seesEnd),
  };
}

/** How many lines are shown before and after a match. */
type Reach = [before: number, after: number];

/** Each match with the lines around it, in grep's manner. No line is shown twice. */
function excerptsOf(matches: Match[], reaches: Reach[]): string[] {
  const hasContext = reaches.flat().some(Boolean);
  let shownUpTo = 0;
  return matches.map(({ path, line, text, column, fileLines }, at) => {
    const [before = 0, after = 0] = reaches[at] ?? [];
    const [follows, next] = [matches[at - 1]?.path === path, matches[at + 1]];
    const from = Math.max(line - before, follows ? shownUpTo + 1 : 1);
    const parting = hasContext && at > 0 && (!follows || from > shownUpTo + 1) ? ["--"] : [];
    shownUpTo = Math.min(line + after, next?.path === path ? next.line - 1 : line + after);
    const rows = fileLines()
      .slice(from - 1, shownUpTo)
      .map((row, offset) =>
        from + offset === line
          ? `${path}:${line}: ${narrowed(text, WIDTH.search, column)}`
          : `${from + offset}- ${narrowed(row, WIDTH.search)}`,
      );
    return [...parting, ...rows].join("\n");
  });
}

/** Of every match, shown or not, and of the lines that were shown around each. */
function digestOfMatches(matches: Match[], reaches: Reach[], unread: string[]): string {
  const texts = matches.map(({ path, line, text, fileLines }, at) => {
    const [before = 0, after = 0] = reaches[at] ?? [];
    return [path, before + after > 0 ? fileLines().slice(Math.max(0, line - 1 - before), line + after) : text];
  });
  return digestOf(JSON.stringify([texts, unread]));
}

async function search(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const [pattern, path] = [textArgument(given, "pattern"), textArgument(given, "path", "")];
  const [exclude, asked] = [listArgument(given, "exclude"), numberArgument(given, "context")];
  const { matches, unread, gaps, note } = await (await loadSearch()).searchSnapshot(snapshot, pattern, path, exclude);
  const shown = matches.slice(0, MOST_MATCHES);
  const context = Math.min(asked ?? (matches.length <= CONTEXT.few ? CONTEXT.usual : 0), CONTEXT.most);
  const reaches = (context > 0 ? shown : []).map(
    ({ line, fileLines }): Reach => [Math.min(context, line - 1), Math.min(context, fileLines().length - line)],
  );
  const uncovered = await snapshot.tellGaps(gaps);
  return {
    opened: `search ${pattern}${path && ` in ${path}`}${exclude.length > 0 ? ` except ${exclude.join(", ")}` : ""}`,
    pieces: excerptsOf(shown, reaches),
    mostTokens: MOST_TOKENS.other,
    notes: (count) => [
      count < matches.length && "Cut: more lines match. Narrow the pattern or the path, or exclude some.",
      matches.length === 0 && "No line matches.",
      note,
      ...uncovered,
    ],
    trace: { digest: digestOfMatches(matches, reaches, unread), reaches },
    bearsOut: (earlier) => earlier.digest === digestOfMatches(matches, (earlier.reaches ?? []) as Reach[], unread),
  };
}

function listing(opened: string, lines: string[], notes: (string | false)[]): Found {
  return {
    opened,
    pieces: lines.slice(0, MOST_LISTED),
    mostTokens: MOST_TOKENS.other,
    notes: (count) => [count < lines.length && `Cut: ${lines.length - count} more. Name a folder or a glob.`, ...notes],
    trace: { digest: digestOf(lines.join("\n")) },
  };
}

/** Where there are too many files, those below the first level are summed up by folder. */
async function listFiles(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const written = textArgument(given, "path", "");
  const opened = `list ${written || "."}`;
  if (written === DEPENDENCY_PREFIX) {
    const names = new Set((await snapshot.dependencies()).map(({ names }) => DEPENDENCY_PREFIX + names[0]));
    return listing(opened, [...names].sort(), [names.size === 0 && "No declared dependency is installed here."]);
  }
  const { folder, paths, gaps } = await snapshot.scope(written);
  const counts = new Map<string, number>();
  for (const path of paths) {
    const end = paths.length > MOST_LISTED ? path.indexOf("/", folder.length + 1) : -1;
    const name = end < 0 ? path : path.slice(0, end + 1);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const lines = [...counts].map(([name, count]) => (name.endsWith("/") ? `${name} (${count} files)` : name));
  return listing(opened, lines, await snapshot.tellGaps(gaps));
}

export const RUN_TOOL = new Map(Object.entries({ read_file: readFile, search, list_files: listFiles }));
