/** Models re-wrap what they quote, drop its emphasis and swap its punctuation, so none of that counts. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s*`"'“”‘’「」]/g, "");
}
