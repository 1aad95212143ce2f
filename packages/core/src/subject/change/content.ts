import { type Decoded, isWide } from "../../system/decode.js";
import { decodeBytes } from "../../system/decode-any.js";
import { sha256 } from "../../system/hash.js";

/** How much of a file's start decides whether it is text. */
export const SAMPLE = 1 << 16;

export interface Content extends Decoded {
  /** For a file that is not UTF-8: what to add to a line so that lines differ whenever their bytes do. */
  tags?: string[];
}

/** For text in UTF-16 or UTF-32, its encoding and mark. For any other, the bytes of each line beyond ASCII. */
function tagsOf(bytes: Buffer, { text, encoding }: Decoded): string[] {
  if (isWide(encoding)) {
    // Decoding loses no more than the mark, a stray last byte, and what is no character.
    const lost = text.includes("\ufffd") || bytes.length % 2 ? sha256(bytes.toString("hex")) : "";
    return text.split("\n").map((_, at) => `\n${encoding}${at === 0 ? bytes.toString("hex", 0, 2) + lost : ""}`);
  }
  const lines = bytes.toString("latin1").split("\n");
  return lines.map((line) => (/[\x80-\xff]/.test(line) ? `\n${Buffer.from(line, "latin1").toString("hex")}` : ""));
}

/** A file's text, or null when it is binary. Only the content decides. */
export function contentOf(bytes: Buffer): Content | null {
  const decoded = decodeBytes(bytes);
  return decoded?.encoding ? { ...decoded, tags: tagsOf(bytes, decoded) } : decoded;
}

/** Whether a file's first bytes rule out text, so that the rest need not be kept. */
export function startsAsBinary(start: Buffer): boolean {
  return decodeBytes(start.subarray(0, SAMPLE)) === null;
}
