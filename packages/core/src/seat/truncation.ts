import { estimateTokens } from "../system/tokens.js";

/** No chat model has a smaller window, so a shorter prompt is cut only by a server that was set up to cut it. */
const SMALLEST_WINDOW = 2048;

/** No tokenizer gets by with fewer: about one for each word or number, and one for five characters of Chinese. */
function fewestTokens(text: string): number {
  const words = text.match(/[a-z]+|\d+/gi)?.length ?? 0;
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return 0.9 * Math.min(words, (text.length - wide) / 5) + wide / 5;
}

/**
 * Whether a server read only some of a prompt. Such a server answers as if nothing were amiss, and its count of input
 * tokens is the only sign: it is impossibly low, or it stands at the size of a window.
 */
export function wasCutShort(prompt: string, reported: number): boolean {
  if (reported <= 0) return false;
  const estimate = estimateTokens(prompt);
  const window = 2 ** Math.round(Math.log2(reported));
  const fillsWindow = window >= 256 && Math.abs(reported - window) <= 4;
  if (fillsWindow && window >= SMALLEST_WINDOW && reported < 0.9 * estimate) return true;
  // The test of length spares nearly every prompt the count of its words.
  return (fillsWindow || estimate > SMALLEST_WINDOW) && reported < prompt.length / 5 && reported < fewestTokens(prompt);
}
