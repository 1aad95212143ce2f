import { plainLine } from "../system/plain.js";

/** A host's or a CLI's words, fit to show. It holds the keys, so one that it echoes can be told only by its look. */
export function withoutKeys(message: string): string {
  return plainLine(message.replace(/\b(?:Bearer\s+\S+|sk-[\w.-]{8,}|(?=[\w-]*\d)[\w-]{32,})/gi, "[key]"), 300);
}
