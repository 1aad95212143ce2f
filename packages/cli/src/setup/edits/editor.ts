/** A container that held nothing until an entry went into it. `was` is its text then, or null if it was absent. */
export interface Blank {
  key: string[];
  was: string | null;
}

/**
 * Edits one kind of entry in a file's text, where null is a file that does not exist. `remove`, and then `restore` of
 * each blank, undo `add` to the byte. So no copy of a user's file, which may hold keys, has to be kept.
 */
export interface Editor {
  /** The values that stand at `key`. Throws when the text does not parse, or has another shape. */
  values(text: string, key: string[]): unknown[];
  add(text: string | null, key: string[], value: unknown): { text: string; blanks: Blank[] };
  remove(text: string, key: string[], index: number): string;
  /** Puts a blank back as it was, if nothing is left in it. */
  restore(text: string, blank: Blank): string | null;
}

export function splice(text: string, from: number, to: number, insert = ""): string {
  return text.slice(0, from) + insert + text.slice(to);
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds whole lines at the end. A file with no final line end stays without one, so that `cutLines` can undo this. */
export function appendLines(text: string, lines: string): string {
  const end = lineEndOf(text);
  return text === "" || text.endsWith("\n") ? text + lines + end : text + end + lines;
}

/** Cuts the lines that stand from `from` to `to`, with one line end. */
export function cutLines(text: string, from: number, to: number): string {
  const after = /^\r?\n/.exec(text.slice(to));
  return after ? splice(text, from, to + after[0].length) : text.slice(0, from).replace(/\r?\n$/, "") + text.slice(to);
}

/** The blank to record when an edit makes the file itself. */
export function newFile(text: string | null): Blank[] {
  return text === null ? [{ key: [], was: null }] : [];
}
