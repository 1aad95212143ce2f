import { isDeepStrictEqual } from "node:util";
import { isObject, sha256 } from "@xp-gate/core";
import type { Deployment } from "@xp-gate/host";
import { readText } from "./disk.js";
import type { Editor } from "./edits/editor.js";
import { jsonItem, jsonKey } from "./edits/json.js";
import { line, scriptBlock, wholeFile } from "./edits/plain.js";
import { tomlTable } from "./edits/toml.js";
import { yamlItem } from "./edits/yaml.js";
import type { Entry, Manifest } from "./manifest.js";

/** A host's deployment, or one of the two further kinds that git's files need. */
export type Piece = (Deployment | { kind: "line" | "block"; path: string; value: string; starts?: never }) & {
  executable?: boolean;
};

/** Where a piece stands. */
type PiecePlace = Omit<Entry, "owner" | "digest" | "seed">;

export const EDITORS: Record<Piece["kind"], Editor> = {
  file: wholeFile,
  key: jsonKey,
  "toml-table": tomlTable,
  item: jsonItem,
  "yaml-item": yamlItem,
  line,
  block: scriptBlock,
};

export function contentOf(piece: Piece): unknown {
  return piece.kind === "file" ? piece.content : piece.value;
}

/** Equal for equal values, even after a host has reordered its settings or git has changed the line ends. */
function digestOfValue(value: unknown): string {
  const normalised = (_key: string, part: unknown) => {
    if (typeof part === "string") return part.replaceAll("\r\n", "\n");
    if (!isObject(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return sha256(JSON.stringify(value, normalised));
}

export function placeOf(piece: Piece): PiecePlace {
  const marks = "marks" in piece ? piece.marks : piece.kind === "line" ? [piece.value] : [];
  return { kind: piece.kind, path: piece.path, key: "key" in piece ? piece.key : [], marks };
}

export function samePlace(a: PiecePlace, b: PiecePlace): boolean {
  return a.kind === b.kind && a.path === b.path && isDeepStrictEqual([a.key, a.marks], [b.key, b.marks]);
}

/**
 * What stands at a place now. In a list, an item with one of `digests` is preferred to one that only has the marks,
 * and an item that the manifest lists at another place is passed over.
 */
export function occupantOf(
  manifest: Manifest,
  text: string | null,
  place: PiecePlace,
  digests: (string | undefined)[],
) {
  const neighbours = manifest.entries.filter((entry) => entry.path === place.path && !samePlace(entry, place));
  const bears = (value: unknown, mark: string) =>
    place.kind === "line" ? value === mark : JSON.stringify(value).includes(mark);
  const occupants = (text === null ? [] : EDITORS[place.kind].values(text, place.key)).flatMap((value, index) =>
    place.marks.every((mark) => bears(value, mark)) ? { value, index, digest: digestOfValue(value) } : [],
  );
  return (
    occupants.findLast((occupant) => digests.includes(occupant.digest)) ??
    occupants.find((occupant) => !neighbours.some(({ digest }) => digest === occupant.digest))
  );
}

/** `outdated` is as an earlier `init` wrote it; `edited` was written by `init`, and `foreign` never was. */
export type State = "current" | "missing" | "outdated" | "edited" | "foreign";

/** Compares a piece with the disk. Throws when its file cannot be read or does not parse. */
export function examine(manifest: Manifest, piece: Piece) {
  const place = placeOf(piece);
  const digest = digestOfValue(contentOf(piece));
  const text = readText(piece.path);
  const entry = manifest.entries.find((known) => samePlace(known, place));
  const occupant = occupantOf(manifest, text, place, [digest, entry?.digest]);
  let state: State = entry ? "edited" : "foreign";
  if (!occupant) state = "missing";
  else if (occupant.digest === digest) state = "current";
  else if (occupant.digest === entry?.digest) state = "outdated";
  return { state, place, digest, text, occupant, entry };
}
