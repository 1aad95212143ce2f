/** One side of a changed path. */
export interface Entry {
  path: string;
  mode: string;
  id: string;
}

/** A path that was added (no `old`), deleted (no `now`), changed or renamed. */
export interface Pair {
  old?: Entry;
  now?: Entry;
}

/** A hunk without its text, which is read from the files themselves: where it starts, and each line's mark. */
export interface Outline {
  oldStart: number;
  newStart: number;
  marks: string;
}

interface Patch {
  /** The `diff --git` line. */
  title: string;
  /** `<old id>..<new id>` */
  ids: string;
  /** None when git takes the file for binary. */
  outlines: Outline[];
}

export interface Diff {
  pairs: Pair[];
  patches: Patch[];
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** A path as git prints it, in C quotes when it is unusual. Bytes that are not UTF-8 stay as octal escapes. */
export function unquote(printed: string): string {
  if (!printed.startsWith('"')) return printed;
  const escaped = printed.slice(1, -1);
  const bytes = escaped.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
  const path = Buffer.from(bytes, "latin1").toString();
  return Buffer.from(path).toString("latin1") === bytes ? path : escaped;
}

/** A line of `--raw` output: a version for each parent, then the new one. */
export function readRawLine(line: string): (Entry | undefined)[] {
  const [fields = "", ...paths] = line.split("\t");
  const words = fields.replace(/^:+/, "").split(" ");
  const count = Math.floor(words.length / 2);
  return words.slice(0, count).map((mode, at) => {
    const path = unquote(paths[at] ?? paths[0] ?? "");
    return mode === "000000" ? undefined : { path, mode, id: words[count + at] ?? "" };
  });
}

/** No header is longer: two paths of 4,096 bytes, each byte escaped. */
const LONGEST_HEADER = 40_000;
const MARKS = " +-";

/** Reads `git diff --raw --patch --full-index` chunk by chunk, keeping no line of any file. */
export function diffReader(): Diff & { take(chunk: Buffer): void } {
  const pairs: Pair[] = [];
  const patches: Patch[] = [];
  let line = "";

  function endLine(): void {
    const mark = line.charAt(0) || " ";
    const patch = patches.at(-1);
    const hunk = patch?.outlines.at(-1);
    if (hunk && MARKS.includes(mark)) hunk.marks += mark;
    else if (mark === "@") {
      const [, oldStart, newStart] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line) ?? [];
      if (oldStart) patch?.outlines.push({ oldStart: Number(oldStart), newStart: Number(newStart), marks: "" });
    } else if (mark === ":") {
      const [old, now] = readRawLine(line);
      pairs.push({ old, now });
    } else if (line.startsWith("diff ")) patches.push({ title: line, ids: "", outlines: [] });
    else if (patch && line.startsWith("index ")) patch.ids = line.split(" ")[1] ?? "";
  }

  function take(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      const end = chunk.indexOf(0x0a, at);
      const first = line.charAt(0) || String.fromCharCode(chunk[at] ?? 0);
      if (MARKS.includes(first)) line = first;
      else if (line.length < LONGEST_HEADER) line += chunk.toString("latin1", at, end < 0 ? undefined : end);
      if (end < 0) return;
      endLine();
      line = "";
      at = end + 1;
    }
  }

  return { pairs, patches, take };
}
