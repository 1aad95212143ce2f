import { MARKER } from "../secrets.js";
import type { Hunk } from "./change.js";
import type { Outline } from "./diff-reader.js";
import { placesIn } from "./places.js";
import { shown, type Version } from "./version.js";

const NO_NEWLINE = "\\ No newline at end of file";

/** The outline that removes all of one version and adds all of the other. */
export function replacement(old: Version, now: Version): Outline[] {
  const [removed, added] = [old.lines.length, now.lines.length];
  const marks = "-".repeat(removed) + "+".repeat(added);
  return marks ? [{ oldStart: Math.min(removed, 1), newStart: Math.min(added, 1), marks }] : [];
}

/** The lines by which two versions are compared: a last line without a newline differs from one with it. */
export function comparable({ rawLines, endsOpen }: Version): string[] {
  return endsOpen ? rawLines.with(-1, `${rawLines.at(-1)}\n${NO_NEWLINE}`) : rawLines;
}

/** Whether the outlines lead from one version to the other, so that no changed line lies outside them. */
export function fits(outlines: Outline[], old: Version, now: Version): boolean {
  const [before, after] = [comparable(old), comparable(now)];
  let [from, to] = [0, 0];
  const agreeUpTo = (end: number) => {
    while (from < end) if (from >= before.length || before[from++] !== after[to++]) return false;
    return true;
  };
  for (const { oldStart, newStart, marks } of outlines) {
    if (!agreeUpTo(oldStart - 1) || from !== Math.max(oldStart - 1, 0) || to !== Math.max(newStart - 1, 0))
      return false;
    for (const mark of marks) {
      if (mark === "-") from++;
      else if (mark === "+") to++;
      else if (!agreeUpTo(from + 1)) return false;
    }
  }
  return agreeUpTo(before.length) && from === before.length && to === after.length;
}

/** Fills outlines with text. Headings follow git's default rule, which an attribute would otherwise replace. */
export function hunksOf(outlines: Outline[], old: Version, now: Version): Hunk[] {
  let heading = "";
  let searched = 0;
  const placeOf = placesIn(old.rawLines);
  return outlines.map(({ oldStart, newStart, marks }) => {
    const above = old.lines.slice(searched, Math.max(oldStart - 1, 0));
    searched += above.length;
    heading = above.findLast((line) => /^[A-Za-z_$]/.test(line)) ?? heading;
    const title = [...shown(heading.slice(0, 200))].slice(0, 80).join("").trimEnd();
    const hunk = { oldStart, newStart, heading: title, lines: [] as string[], rawLines: [] as string[] };
    let [from, to] = [Math.max(oldStart - 1, 0), Math.max(newStart - 1, 0)];
    for (const mark of marks) {
      // A line of context may be a secret in one version only, as when the start of its key is removed.
      const isOld = mark === "-" || (mark === " " && old.lines[from]?.includes(MARKER));
      const [version, at] = isOld ? [old, from] : [now, to];
      hunk.lines.push(mark + shown(version.lines[at] ?? ""));
      hunk.rawLines.push(mark + version.rawLines[at]);
      if (version.endsOpen && at === version.lines.length - 1) {
        for (const lines of [hunk.lines, hunk.rawLines]) lines.push(NO_NEWLINE);
      }
      if (mark !== "+") from++;
      if (mark !== "-") to++;
    }
    const changed = hunk.rawLines.find((line) => /^[+-].*\w/.test(line))?.slice(1) ?? "";
    // A line is a view of its whole file, and would keep that in memory. A copy does not.
    return structuredClone({ ...hunk, place: placeOf({ oldStart, newStart, marks }, changed) });
  });
}
