// Text whose encoding is certain. The gates use this file, so it imports no detector: see decode-any.ts for that.

export interface Decoded {
  /** With its line ends as they are. */
  text: string;
  /** What the bytes were taken for. Absent when they are valid UTF-8. */
  encoding?: string;
}

/** The name of UTF-16 that opens with a byte-order mark, here and in the detector. */
const MARKED_UTF_16 = "UTF-16";

export const isWide = (encoding = ""): boolean => /^UTF-(?:16|32)/.test(encoding);

export const isGuess = ({ encoding }: Decoded): boolean => encoding !== undefined && encoding !== MARKED_UTF_16;

/** UTF-8, or UTF-16 with a byte-order mark. Null for anything else, and for text with a NUL. */
export function decodePlain(bytes: Buffer): Decoded | null {
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  try {
    // UTF-8's mark is kept, as the rest of a UTF-8 file is, so that the text can be written back as it was.
    const text = new TextDecoder(wide ?? "utf-8", { fatal: true, ignoreBOM: !wide }).decode(bytes);
    return text.includes("\0") ? null : { text, ...(wide && { encoding: MARKED_UTF_16 }) };
  } catch {
    return null;
  }
}

/** What to say of a file that was not read as clean UTF-8. */
export function encodingRemarks({ text, encoding }: Decoded): string[] {
  if (!encoding) return text.includes("\0") ? ["Has NUL bytes, so it may be damaged or in another encoding."] : [];
  const lost = text.includes("\ufffd") ? ", with \ufffd for bytes that do not fit" : "";
  return [`Not valid UTF-8, and read as ${encoding}${lost}. If that is wrong, save it as UTF-8.`];
}

export function unixLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** With `\n` line ends and no byte-order mark, as documents and config files are read. */
export function normalised(file: Decoded): Decoded {
  return { ...file, text: unixLines(file.text.replace(/^\ufeff/, "")) };
}

/** The text of `decodePlain`, normalised. */
export function decodeText(bytes: Buffer): string | null {
  const file = decodePlain(bytes);
  return file && normalised(file).text;
}
