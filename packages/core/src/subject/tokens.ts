/** A slightly high guess at a text's tokens, without a tokenizer: one per 3.3 ASCII characters, one per other. */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil(Math.max(0, text.length - wide) / 3.3 + wide);
}
