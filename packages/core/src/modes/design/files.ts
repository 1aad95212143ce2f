import { STATE_FOLDER } from "../../evidence/files.js";
import { decodeText } from "../../system/decode.js";
import { sha256 } from "../../system/hash.js";
import type { Document } from "../documents/subject.js";

export const DESIGN_FILE = `${STATE_FOLDER}/phase-outputs/design-reviewed.json`;
export const SPECIFICATION_FILE = `${STATE_FOLDER}/phase-outputs/specification.yaml`;

const TICKED_BOX = /^([\s>]*(?:(?:[-*+]|\d+[.)])\s+)+)\[[xX]\](?=\s|$)/;

/** Ignores white space at line ends and ticks in task lists, so that saving a design or ticking off a task keeps its approval. */
export function textHash(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd().replace(TICKED_BOX, "$1[ ]"));
  return sha256(lines.join("\n").trimEnd());
}

/** Only plain text is compared as text, since a gate loads no detector and no converter. */
export function fileHash(bytes: Buffer): string {
  const text = decodeText(bytes);
  return text === null ? sha256(bytes.toString("hex")) : textHash(text);
}

/** The documents that are files, as evidence lists them. */
export function hashedFiles(documents: Document[]): { path: string; sha256: string }[] {
  return documents.flatMap(({ path, text, bytes }) =>
    path ? { path, sha256: bytes ? fileHash(bytes) : textHash(text) } : [],
  );
}

/** The evidence's `subjects` for documents: each one's path and its text. */
export function subjectKeys(documents: Document[]): string[] {
  return documents.flatMap(({ path, text }) => [...(path ? [`file:${path}`] : []), `text:${textHash(text)}`]);
}
