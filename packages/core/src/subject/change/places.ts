import { digestOf } from "../../system/hash.js";
import type { Outline } from "./diff-reader.js";

/** With more copies than this of even its rarest line, a hunk is known by its line number. */
const MOST_COPIES = 50;

const depthOf = (line: string) => (/\w/.test(line) ? line.search(/\S/) : Number.POSITIVE_INFINITY);

/**
 * Gives where each hunk of a file applies. They must be asked for in order. A hunk's lines alone do not say so: two
 * functions may have the same body. Line numbers say too much, since a rebase moves them. So the place is the blocks
 * that the hunk is in, and which copy of its lines it changes.
 */
export function placesIn(lines: string[]): (outline: Outline, changed: string) => string {
  let starts: Map<string, number[]> | undefined;
  const blocks: string[] = [];
  let passed = 0;

  function copiesOf(from: number, length: number): number[] {
    if (!starts) {
      starts = new Map();
      for (const [at, line] of lines.entries()) starts.get(line)?.push(at) ?? starts.set(line, [at]);
    }
    const own = lines.slice(from, from + length);
    const counts = own.map((line) => starts?.get(line)?.length ?? 0);
    const rarest = counts.indexOf(counts.reduce((a, b) => Math.min(a, b)));
    const candidates = (starts.get(own[rarest] ?? "") ?? []).map((at) => at - rarest);
    if (candidates.length > MOST_COPIES) return [];
    return candidates.filter((start) => own.every((line, at) => lines[start + at] === line));
  }

  return ({ oldStart, marks }, changed) => {
    const [from, length] = [Math.max(oldStart - 1, 0), marks.replaceAll("+", "").length];
    if (length === 0 || length >= lines.length) return "";
    for (const end = from + marks.search(/[+-]/); passed < end; passed++) {
      const line = lines[passed] ?? "";
      if (!Number.isFinite(depthOf(line))) continue;
      while (blocks.length > 0 && depthOf(blocks.at(-1) ?? "") >= depthOf(line)) blocks.pop();
      blocks.push(line);
    }
    const around = blocks.filter((line) => depthOf(line) < depthOf(changed)).map((line) => line.trim());
    const copies = copiesOf(from, length);
    const copy = copies.length === 1 ? [] : [copies.length > 1 ? `copy ${copies.indexOf(from)}` : `line ${from}`];
    return around.length + copy.length > 0 ? digestOf(...around, ...copy) : "";
  };
}
