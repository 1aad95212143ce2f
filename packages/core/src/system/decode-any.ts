import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { type Decoded, isWide } from "./decode.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what marks a file as binary
const JUNK = /[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]/;

/**
 * A NUL in a comment makes the detector call a script binary, and must not keep it from the panel. A real binary opens
 * with junk, or has some on most of its lines.
 */
function isDamagedText(bytes: Buffer): boolean {
  const start = bytes.toString("utf8", 0, 1 << 16);
  const lines = start.split("\n").filter((line) => line.length > 3);
  const clean = lines.filter((line) => !JUNK.test(line));
  return start.search(JUNK) !== 0 && clean.length > 0 && clean.length * 2 >= lines.length;
}

/** Any bytes as text, or null for a binary. UTF-8 is read as it is, and anything else as the detector says. */
export function decodeBytes(bytes: Buffer): Decoded | null {
  const isValid = isUtf8(bytes);
  // UTF-16 with no byte-order mark is often valid UTF-8 too, but has NULs.
  if (isValid && !bytes.includes(0)) return { text: bytes.toString() };
  const found = chardet.detect(bytes, { encodingEra: chardet.EncodingEra.MODERN_WEB, preferSuperset: true });
  if (!found.encoding && !(found.mimeType === "application/octet-stream" && isDamagedText(bytes))) return null;
  const encoding = (found.encoding ?? "utf-8").replace(/^utf.*/i, (name) => name.toUpperCase().replace("-SIG", ""));
  if (isValid && !isWide(encoding)) return { text: bytes.toString() };
  return iconv.encodingExists(encoding) ? { text: iconv.decode(bytes, encoding), encoding } : null;
}
