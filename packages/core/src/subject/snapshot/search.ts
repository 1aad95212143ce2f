import { runInNewContext } from "node:vm";
import { errnoOf } from "../../errors.js";
import { NOTEBOOK_NAME, readable } from "../readable/readable.js";
import { maskSpans } from "../secrets.js";
import { GAP, type Gaps } from "./gaps.js";
import { filesHolding, prepareSearch } from "./git-grep.js";
import { readingsOf } from "./pattern.js";
import { holds, requiredText } from "./required-text.js";
import { LookUpError, linesOf, type Scope, type Snapshot } from "./snapshot.js";
import { versionOfFile, visitFiles } from "./stored-files.js";

export { prepareSearch };

export interface Match {
  path: string;
  line: number;
  column: number;
  /** Masked. */
  text: string;
  /** All the masked lines of its file. */
  fileLines(): string[];
}

interface SearchResult {
  matches: Match[];
  /** The versions of the files that may hold more matches, when there were too many to read on. */
  unread: string[];
  gaps: Gaps;
  note?: string;
}

const FILES_AT_ONCE = 250;
/** For the pattern on one batch of files, during which nothing else in this process can run. */
const MATCH_MS = 1000;
const SEARCH_MS = 20_000;
/** Far more than a seat is shown, so that a later run can tell exactly whether a match was added beyond the cut. */
const MOST_MATCHES = 2000;
/** Stands for a secret while lines are matched. No plain text of a pattern can be this. */
const BLANK = "\x01";

/** For each text, the number and the column of each line that matches. A pattern that runs away is stopped. */
function matchLines(pattern: RegExp, texts: string[][], mayMatch: (text: string) => boolean): [number, number][][] {
  const matchAll = () =>
    texts.map((lines) =>
      lines.flatMap((line, at): [number, number][] => {
        const column = mayMatch(line) ? line.search(pattern) : -1;
        return column < 0 ? [] : [[at, column]];
      }),
    );
  try {
    return runInNewContext("matchAll()", { matchAll }, { timeout: MATCH_MS });
  } catch (error) {
    if (errnoOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new LookUpError("The pattern takes too long. Use a simpler one, with no repetition inside a repetition.");
  }
}

async function findMatches(snapshot: Snapshot, pattern: RegExp, { paths, files, isDependency }: Scope) {
  const deadline = Date.now() + SEARCH_MS;
  const need = pattern.unicode ? undefined : requiredText(pattern.source);
  // Asked of each blanked line too, or whether a slow pattern runs at all would tell what a secret holds.
  const mayMatch = (text: string) =>
    !need || holds(pattern.ignoreCase ? text.toLowerCase() : text, need, pattern.ignoreCase);
  const holding = need && !isDependency ? await filesHolding(snapshot, need, pattern.ignoreCase) : undefined;
  const candidates = holding ? paths.filter((one) => holding.has(one) || Buffer.isBuffer(files.get(one))) : paths;

  const matches: Match[] = [];
  for (let from = 0; from < candidates.length && matches.length < MOST_MATCHES; from += FILES_AT_ONCE) {
    if (Date.now() > deadline) throw new LookUpError("The search is too broad. Put a word in it, or give a path.");
    const read: { path: string; blanked: string[]; fileLines: () => string[] }[] = [];
    await visitFiles(files, candidates.slice(from, from + FILES_AT_ONCE), (path, file) => {
      if (!file || (!NOTEBOOK_NAME.test(path) && !mayMatch(file.text))) return;
      const blank = (text: string) => maskSpans(text, snapshot.secretsIn(path, text), () => BLANK);
      const blanked = linesOf(readable(file, path, "code", blank).text);
      let masked: string[] | undefined;
      read.push({ path, blanked, fileLines: () => (masked ??= snapshot.show(path, file)) });
    });
    read.sort((a, b) => (a.path < b.path ? -1 : 1));
    const texts = read.map(({ blanked }) => blanked);
    for (const [index, places] of matchLines(pattern, texts, mayMatch).entries()) {
      const { path, blanked, fileLines } = read[index] as (typeof read)[number];
      for (const [at, column] of places) {
        if (matches.length >= MOST_MATCHES) break;
        const text = (blanked[at]?.includes(BLANK) ? fileLines() : blanked)[at] ?? "";
        matches.push({ path, line: at + 1, column, text, fileLines });
      }
    }
  }
  const last = matches.length < MOST_MATCHES ? undefined : matches.at(-1)?.path;
  const unread = last === undefined ? [] : candidates.slice(candidates.indexOf(last));
  return { matches, unread: unread.map((path) => `${path} ${versionOfFile(files.get(path) ?? Buffer.of())}`) };
}

/**
 * The lines that match. The pattern only ever meets text whose secrets are blanked, and git only narrows the files by
 * text that any such match must hold. So no result depends on a secret, and none can be guessed at.
 */
export async function searchSnapshot(
  snapshot: Snapshot,
  source: string,
  path = "",
  exclude: string[] = [],
): Promise<SearchResult> {
  const readings = readingsOf(source);
  const scope = await snapshot.scope(path, exclude);
  let result: SearchResult = { matches: [], unread: [], gaps: scope.gaps };
  for (const { pattern, note } of readings) {
    if (result.matches.length === 0) result = { ...result, ...(await findMatches(snapshot, pattern, scope)), note };
  }
  const large = scope.isDependency ? new Set() : (await prepareSearch(snapshot)).large;
  for (const one of scope.paths) if (large.has(one)) result.gaps.set(one, GAP.large);
  return result;
}
