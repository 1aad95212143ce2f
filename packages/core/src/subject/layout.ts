import { DelphiConfigError } from "../errors.js";
import { promptRoom, type Seat } from "../models/model.js";
import { digestOf } from "../system/hash.js";
import { clipToTokens, estimateTokens } from "../system/tokens.js";
import type { Background } from "./background.js";
import { type Chunk, cutIntoChunks, numberTokens, packIntoParts, tokensOf } from "./chunks.js";
import { listingOf } from "./listing.js";
import { outlineOf } from "./outline.js";
import type { Note, Subject } from "./subject.js";

/** How a subject goes into the smallest window on the panel. */
export interface Layout {
  chunks: Chunk[];
  /** So short that reading only some of it would save nothing worth the lost context. */
  isSmall: boolean;
  /** The tokens that one call has for its blockers. */
  ballotRoom: number;
  pack(chunks: Chunk[]): Chunk[][];
  /** The text that opens every prompt on this part. A lean one has no background. */
  present(part: Chunk[], isLean: boolean): { text: string; fence: string };
  warnings: string[];
}

// All sizes here are in tokens.

/** Set aside for a seat's instructions. */
const INSTRUCTIONS = 1300;
const LARGEST_CHUNK = 1500;
/** A change up to this size is sent whole, also when most of it has been read before. */
const SMALL_SUBJECT = 30_000;
/** The most of a change that one part holds. The rest of a larger window is for look-ups. */
const LARGEST_PART = 60_000;
/** Notes may take this much, or a fifth as much as a larger part. */
const NOTES = 12_000;
/** The rest of each changed function may take this much, or up to one and a half times a small part. */
const FUNCTIONS = { least: 2000, most: 12_000 };
/** Kept free for the results of look-ups: this share of the window, up to `most`. */
const LOOKUPS = { share: 0.2, most: 16_000 };
/** The outline may take `share` of the room to name every file. Its details get a tenth, `detailed` at least. */
const OUTLINE = { share: 0.4, detailed: 1000 };
const OUTLINE_CUT =
  "The smallest seat's window has no room to name every file beside each part. All are still read. Raise context_tokens.";

function roomOf(seat: Seat): number {
  const room = promptRoom(seat) - INSTRUCTIONS;
  if (room >= 200) return Math.floor(room);
  throw new DelphiConfigError(
    `The ${seat.role} seat has a window of ${seat.contextTokens} tokens, which leaves no room for a subject. Give it 4096 or more, in context_tokens and at its server (for Ollama, OLLAMA_CONTEXT_LENGTH).`,
  );
}

/** As many of the notes as fit, in order. One that does not fit is cut, and says so. */
function fit(notes: Note[], room: number): Note[] {
  let left = room;
  return notes.flatMap(({ label, text, ...rest }) => {
    const tokens = estimateTokens(text);
    const mine = Math.min(tokens, left - estimateTokens(label) - 10);
    if (text === "" || mine < Math.min(tokens, 40)) return [];
    left -= mine + estimateTokens(label) + 10;
    return [{ ...rest, label, text: clipToTokens(text, mine) }];
  });
}

function noteTokens(notes: Note[]): number {
  return notes.reduce((sum, note) => sum + estimateTokens(note.label) + estimateTokens(note.text) + 10, 0);
}

const windowOf = (seats: Seat[]) => Math.min(...seats.map(roomOf));
const ballotRoomIn = (window: number) => Math.floor(Math.min(window / 4, 6000));

export function chunksOf(subject: Subject, seats: Seat[]): Chunk[] {
  const window = windowOf(seats);
  return cutIntoChunks(subject.sections, Math.floor(Math.min(LARGEST_CHUNK, (window - ballotRoomIn(window)) / 3)));
}

