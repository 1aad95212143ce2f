import type { Wording } from "../protocol/types.js";
import { fold } from "../subject/fold.js";

/** A blocker is known again by its quote alone, whatever the file, the place or the spacing. */

/** The lines of a document or of one file's diff. A diff's lines start with their sign. */
export interface QuotableFile {
  path: string;
  lines: string[];
}

/** Gives the paths of the files that hold a quote. None holds an empty one. */
export type QuoteFinder = (quote: string[]) => string[];

const isChanged = (line: string) => line[0] === "+" || line[0] === "-";
/** A line of punctuation alone, such as a bracket, would match in every file. */
const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);
const SENTENCE_END = /(?<=[.!?])\s|(?<=[。！？])/;
/** A quote is stored with its secrets masked, and git's own text has them in full. */
const MASKED = /\[masked [^\]]*\]/;

/**
 * The subject's own words at the place that a seat quoted: the whole sentences of a document, or the changed lines of a
 * diff. If the seat quoted a line beside the change, they are the changed lines around it.
 */
export function quoteOf({ excerpt, quote, line, outside }: Wording, isDiff: boolean): string[] {
  if (line === null || outside) return [];
  const rows = excerpt.filter(({ text }) => hasWords(text) && (!isDiff || isChanged(text)));
  const lines = (rows.some((row) => row.quoted) ? rows.filter((row) => row.quoted) : rows).map(({ text }) => text);
  if (isDiff) return lines;
  const sentences = lines.flatMap((text) => text.split(SENTENCE_END)).filter(hasWords);
  const overlapping = sentences.filter((one) => fold(quote).includes(fold(one)) || fold(one).includes(fold(quote)));
  return overlapping.length > 0 ? overlapping : sentences;
}

/** In a diff, to add a line is other text than to remove it. */
export function quoteFinder(files: QuotableFile[], isDiff: boolean): QuoteFinder {
  const signOf = (line: string) => line.slice(0, Number(isDiff));
  const textsOf = ({ path, lines }: QuotableFile) => {
    const textWith = (sign: string) =>
      fold(lines.flatMap((line) => (signOf(line) === sign ? line.slice(sign.length) : [])).join(""));
    return { path, bySign: new Map((isDiff ? ["+", "-"] : [""]).map((sign) => [sign, textWith(sign)])) };
  };
  let texts: ReturnType<typeof textsOf>[] | undefined;
  let everything: string | undefined;
  return (quote) => {
    if (quote.length === 0) return [];
    texts ??= files.map(textsOf);
    // Most stored quotes are of other work, and one search tells so.
    everything ??= texts.flatMap(({ bySign }) => [...bySign.values()]).join("");
    if (!everything.includes(fold(quote[0]?.slice(Number(isDiff)).split(MASKED)[0] ?? ""))) return [];
    const pieces = quote.flatMap((line) => {
      const sign = signOf(line);
      return line
        .slice(sign.length)
        .split(MASKED)
        .map((piece) => ({ sign, text: fold(piece) }));
    });
    return texts.flatMap(({ path, bySign }) =>
      pieces.every(({ sign, text }) => bySign.get(sign)?.includes(text)) ? path : [],
    );
  };
}
