import type { Span } from "../secrets/span.js";
import { maskSpans } from "../secrets.js";
import type { Content } from "./content.js";

/** One side of a text file's change. The whole file is masked, since a hunk may show only the middle of a secret. */
export interface Version {
  /** Masked, but not yet `shown`. */
  lines: string[];
  /** Lines that differ whenever their bytes do. */
  rawLines: string[];
  endsOpen: boolean;
}

export const NO_TEXT: Version = { lines: [], rawLines: [], endsOpen: false };

export function versionOf({ text, tags }: Content, secrets: Span[]): Version {
  const endsOpen = text === "" ? Boolean(tags?.[0]) : !text.endsWith("\n");
  const split = (whole: string) => whole.split("\n").slice(0, endsOpen ? undefined : -1);
  const plain = split(text);
  return {
    lines: secrets.length > 0 ? split(maskSpans(text, secrets)) : plain,
    rawLines: tags ? plain.map((line, at) => line + tags[at]) : plain,
    endsOpen,
  };
}

/** A line as a seat reads it: without a byte-order mark or a closing CR, and with pictures for NUL and any other CR. */
export function shown(line: string): string {
  return line.replace(/^\ufeff|\r$/g, "").replace(/[\0\r]/g, (char) => (char === "\0" ? "␀" : "␍"));
}