/** `always` are notes that go with every part, like the given context. */
export function layOut(
  subject: Subject,
  background: Background,
  seats: Seat[],
  hasLookups: boolean,
  always: Note[] = [],
): Layout {
  const window = windowOf(seats);
  const ballotRoom = ballotRoomIn(window);
  const room = window - ballotRoom - (hasLookups ? Math.min(window * LOOKUPS.share, LOOKUPS.most) : 0);
  const chunks = chunksOf(subject, seats);
  const size = tokensOf(chunks);
  const given = [...always, ...subject.given];
  const roomFor = (notes: Note[], free: number) => Math.min(noteTokens(notes), Math.max(free - size, free * 0.4));
  const rulesOf = (part: Chunk[]) => background.notes(part, Number.POSITIVE_INFINITY).filter(({ isRule }) => isRule);
  const givenRoom = roomFor(given, room);
  const usable = room - givenRoom - roomFor(rulesOf(chunks), room - givenRoom);
  // A document's parts depend on each other, so it is split only when it does not fit the window.
  const largestPart = chunks.some(({ kind }) => kind === "hunk") ? LARGEST_PART : Number.POSITIVE_INFINITY;
  const fitsWhole = size <= Math.min(usable, largestPart);
  const whole = outlineOf(subject, Math.min(usable * OUTLINE.share, Math.max(usable * 0.1, OUTLINE.detailed)));
  const outlineRoom = Math.min(noteTokens([whole]), usable * OUTLINE.share);
  const partRoom = fitsWhole ? size : Math.min(usable * 0.85, usable * 0.95 - outlineRoom, largestPart);
  const isWhole = (part: Chunk[]) => chunks.every((chunk, at) => chunk === part[at]);

  /** The notes beside a part, and the room that they leave. */
  function notesOf(part: Chunk[], isLean: boolean): { notes: Note[]; left: number } {
    const tokens = tokensOf(part);
    const free = room - givenRoom - tokens;
    const spare = Math.min(free, isLean ? 600 : Math.max(NOTES, tokens / 5));
    const outline = fit(isWhole(part) ? [] : [whole], isLean ? spare / 3 : outlineRoom);
    const rules = isLean ? [] : fit(rulesOf(part), free - noteTokens(outline));
    const rest = Math.min(spare, free - noteTokens([...outline, ...rules]));
    const others = isLean ? [] : background.notes(part, rest).filter(({ isRule }) => !isRule);
    const added = [...outline, ...rules, ...fit(others, rest)];
    return { notes: [...fit(given, givenRoom), ...added], left: free - noteTokens(added) };
  }

  function present(part: Chunk[], isLean: boolean) {
    const { notes, left } = notesOf(part, isLean);
    const tokens = tokensOf(part);
    const share = Math.max(FUNCTIONS.least, Math.min(1.5 * tokens, FUNCTIONS.most), tokens / 5);
    const body = listingOf(part, isLean ? undefined : background.enclosureOf, Math.min(left, share));
    // No text can hold the hash of itself, so nothing inside the fence can close it.
    const fence = digestOf(body, ...notes.map((note) => note.label + note.text)).slice(0, 12);
    const text = [
      `<subject-${fence}>\n${body}\n</subject-${fence}>`,
      ...notes.map((note) => `<context-${fence}> ${note.label}\n${note.text}\n</context-${fence}>`),
      ...(isWhole(part)
        ? []
        : ["This is one part of a larger subject. The rest is judged apart: do not report it missing."]),
    ].join("\n\n");
    return { text, fence };
  }

  const dropped = packIntoParts(chunks, partRoom).flatMap((part) => {
    const kept = new Map(notesOf(part, false).notes.map(({ label, text }) => [label, text]));
    const all = background.notes(part, Number.POSITIVE_INFINITY);
    return all.filter(({ label, text, isRule }) => (isRule ? kept.get(label) !== text : !kept.has(label)));
  });
  const cut = "The given context was cut to fit the smallest seat's window. Shorten it, or raise context_tokens.";
  return {
    chunks,
    isSmall: fitsWhole && chunks.reduce((rest, chunk) => rest - numberTokens(chunk), size) <= SMALL_SUBJECT,
    ballotRoom,
    pack: (chosen) => packIntoParts(chosen, partRoom),
    present,
    warnings: [
      ...(givenRoom < noteTokens(given) ? [cut] : []),
      ...(!fitsWhole && subject.files.length > 1 && outlineRoom < noteTokens([whole]) ? [OUTLINE_CUT] : []),
      ...new Set(dropped.flatMap(({ ifDropped }) => ifDropped ?? [])),
    ],
  };
}
