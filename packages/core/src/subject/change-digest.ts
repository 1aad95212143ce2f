import { digestOf } from "../system/hash.js";
import type { Change } from "./change/change.js";

/** Of the lines that change, wherever they stand. */
export function digestOfChangedLines({ head, files }: Change): string {
  return files.length > 0 ? digestOf(files.map((file) => `${file.digest} ${file.leftOut}`).join()) : head;
}

/** Of the lines that change and of the functions that they are in. A rebase leaves it the same. */
export function digestOfChange(change: Change): string {
  const places = change.files.flatMap(({ hunks }) => hunks.map(({ place }) => place));
  return places.some(Boolean) ? digestOf(digestOfChangedLines(change), places.join()) : digestOfChangedLines(change);
}
