import { isObject } from "../json.js";
import type { Tool, ToolCall } from "../models/model.js";
import type { LookUpMade } from "../store/turns.js";
import { LookUpError, type Snapshot } from "../subject/snapshot/snapshot.js";
import { digestOf } from "../system/hash.js";
import { estimateTokens } from "../system/tokens.js";

export interface ToolResult {
  text: string;
  /** What was read, searched for or listed, in a few words. Absent when the call failed. */
  opened?: string;
  /** By which a later run tells whether this call would still find the same. */
  read?: LookUpMade;
}

export interface LookUps {
  /** How many turns of a conversation may call tools. */
  turns: number;
  /** Lists the project while the seats are still on their first turn, so that no look-up has to wait for that. */
  prepare(): void;
  /** Runs one turn's calls at once. Together their results take about `room` tokens at most. */
  run(calls: ToolCall[], room: number): Promise<ToolResult[]>;
  /** Runs a call of an earlier review again, and tells whether it finds the same, line numbers aside. */
  findsTheSame(made: LookUpMade): Promise<boolean>;
  /** On the files that the seats have seen otherwise than they are saved. */
  warnings(): string[];
}

const tool = (name: string, description: string, properties: object, ...required: string[]): Tool => ({
  name,
  description,
  parameters: { type: "object", properties, required },
});
const TEXT = { type: "string" };
const NUMBER = { type: "integer" };

export const TOOLS: Tool[] = [
  tool(
    "read_file",
    'Read a file of the project, with line numbers. side "base" reads it as it was before the change.',
    { path: TEXT, start_line: NUMBER, end_line: NUMBER, side: { type: "string", enum: ["head", "base"] } },
    "path",
  ),
  tool(
    "search",
    "Find the lines that match a regular expression; (?i) in front ignores case. path is a folder, file or glob.",
    { pattern: TEXT, path: TEXT },
    "pattern",
  ),
  tool("list_files", "List the project's files, or those in a folder or glob.", { path: TEXT }),
];

const MOST_CALLS = 16;
const MOST_RESULT_TOKENS = 6000;
const MOST_MATCHES = 100;
const MOST_LISTED = 300;
const WIDTH = { read_file: 1000, search: 240 };
/** The fence around a result, and the line that says that it was cut. */
const FRAME_TOKENS = 70;

/** It brings a parser of regular expressions, which a review that makes no call should not load. */
const loadSearch = () => import("../subject/snapshot/search.js");

/** What a tool found, before it is cut to size. `rest` says how to get what follows the first `count` lines. */
interface Found {
  opened: string;
  lines: string[];
  rest(count: number): string | undefined;
}

type Arguments = Record<string, unknown>;

function textArgument(given: Arguments, name: string, fallback?: string): string {
  const value = given[name] ?? fallback;
  if (typeof value === "string") return value;
  throw new LookUpError(`Give "${name}" as a string.`);
}

function lineArgument(given: Arguments, name: string): number | undefined {
  const value = Number(given[name] ?? 0);
  if (!Number.isInteger(value)) throw new LookUpError(`Give "${name}" as a whole number.`);
  return value > 0 ? value : undefined;
}

/** The line, or as much of it as fits around `column`. */
function narrowed(line: string, width: number, column = 0): string {
  if (line.length <= width) return line;
  const from = Math.max(0, Math.min(column - width / 4, line.length - width));
  return `${from > 0 ? "…" : ""}${line.slice(from, from + width).toWellFormed()}… [line cut]`;
}

async function readFile(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const side = textArgument(given, "side", "").toLowerCase();
  if (!["", "head", "base"].includes(side)) throw new LookUpError('"side" is "head" or "base".');
  const { path, lines, note } = await snapshot.read(textArgument(given, "path"), side === "base" ? "base" : "head");
  const [first = 1, last] = [lineArgument(given, "start_line"), lineArgument(given, "end_line")];
  if (first > Math.max(1, lines.length)) throw new LookUpError(`The file has only ${lines.length} lines.`);
  if (last && last < first) throw new LookUpError('"end_line" is before "start_line".');
  const wanted = lines.slice(first - 1, last);
  const range = first > 1 || last ? `:${first}-${first + wanted.length - 1}` : "";
  return {
    opened: `read ${path}${range}${side === "base" ? " (base)" : ""}`,
    lines: wanted.map((line, at) => `${first + at}: ${narrowed(line, WIDTH.read_file)}`),
    rest: (count) =>
      count < wanted.length
        ? `Cut: the file has ${lines.length} lines. Go on with start_line ${first + count}.${note ? ` ${note}` : ""}`
        : lines.length === 0
          ? "The file is empty."
          : note,
  };
}

