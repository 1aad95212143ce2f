import ignore from "ignore";
import picomatch from "picomatch/posix.js";

export type Matcher = (path: string) => boolean;

/** A glob with no slash fits at any depth. Parentheses are part of many a route folder's name. */
export function globMatcher(glob: string): Matcher {
  const fits = picomatch(glob.replace(/[()|]/g, "\\$&"), { dot: true, nonegate: true, basename: !glob.includes("/") });
  return (path) => fits(path);
}

/** The folders that a path lies in, outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A glob as lines of a `.gitignore`, where `{a,b}`, `./a`, `a\b` and a folder named `[id]` would miss their files. */
function gitignoreLines(glob: string): string[] {
  const [, before, choices, after] = /^(.*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(glob) ?? [];
  if (choices) return choices.split(",").flatMap((choice) => gitignoreLines(before + choice + after));
  const line = glob.replace(/\\(?![[\]{}() !#])|^\.[/\\]/g, "/").replace(/^#/, "\\#");
  return [line, line.replace(/(?<!\\)[[\]]/g, "\\$&")];
}

/** The last pattern that fits a file or a folder above it decides. One that starts with `!` takes the file back. */
export function ignoreMatcher(patterns: string[]): Matcher {
  const rules = patterns.map((pattern) => ({
    takesBack: pattern.startsWith("!"),
    lines: ignore({ ignoreCase: false, allowRelativePaths: true }).add(gitignoreLines(pattern.replace(/^!/, ""))),
  }));
  return (path) => rules.findLast(({ lines }) => lines.ignores(path))?.takesBack === false;
}

/** Each list is read by itself, so that one config's `!` takes back nothing of another's. */
export function anyIgnoreMatcher(lists: string[][]): Matcher {
  const matchers = lists.map(ignoreMatcher);
  return (path) => matchers.some((isIgnored) => isIgnored(path));
}
