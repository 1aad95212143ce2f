import type { Change } from "../subject/change/change.js";
import { findUses, readFiles } from "../subject/change/surroundings.js";
import { optionalNote, rulesNote } from "../subject/notes.js";
import { runsBy, spanOf } from "../subject/pieces.js";
import type { Note, Passage, Subject } from "../subject/subject.js";
import { clipToTokens, estimateTokens } from "../subject/tokens.js";

const SPECIFICATION = ".sprint-state/phase-outputs/specification.yaml";
/** How far to reach around each hunk: the most that leaves room for every file. */
const REACHES = [15, 7, 3];

/** The numbered lines of a file that lie within `reach` of its hunks and are not in them. */
function linesAround(lines: string[], hunks: Passage[], reach: number): string {
  const wanted = new Uint8Array(lines.length);
  const spans = hunks.map((hunk) => [hunk.line - 1, hunk.line - 1 + spanOf("hunk", hunk.lines).lines] as const);
  for (const [from, to] of spans) wanted.fill(1, Math.max(0, from - reach), to + reach);
  for (const [from, to] of spans) wanted.fill(0, Math.max(0, from), to);
  return lines.flatMap((line, at) => (wanted[at] ? `${at + 1}: ${line}` : [])).join("\n");
}

function once<T>(work: () => T): () => T {
  let done: { value: T } | undefined;
  return () => {
    done ??= { value: work() };
    return done.value;
  };
}

/** What a good reviewer would open beside a diff. Git is asked only when a prompt is built, and once. */
export function backgroundOf(root: string, change: Change): Subject["background"] {
  // A new or deleted file is in the diff whole.
  const edited = change.files.filter((file) => file.hunks.some((hunk) => hunk.oldStart > 0 && hunk.newStart > 0));
  const paths = edited.map((file) => file.path);
  const contents = once(() => readFiles(root, change, paths));
  const uses = once(() => findUses(root, change));
  const messages = change.commits.map((commit) => `- ${commit.message.trim().replaceAll("\n", "\n  ")}`).join("\n");

  return (passages, level, room) => {
    const share = (part: number) => (note: Note) => ({ ...note, text: clipToTokens(note.text, room * part) });
    const files = runsBy(passages, (previous, next) => previous.file === next.file).map((hunks) => ({
      path: hunks[0]?.file ?? "",
      hunks: hunks.filter((hunk) => hunk.kind === "hunk"),
    }));
    const notes = [share(1 / 4)({ label: "Commit messages", text: messages })];
    if (level !== "light") {
      notes.push(...rulesNote(root).map(share(1 / 5)));
      notes.push(...optionalNote(root, SPECIFICATION, "The approved specification").map(share(1 / 5)));
    }
    if (level === "complex") {
      const text = [...new Set(files.flatMap((file) => uses().get(file.path) ?? []))].join("\n");
      notes.push(share(1 / 5)({ label: "Other uses of changed names", text }));
    }

    // Every file gets the lines around its hunks; above the light level, as many as fit are then shown whole.
    const around = files.map((file) => ({ ...file, lines: contents().get(file.path) ?? [] }));
    let near: string[] = [];
    let spare = 0;
    for (const reach of REACHES) {
      near = around.map(({ lines, hunks }) => linesAround(lines, hunks, reach));
      spare = room - estimateTokens([...notes.map((note) => note.text), ...near].join("\n")) - 30 * files.length;
      if (spare >= 0) break;
    }
    for (const [at, { path, lines }] of around.entries()) {
      const whole = level === "light" ? "" : lines.map((line, index) => `${index + 1}: ${line}`).join("\n");
      const extra = estimateTokens(whole) - estimateTokens(near[at] ?? "");
      const isWhole = whole !== "" && extra <= spare;
      if (isWhole) spare -= extra;
      const label = `${JSON.stringify(path)} after the change, ${isWhole ? "whole" : "around the hunks"}`;
      notes.push({ label, text: isWhole ? whole : (near[at] ?? "") });
    }
    return notes;
  };
}
