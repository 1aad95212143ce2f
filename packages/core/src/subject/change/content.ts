import { isUtf8 } from "node:buffer";
import { decodeBytes } from "../../system/decode.js";

/** How much of a file's start decides whether it is text. */
export const SAMPLE = 1 << 16;

export interface Content {
  /** Decoded, with its line ends as they are. */
  text: string;
  /** For a file that is not UTF-8: what to add to a line so that lines differ whenever their bytes do. */
  tags?: string[];
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what marks a file as binary
const ODD = /[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]+/g;

/** A format's magic number, or that of Python's bytecode, whose doc strings make it look like text. */
function opensWithJunk(text: string): boolean {
  return text.search(ODD) === 0 || text.startsWith("\r\r\n\0", 1) || text.startsWith("%PDF");
}

/** Whether this is text with a flaw or two, such as a NUL in a comment, which must not keep it from the panel. */
function hasFewFlaws(text: string): boolean {
  const plain = text.replace(ODD, "");
  const flaws = text.match(ODD)?.length ?? 0;
  const isPadding = text.length >= SAMPLE / 2 && plain.length < text.length / 2;
  return flaws <= 1 + plain.length / 50 && !isPadding && /\S\s|[;)]/.test(plain) && !opensWithJunk(text);
}

/** Whether this is text with its junk gathered on a few lines. In a real binary, nearly every line has some. */
function hasCleanLines(text: string): boolean {
  const lines = text.split("\n").filter((line) => line.length > 3);
  const clean = lines.filter((line) => line.search(ODD) < 0).length;
  const isSmall = text.length < SAMPLE / 2;
  return isSmall && (text.startsWith("#!") || (clean >= 2 && clean >= lines.length * 0.6 && !opensWithJunk(text)));
}

function isFlawedText(bytes: Buffer): boolean {
  const sample = bytes.toString("utf8", 0, SAMPLE);
  return hasFewFlaws(sample) || hasCleanLines(sample);
}

function withLineBytes(text: string, bytes: Buffer): Content {
  const lines = bytes.toString("latin1").split("\n");
  const tagOf = (line: Buffer) =>
    isUtf8(line) && !line.some((byte) => byte > 0x7f) ? "" : `\n${line.toString("hex")}`;
  return { text, tags: lines.map((line) => tagOf(Buffer.from(line, "latin1"))) };
}

function asUtf16(bytes: Buffer): Content | null {
  const text = decodeBytes(bytes);
  if (text === null) return null;
  const little = Buffer.from(text, "utf16le");
  const mark = bytes.subarray(0, bytes.length - little.length);
  const order = bytes.subarray(mark.length).equals(little) ? "\nUTF-16LE" : "\nUTF-16BE";
  return { text, tags: text.split("\n").map((_, at) => (at === 0 ? order + mark.toString("hex") : order)) };
}

/** GB18030 or Windows-1252, with a stray NUL or two shown as question marks. */
function asLegacy(bytes: Buffer): string | null {
  const sample = bytes.subarray(0, SAMPLE);
  if (!sample.includes(0)) return decodeBytes(bytes);
  const isStray = sample.filter((byte) => byte === 0).length <= sample.length / 30;
  return isStray ? decodeBytes(bytes.map((byte) => byte || 0x3f)) : null;
}

/** A file's text, or null when it is binary. Only the content decides. */
export function contentOf(bytes: Buffer): Content | null {
  const hasMark = /^(?:fffe|feff)/.test(bytes.toString("hex", 0, 2));
  const sample = bytes.toString("utf8", 0, SAMPLE);
  const isClean = sample.search(ODD) < 0;
  // A NUL after a space looks like UTF-16 too, and source read as that would be unreadable.
  const isNarrow = () => hasFewFlaws(sample.slice(hasMark ? 2 : 0)) || (/[ -~]{6}/.test(sample) && isUtf8(bytes));
  if (!isClean && (hasMark || sample.includes("\0")) && !isNarrow()) {
    const wide = asUtf16(bytes);
    if (wide) return wide;
  }
  if (isUtf8(bytes)) return isClean || isFlawedText(bytes) || decodeBytes(bytes) ? { text: bytes.toString() } : null;
  const legacy = hasMark ? null : asLegacy(bytes);
  if (legacy !== null) return withLineBytes(legacy, bytes);
  return isClean || isFlawedText(bytes.subarray(hasMark ? 2 : 0)) ? withLineBytes(bytes.toString(), bytes) : null;
}

/** Whether a file's first bytes rule out text, so that the rest need not be kept. They may end inside a character. */
export function startsAsBinary(start: Buffer): boolean {
  return [0, 1, 2, 3].every((cut) => contentOf(start.subarray(0, SAMPLE - cut)) === null);
}
