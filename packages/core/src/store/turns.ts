import { rmSync } from "node:fs";
import * as z from "zod/mini";
import type { Store } from "./folder.js";

const text = z.string();

/** A look-up that a seat made, with a digest of what it found, line numbers aside. Other keys help to compare that. */
export const LookUpMade = z.looseObject({ name: text, arguments: text, digest: text });
export type LookUpMade = z.infer<typeof LookUpMade>;

const ToolCall = z.object({ id: text, name: text, arguments: text });

const Opening = z.object({
  system: text,
  messages: z.array(z.object({ from: z.literal("user"), text, isOpening: z.optional(z.boolean()) })),
  tools: z.array(z.object({ name: text, description: text, parameters: z.record(text, z.unknown()) })),
});

/** A reply is kept as it came and read again on each use, so a stricter reader applies to stored turns too. */
const StoredTurn = z.object({
  model: z.nullable(text),
  text,
  tool_calls: z.optional(z.array(ToolCall)),
  state: z.optional(z.unknown()),
  cut_off: z.optional(z.boolean()),
  /**
   * The results of the turn before, which this one had read. With them a conversation resumes as it was, even if an
   * unrelated file has changed since.
   */
  results: z.optional(z.array(z.object({ text, opened: z.optional(text), read: z.optional(LookUpMade) }))),
  /** The window had no room for more look-ups, so this turn was asked for the vote. */
  was_full: z.optional(z.boolean()),
  /**
   * On the first turn of a conversation with tools: the request that it answered. Signed reasoning is valid only after
   * that very text, so the conversation resumes with it, even if a commit message has been reworded since.
   */
  opening: z.optional(Opening),
  /** For an agent, whose turns up to a reply are stored as one: the calls that `results` answer, and where it stands. */
  agent: z.optional(z.object({ calls: z.array(ToolCall), turns_left: z.number(), has_replied: z.boolean() })),
});
export type StoredTurn = z.infer<typeof StoredTurn>;

/** In place of a first turn: the question was too long, and was answered in parts. */
const TooLong = z.object({ too_long: z.literal(true) });
type Stored = StoredTurn | z.infer<typeof TooLong>;

/** Whether the seat was still looking things up. */
export function awaitsAnotherTurn(stored: Stored): boolean {
  return !("too_long" in stored) && (stored.tool_calls !== undefined || stored.agent?.has_replied === false);
}

/** Format 1 had a reply's text and model alone. */
const TurnFile = z.intersection(z.object({ format: z.literal([1, 2]) }), z.union([StoredTurn, TooLong]));

export interface TurnStore {
  read(key: string): Stored | undefined;
  write(key: string, turn: Stored): void;
  forget(key: string): void;
}

/** One file for each turn, so that none can be lost with another. */
export function turnsIn(folder: Store): TurnStore {
  const nameOf = (key: string) => `answers/${key}.json`;
  return {
    read: (key) => folder.read(nameOf(key), TurnFile),
    write: (key, turn) => folder.write(nameOf(key), `${JSON.stringify({ format: 2, ...turn })}\n`),
    forget: (key) => rmSync(folder.pathOf(nameOf(key)), { force: true }),
  };
}
