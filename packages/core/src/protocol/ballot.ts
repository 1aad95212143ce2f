import type { Finding } from "../records/record.js";
import type { Piece } from "../subject/pieces.js";
import { clipToTokens, estimateTokens } from "../subject/tokens.js";
import { digestOf } from "../system/hash.js";
import { lastVotes, type Paper, upholds } from "./ledger.js";

/** A shuffle that is the same on every run, so that a resumed review finds its stored answers. */
export function shuffled<T>(items: T[], seed: string, nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: digestOf(seed, nameOf(item)) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** A blocker as one line of JSON, with the reasons for and against it and nothing that names an author. */
export function ballotLine(finding: Finding, seed: string): string {
  const votes = shuffled(lastVotes(finding), seed + finding.id, (vote) => vote.role);
  const reasons = (side: boolean) =>
    votes.flatMap((vote) => (upholds(vote) === side && vote.reason ? clipToTokens(vote.reason, 150) : []));
  const place = finding.line === null ? finding.file : `${finding.file}:${finding.line}`;
  const absence = finding.anchored ? "the quote is no longer in the subject" : "the quote was not found in the subject";
  const fields = {
    id: finding.id,
    severity: finding.severity,
    title: clipToTokens(finding.title, 60),
    detail: clipToTokens(finding.detail, 300),
    quote: clipToTokens(finding.quote, 120),
    at: clipToTokens(place, 80),
    note: finding.line === null && finding.quote ? absence : "",
    fix: clipToTokens(finding.fix, 100),
    for: reasons(true),
    against: reasons(false),
  };
  return JSON.stringify(fields, (_key, value) => (value?.length === 0 ? undefined : value));
}

/** The part on which each blocker is voted: where its pieces are, else where its file is, else the first. */
export function blockersByPart(parts: Piece[][], blockers: Finding[]): Finding[][] {
  const partOf = new Map(parts.flatMap((part, at) => part.map((piece) => [piece.id, at] as const)));
  const assigned = parts.map((): Finding[] => []);
  for (const blocker of blockers) {
    const byPiece = partOf.get(blocker.pieces.find((id) => partOf.has(id)) ?? "");
    const home = byPiece ?? parts.findIndex((part) => part.some((piece) => piece.file === blocker.file));
    assigned[Math.max(0, home)]?.push(blocker);
  }
  return assigned;
}

/**
 * The papers of one round. Every open blocker is on exactly one of them; a part with none is on a paper only while it
 * is unread. Blockers that outgrow `room` go on further papers with the same part.
 */
export function papersFor(parts: Piece[][], blockers: Finding[], unread: boolean, room: number): Paper[] {
  return blockersByPart(parts, blockers).flatMap((mine, at) => {
    const part = parts[at] as Piece[];
    const papers: Paper[] = unread || mine.length > 0 ? [{ part, blockers: [] }] : [];
    let left = room;
    for (const blocker of mine) {
      const tokens = estimateTokens(ballotLine(blocker, ""));
      if (tokens > left && left < room) {
        papers.push({ part, blockers: [] });
        left = room;
      }
      papers.at(-1)?.blockers.push(blocker);
      left -= tokens;
    }
    return papers;
  });
}
