import type { Chunk } from "../subject/chunks.js";
import { digestOf } from "../system/hash.js";
import { clipToTokens, estimateTokens } from "../system/tokens.js";
import { lastVotes, rank, upholds } from "./finding.js";
import { type Item, itemsOf } from "./items.js";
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

export function placeOf({ file, line }: Wording): string {
  return clipToTokens(line === null ? file : `${file}:${line}`, 80);
}

/** What a ballot shows of one wording. What it shares with the item's first wording is not said twice. */
function fieldsOf(wording: Wording, detailTokens: number, first?: Wording): object {
  const absence = wording.anchored ? "the quote is no longer there" : "the quote was not found";
  return {
    title: clipToTokens(wording.title, 60),
    detail: clipToTokens(wording.detail, detailTokens),
    ...(wording.quote !== first?.quote && { quote: clipToTokens(wording.quote, 120) }),
    ...(placeOf(wording) !== (first && placeOf(first)) && { at: placeOf(wording) }),
    note: wording.line === null && wording.quote ? absence : "",
  };
}

/** An item as one line of JSON, with the reasons for and against it and nothing that names an author. */
export function ballotLine(item: Item, seed: string, isRaisedByAll = false): string {
  const [first, ...others] = item;
  const votes = shuffled(lastVotes(first), seed + first.id, (vote) => vote.role);
  const reasons = (side: boolean) =>
    votes.flatMap((vote) => (upholds(vote) === side && vote.reason ? clipToTokens(vote.reason, 150) : []));
  const merged = item.flatMap((finding) =>
    (finding.merged ?? []).filter((one) => !isWordForWord(one, finding) || one.detail !== finding.detail),
  );
  const cited = item
    .flatMap((finding) => [
      ...(finding.outside && finding.line !== null ? [finding] : []),
      ...(finding.citations ?? []),
    ])
    .map(citedLines);
  const fields = {
    id: first.id,
    severity: item.reduce((gravest, other) => (rank(other) > rank(gravest) ? other : gravest)).severity,
    ...fieldsOf(first, 300),
    raised_by_all: isRaisedByAll || undefined,
    text_unchanged: item.some((finding) => finding.text_unchanged) || undefined,
    cited: [...new Map(cited.map((lines) => [JSON.stringify(lines), lines])).values()],
    // A fix helps to explain a fault to a seat that has not seen it.
    fix: isRaisedByAll ? "" : clipToTokens(first.fix, 100),
    also_put_as: [
      ...others.map((other) => ({ id: other.id, ...fieldsOf(other, 300, first) })),
      ...merged.map((other) => fieldsOf(other, 120, first)),
    ],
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
 * The questions of one round. Every open blocker is in exactly one of them. A part with none is in a question only while
 * it is unread, or holds a chunk that is `refused`. Blockers that outgrow `room` go into further questions with the same part.
 */
export function questionsFor(
  parts: Chunk[][],
  blockers: Finding[],
  unread: boolean,
  room: number,
  refused: string[] = [],
): Question[] {
  return blockersByPart(parts, blockers).flatMap((mine, at) => {
    const part = parts[at] as Chunk[];
    const isAsked = unread || mine.length > 0 || part.some(({ id }) => refused.includes(id));
    const questions: Question[] = isAsked ? [{ part, blockers: [] }] : [];
    let left = room;
    // Grouped as widely as any mode groups them, so that no item is torn apart.
    for (const item of itemsOf(mine, { isDiff: true, isOneRoundPerRun: false })) {
      const tokens = item.reduce((sum, blocker) => sum + estimateTokens(ballotLine([blocker], "")), 0);
      if (tokens > left && left < room) {
        questions.push({ part, blockers: [] });
        left = room;
      }
      questions.at(-1)?.blockers.push(...item);
      left -= tokens;
    }
    return questions;
  });
}

/** Puts lines between the tags that mark them as data. */
export const fencedBy = (fence: string) => (lines: string[]) =>
  `<context-${fence}>\n${lines.join("\n")}\n</context-${fence}>`;