async function search(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const [pattern, path] = [textArgument(given, "pattern"), textArgument(given, "path", "")];
  const matches = await (await loadSearch()).searchSnapshot(snapshot, pattern, path, MOST_MATCHES + 1);
  return {
    opened: `search ${pattern}${path && ` in ${path}`}`,
    lines: matches
      .slice(0, MOST_MATCHES)
      .map(({ path, line, text, column }) => `${path}:${line}: ${narrowed(text, WIDTH.search, column)}`),
    rest: (count) =>
      count < matches.length
        ? "Cut: more lines match. Narrow the pattern or the path."
        : count === 0
          ? "No line matches."
          : undefined,
  };
}

/** Where there are too many files, those below the first level are summed up by folder. */
async function listFiles(snapshot: Snapshot, given: Arguments): Promise<Found> {
  const { folder, paths } = await snapshot.list(textArgument(given, "path", ""));
  const counts = new Map<string, number>();
  for (const path of paths) {
    const end = paths.length > MOST_LISTED ? path.indexOf("/", folder.length + 1) : -1;
    const name = end < 0 ? path : path.slice(0, end + 1);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const lines = [...counts].map(([name, count]) => (name.endsWith("/") ? `${name} (${count} files)` : name));
  return {
    opened: `list ${textArgument(given, "path", "") || "."}`,
    lines: lines.slice(0, MOST_LISTED),
    rest: (count) => (count < lines.length ? `Cut: ${lines.length - count} more. Name a folder or a glob.` : undefined),
  };
}

const RUN = new Map(Object.entries({ read_file: readFile, search, list_files: listFiles }));

function argumentsOf(call: ToolCall): Arguments {
  try {
    const given: unknown = JSON.parse(call.arguments.trim() || "{}");
    if (isObject(given)) return given;
  } catch {}
  throw new LookUpError("The arguments must be one JSON object.");
}

/** As many lines as fit, inside a fence that they cannot close, since no text can hold the hash of itself. */
function fenced({ lines, rest }: Found, room: number): string {
  let left = room - FRAME_TOKENS;
  const beyond = lines.findIndex((line) => {
    left -= estimateTokens(`${line}\n`);
    return left < 0;
  });
  const count = beyond < 0 ? lines.length : beyond;
  const body = lines.slice(0, count).join("\n");
  const fence = digestOf(body).slice(0, 12);
  return [body && `<lookup-${fence}>\n${body}\n</lookup-${fence}>`, rest(count)].filter(Boolean).join("\n");
}

const withoutLineNumber = (line: string) => line.replace(/(^|:)\d+: /, "$1");

async function runOne(snapshot: Snapshot, call: ToolCall, room: number): Promise<ToolResult> {
  const made = (found: string[]) => ({
    name: call.name,
    arguments: call.arguments,
    digest: digestOf(found.join("\n")),
  });
  try {
    const run = RUN.get(call.name);
    if (!run) throw new LookUpError(`There is no such tool. The tools are ${[...RUN.keys()].join(", ")}.`);
    const found = await run(snapshot, argumentsOf(call));
    return {
      text: fenced(found, room),
      opened: found.opened.slice(0, 200).toWellFormed(),
      read: made(found.lines.map(withoutLineNumber)),
    };
  } catch (error) {
    if (error instanceof LookUpError) return { text: `Error: ${error.message}`, read: made(["error"]) };
    throw error;
  }
}

export function lookUpsIn(snapshot: Snapshot, turns: number): LookUps {
  // The snapshot never changes, and three seats on one subject often ask for the same thing.
  const results = new Map<string, Promise<ToolResult>>();
  function runOnce(call: ToolCall, room: number): Promise<ToolResult> {
    const key = JSON.stringify([call.name, call.arguments, room]);
    const result = results.get(key) ?? runOne(snapshot, call, room);
    results.set(key, result);
    return result;
  }

  return {
    turns,
    prepare() {
      // A failure comes again to the first look-up, and matters to nobody if there is none.
      loadSearch()
        .then(({ prepareSearch }) => prepareSearch(snapshot))
        .catch(() => {});
    },
    findsTheSame: async (made) => (await runOnce({ ...made, id: "" }, 0)).read?.digest === made.digest,
    warnings: snapshot.warnings,
    run(calls, room) {
      const share = Math.min(MOST_RESULT_TOKENS, room / Math.min(calls.length, MOST_CALLS));
      const tooMany = { text: `Error: one turn may make ${MOST_CALLS} calls. Make this one again in the next.` };
      return Promise.all(calls.map((call, at) => (at < MOST_CALLS ? runOnce(call, share) : tooMany)));
    },
  };
}
