import { posix } from "node:path";
import { estimateTokens } from "../system/tokens.js";
import type { Note, Subject } from "./subject.js";

const LABEL = "Outline of the whole";

/** Each folder once, then the names in it. */
function namesByFolder(paths: string[]): string {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const folder = posix.dirname(path);
    folders.get(folder)?.push(posix.basename(path)) ?? folders.set(folder, [posix.basename(path)]);
  }
  return [...folders].map(([folder, names]) => `${folder}/: ${names.join(", ")}`).join("\n");
}

/** What a seat that is shown a part is told of the whole. Short of room, it drops details before it drops a name. */
export function outlineOf({ outline, files }: Subject, room: number): Note {
  const paths = files.map(({ path }) => path);
  const forms = paths.length > 0 ? [outline, paths.join("\n"), namesByFolder(paths)] : [outline];
  return { label: LABEL, text: forms.find((text) => estimateTokens(text) + 20 <= room) ?? forms.at(-1) ?? "" };
}

/** A file that has left the subject is in no part, so nothing else would tell the seats of it. */
export function droppedNote(before: { path: string }[], { files }: Subject): Note[] {
  const present = new Set(files.map(({ path }) => path));
  const dropped = before.flatMap(({ path }) => (present.has(path) ? [] : path));
  const label =
    "Files that the panel last read as part of this change, and that it no longer changes. Check that the rest does not rely on them";
  return dropped.length > 0 ? [{ label, text: dropped.join("\n") }] : [];
}
