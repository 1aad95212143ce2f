import type { Chunk } from "../subject/chunks.js";
import { digestOf } from "../system/hash.js";
import { clipToTokens, estimateTokens } from "../system/tokens.js";
import { lastVotes, upholds } from "./finding.js";
import type { Question } from "./ledger.js";
import { isWordForWord } from "./merge.js";
import type { Citation, Finding, Wording } from "./types.js";

/** A shuffle that is the same on every run, so that a resumed review finds its stored answers. */
export function shuffled<T>(items: T[], seed: string, nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: digestOf(seed, nameOf(item)) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** The lines as code found them, so that no seat has to take another's word for what stands there. */
function citedLines({ file, line, excerpt }: Omit<Citation, "quote">): object {
  if (line === null) return { at: clipToTokens(file, 80), note: "the cited text was not found there" };
  const lines = excerpt.map((row) => `${row.line ?? ""}: ${row.text}`).join("\n");
  return { at: `${file}:${line}`, lines: clipToTokens(lines, 200) };
}

function placeOf({ file, line }: Wording): string {
  return clipToTokens(line === null ? file : `${file}:${line}`, 80);
}

/** A blocker as one line of JSON, with the reasons for and against it and nothing that names an author. */
export function ballotLine(finding: Finding, seed: string): string {
  const votes = shuffled(lastVotes(finding), seed + finding.id, (vote) => vote.role);
  const reasons = (side: boolean) =>
    votes.flatMap((vote) => (upholds(vote) === side && vote.reason ? clipToTokens(vote.reason, 150) : []));
  const others = (finding.merged ?? []).filter((one) => !isWordForWord(one, finding) || one.detail !== finding.detail);
  const absence = finding.anchored ? "the quote is no longer there" : "the quote was not found";
  const fields = {
    id: finding.id,
    severity: finding.severity,
    title: clipToTokens(finding.title, 60),
    detail: clipToTokens(finding.detail, 300),
    quote: clipToTokens(finding.quote, 120),
    at: placeOf(finding),
    note: finding.line === null && finding.quote ? absence : "",
    text_unchanged: finding.text_unchanged || undefined,
    cited: [...(finding.outside && finding.line !== null ? [finding] : []), ...(finding.citations ?? [])].map(
      citedLines,
    ),
    fix: clipToTokens(finding.fix, 100),
    also_put_as: others.map((one) => ({
      title: clipToTokens(one.title, 60),
      detail: clipToTokens(one.detail, 120),
      ...(one.quote !== finding.quote && { quote: clipToTokens(one.quote, 60) }),
      ...(placeOf(one) !== placeOf(finding) && { at: placeOf(one) }),
    })),
    for: reasons(true),
    against: reasons(false),
  };
  return JSON.stringify(fields, (_key, value) => (value?.length === 0 ? undefined : value));
}

/** The part on which each blocker is voted: where its chunks are, else where its file is, else the first. */
export function blockersByPart(parts: Chunk[][], blockers: Finding[]): Finding[][] {
  const partOf = new Map(parts.flatMap((part, at) => part.map((chunk) => [chunk.id, at] as const)));
  const assigned = parts.map((): Finding[] => []);
  for (const blocker of blockers) {
    const byChunk = partOf.get(blocker.chunks.find((id) => partOf.has(id)) ?? "");
    const home = byChunk ?? parts.findIndex((part) => part.some((chunk) => chunk.file === blocker.file));
    assigned[Math.max(0, home)]?.push(blocker);
  }
  return assigned;
}

/**
 * The questions of one round. Every open blocker is in exactly one of them; a part with none is in a question only while it
 * is unread. Blockers that outgrow `room` go into further questions with the same part.
 */
export function questionsFor(parts: Chunk[][], blockers: Finding[], unread: boolean, room: number): Question[] {
  return blockersByPart(parts, blockers).flatMap((mine, at) => {
    const part = parts[at] as Chunk[];
    const questions: Question[] = unread || mine.length > 0 ? [{ part, blockers: [] }] : [];
    let left = room;
    for (const blocker of mine) {
      const tokens = estimateTokens(ballotLine(blocker, ""));
      if (tokens > left && left < room) {
        questions.push({ part, blockers: [] });
        left = room;
      }
      questions.at(-1)?.blockers.push(blocker);
      left -= tokens;
    }
    return questions;
  });
}
