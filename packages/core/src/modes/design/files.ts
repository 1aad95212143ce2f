import { STATE_FOLDER } from "../../evidence/files.js";
import { decodeText } from "../../system/decode.js";
import { sha256 } from "../../system/hash.js";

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
