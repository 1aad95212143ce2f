/** A slightly high guess at a text's tokens, without a tokenizer: one per 3.3 ASCII characters, one per other. */
export function estimateTokens(text: string): number {
  const wide = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil(Math.max(0, text.length - wide) / 3.3 + wide);
}

/** The text, or as much of its start as takes about `room` tokens, with a word that it was cut. */
export function clipToTokens(text: string, room: number): string {
  const tokens = estimateTokens(text);
  if (tokens <= room) return text;
  const kept = text.slice(0, Math.max(0, Math.floor((text.length * room) / tokens))).replace(/[\ud800-\udbff]$/, "");
  return `${kept} [cut for length]`;
}
