// The Seat port: what a kind of seat must do so that it can be asked a question. `model-loop.ts` is our own tool loop
// over a model, and `agent-loop.ts` serves an agent that runs the loop itself.
import type { Message, Seat } from "../models/model.js";
import type { Fault } from "../protocol/answer.js";
import type { TurnStore } from "../store/turns.js";
import { digestOf } from "../system/hash.js";
import type { CheckDistinct } from "./distinct-models.js";
import type { LookUps, ToolResult } from "./lookups.js";
import type { PaidTurn } from "./paid-turns.js";
import type { Prompt } from "./prompt.js";

/** What all the conversations of one run share. */
export interface Shared {
  seats: Seat[];
  paidTurn: PaidTurn;
  /** Absent when nothing is to be kept. */
  store?: TurnStore;
  /** Stored turns count only within one epoch. */
  epoch: string;
  checkDistinct: CheckDistinct;
  lookUps?: LookUps;
  /** Hears of every result that a seat is given, new or stored. */
  onLookUp(seat: Seat, result: ToolResult): void;
}

/** What a seat said once it had stopped looking things up. */
export interface Reply {
  text: string;
  model: string | null;
  /** Set when it cannot be an answer, whatever its text says. */
  fault?: Fault;
  /** Of the stored turn. */
  key: string;
}

/** What we say to a seat after its reply. */
export interface Remark {
  words: string;
  /** False when the words ask for a tool call. */
  mustAnswer: boolean;
}

/** One seat at work on one prompt. It stores what it has paid for as that arrives, and repeats nothing that is stored. */
export interface Conversation {
  /** The next reply, after any look-ups. A stored reply is used only if it passes `serves`. */
  reply(remark?: Remark, serves?: (stored: Reply) => boolean): Promise<Reply>;
  /** All that has been said so far, the opening included. */
  messages(): Message[];
  /** The turns in which the seat may still call tools. */
  turnsLeft(): number;
}

export type OpenConversation = (shared: Shared, seat: Seat, prompt: Prompt) => Conversation;

export const ONLY_TOOLS: Fault = { fault: "INVALID_NO_VOTE", problem: "only called tools, and gave no vote" };

/** The key of a conversation's first turn. The epoch stands for the whole subject, and the chunks for the part. */
export function firstKey(epoch: string, seat: Seat, { gist, question }: Prompt): string {
  const chunks = question.part.map(({ id }) => id).join();
  return digestOf(epoch, seat.endpoint, seat.model, seat.role, chunks, gist);
}
