function decodeAs(encoding: string, bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what marks a file as binary
const CONTROLS = /[\x01-\x08\x0e-\x1a\x1c-\x1f]/g;

function readsAsText(text: string): boolean {
  const sample = text.slice(0, 8000);
  return !text.includes("\0") && (sample.match(CONTROLS)?.length ?? 0) <= sample.length / 50;
}

/** Without a byte-order mark, UTF-16 shows in the zero half of its spaces and line ends. */
function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const isGap = (byte: number | undefined) => byte === 0x20 || byte === 0x0a;
  let little = 0;
  let big = 0;
  for (let at = 0; at < Math.min(bytes.length, 8000); at += 2) {
    if (isGap(bytes[at]) && bytes[at + 1] === 0) little++;
    if (bytes[at] === 0 && isGap(bytes[at + 1])) big++;
  }
  if (little === big) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

/** Chinese is made of runs of high bytes; in Western text a high byte stands alone between ASCII letters. */
function looksWestern(bytes: Uint8Array): boolean {
  const high = (at: number) => (bytes[at] ?? 0) > 0x7f;
  let alone = 0;
  let all = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (!high(at)) continue;
    all++;
    if (!high(at - 1) && !high(at + 1) && !/\d/.test(String.fromCharCode(bytes[at + 1] ?? 0))) alone++;
  }
  return alone > all / 2;
}

/** Node 20's decoder reads this encoding as Latin-1, which lacks the quotes and dashes at 0x80 to 0x9F. */
function decodeWindows1252(bytes: Uint8Array): string {
  const upper = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  return Buffer.from(bytes)
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (char) => upper.charAt(char.charCodeAt(0) - 0x80));
}

/** The text of a file saved as UTF-8, UTF-16, GB18030 or Windows-1252, without its mark; null for anything else. */
export function decodeBytes(bytes: Uint8Array): string | null {
  const utf16 = utf16Of(bytes);
  const text = utf16
    ? decodeAs(utf16, bytes)
    : (decodeAs("utf-8", bytes) ?? (looksWestern(bytes) ? decodeWindows1252(bytes) : decodeAs("gb18030", bytes)));
  return text !== null && readsAsText(text) ? text.replace(/^\ufeff/, "") : null;
}

export function unixLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** `decodeBytes` with `\n` line ends: the one way in which documents and config files are read. */
export function decodeText(bytes: Uint8Array): string | null {
  const text = decodeBytes(bytes);
  return text === null ? null : unixLines(text);
}
