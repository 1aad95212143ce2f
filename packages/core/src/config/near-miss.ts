import type { KeyPath } from "./jsonc.js";
import { foldKey } from "./spelling.js";

/** The keys that keep files private, work unapproved or a bill small. */
const PROTECTING = ["ignore", "lookups", "gates", "budget", "checks", "rules"];
/** What other tools call them. */
const OTHER_NAMES: Record<string, string[]> = { ignore: ["exclude"] };

/** Whether so many edits turn one word into the other. An edit adds, drops or changes a letter, or swaps two. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (edits < 0 || Math.abs(a.length - b.length) > edits) return false;
  if (!a || !b) return true;
  if (a[0] === b[0]) return isWithin(edits, a.slice(1), b.slice(1));
  const afterEdit = (fromA: number, fromB: number) => isWithin(edits - 1, a.slice(fromA), b.slice(fromB));
  return afterEdit(1, 0) || afterEdit(0, 1) || afterEdit(1, 1) || (a[0] === b[1] && a[1] === b[0] && afterEdit(2, 2));
}

/**
 * The protecting key that a key which has no effect was probably meant to be: the key, or a word of it, differs from
 * that one in at most a third of the letters. Every key under `gates` counts as `gates`.
 */
export function protectingKeyNear(keys: KeyPath): string | undefined {
  if (keys[0] === "gates") return "gates";
  const key = String(keys.at(-1)).normalize("NFKC");
  const words = [key, ...key.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)].map(foldKey);
  const isNear = (name: string) => words.some((word) => isWithin(Math.floor(name.length / 3), word, name));
  return PROTECTING.find((name) => [name, ...(OTHER_NAMES[name] ?? [])].some(isNear));
}
