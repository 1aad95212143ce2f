import { messageOf } from "../../errors.js";
import { LookUpError } from "./snapshot.js";

/** One way to understand a seat's pattern. `note` tells the seat of a reading that it may not expect. */
interface PatternReading {
  pattern: RegExp;
  note?: string;
}

const LONGEST_PATTERN = 500;

const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: "a-zA-Z0-9",
    alpha: "a-zA-Z",
    blank: " \\t",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@[-`{-~",
    space: "\\s",
    upper: "A-Z",
    word: "\\w",
    xdigit: "0-9a-fA-F",
  }),
);

/** An escape, a bracket expression, or one character. */
const TOKEN = /\\.|\[(?:\[:\w+:\]|\\.|[^\]\\])*\]|./gs;

function withPosixClasses(token: string): string {
  const bracketed = /^\[:\w+:\]$/.test(token) ? `[${token}]` : token;
  return bracketed.replace(/\[:(\w+):\]/g, (whole, name) => POSIX_CLASSES.get(name) ?? whole);
}

const wordEdge = (token: string) => (/^\\[<>]$/.test(token) ? "\\b" : token);

/** In grep's basic syntax these characters are operators with a backslash, and plain without one. */
const asBasic = (token: string) =>
  /^\\[|(){}+?]$/.test(token) ? token.slice(1) : /^[|(){}+?]$/.test(token) ? `\\${token}` : wordEdge(token);

/** Models also write grep's `\|` into a pattern that is otherwise JavaScript's. */
const asMixed = (token: string) => (token === "\\|" ? "|" : wordEdge(token));

function compile(source: string, ignoresCase: boolean): RegExp | Error {
  // Without the Unicode flag a class such as \p{L} would quietly match nothing. With it, many a loose pattern is an error.
  const flags = (ignoresCase ? "i" : "") + (/\\(?:[pP]|u)\{/.test(source) ? "u" : "");
  try {
    return new RegExp(source, flags);
  } catch (error) {
    return error as Error;
  }
}

/** The pattern as JavaScript reads it, and then, if it has grep's escapes, as grep would. The first that matches counts. */
export function readingsOf(written: string): PatternReading[] {
  if (written === "" || written.length > LONGEST_PATTERN) {
    throw new LookUpError(`Give a pattern of 1 to ${LONGEST_PATTERN} characters.`);
  }
  const ignoresCase = written.startsWith("(?i)");
  const tokens = (written.replace(/^\(\?i\)/, "").match(TOKEN) ?? []).map(withPosixClasses);
  const own = compile(tokens.join(""), ignoresCase);
  const foreign = tokens.find((token) => /^\\[|<>+?{AZzhQ]$/.test(token));
  const note = foreign && `The syntax is JavaScript's, where ${foreign} is a plain ${foreign[1]}.`;
  const readings: PatternReading[] = own instanceof RegExp ? [{ pattern: own, note }] : [];

  const asGrep = [asBasic, asMixed]
    .map((convert) => compile(tokens.map(convert).join(""), ignoresCase))
    // One that fits every line, as `a \|\| b` would, is not what was meant.
    .flatMap((pattern) => (pattern instanceof RegExp && !pattern.test("") ? pattern.source : []))
    .filter((source) => !(own instanceof RegExp && source === own.source));
  const either = compile([...new Set(asGrep)].join("|"), ignoresCase);
  if (/\\[|<>]|\\\{\d/.test(written) && !written.includes("\\|\\|") && asGrep.length > 0 && either instanceof RegExp) {
    readings.push({ pattern: either, note: "The pattern was also tried in grep's syntax." });
  }
  if (readings.length > 0) return readings;
  const why = messageOf(own).replace(/^.*: /s, "");
  throw new LookUpError(
    `The pattern is no JavaScript regular expression (${why}). Put \\ before ( [ * + ? to match them.`,
  );
}
