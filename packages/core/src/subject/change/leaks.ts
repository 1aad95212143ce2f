import { sha256 } from "../../system/hash.js";
import { findPrivateKeys } from "../secrets/private-keys.js";
import { findVendorTokens } from "../secrets/vendor-tokens.js";
import type { Leak } from "./change.js";
import { streamGit } from "./git-stream.js";

export type LeakInText = Pick<Leak, "line" | "kind" | "fingerprint">;

/** No token or key is longer. */
const LONGEST = 40_000;
const PIECE = 1 << 20;

function countLineEnds(text: string): number {
  return text.split("\n").length - 1;
}

/** A key is found line by line. Here it is whole again, so that it is the same key however its lines are wrapped. */
function wholeKeys(text: string) {
  const keys: { start: number; end: number; kind: string; secret: string }[] = [];
  for (const span of findPrivateKeys(text, false).sort((a, b) => a.start - b.start)) {
    const last = keys.at(-1);
    const part = text.slice(span.start, span.end).replaceAll("\\", "");
    if (!last || text.slice(last.end, span.start).includes("----")) keys.push({ ...span, secret: part });
    else if (span.start >= last.end) Object.assign(last, { end: span.end, secret: last.secret + part });
  }
  return keys;
}

/** The vendors' tokens and private keys that start between `from` and `to`. Such a secret is known by its form alone. */
export function findLeaks(text: string, from = 0, to = text.length): LeakInText[] {
  const tokens = findVendorTokens(text).map((span) => ({ ...span, secret: text.slice(span.start, span.end) }));
  const found = [...wholeKeys(text), ...tokens].filter(({ start }) => start >= from && start < to);
  let [line, counted] = [1, 0];
  return found
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, kind, secret }, at, all) => {
      // Two rules may know the same token.
      if (start < (all[at - 1]?.end ?? 0)) return [];
      line += countLineEnds(text.slice(counted, start));
      counted = start;
      return { line, kind, fingerprint: sha256(secret).slice(0, 16) };
    });
}

/** The same for a file that is too large to hold, which is searched in pieces that overlap. */
export async function findLeaksInLargeFile(root: string, id: string): Promise<LeakInText[]> {
  const leaks: LeakInText[] = [];
  let [piece, from, linesAbove] = ["", 0, 0];
  const searchUpTo = (to: number) => {
    for (const leak of findLeaks(piece, from, to)) leaks.push({ ...leak, line: linesAbove + leak.line });
  };
  const take = (chunk: Buffer) => {
    // These secrets are ASCII, which reads the same in any encoding once the NULs of UTF-16 are gone.
    piece += chunk.toString("latin1").replaceAll("\0", "");
    if (piece.length < PIECE) return;
    searchUpTo(piece.length - LONGEST);
    linesAbove += countLineEnds(piece.slice(0, -2 * LONGEST));
    [piece, from] = [piece.slice(-2 * LONGEST), LONGEST];
  };
  await streamGit(root, ["cat-file", "blob", id], take, { settings: ["core.bigFileThreshold=8m"] });
  searchUpTo(piece.length);
  return leaks;
}
