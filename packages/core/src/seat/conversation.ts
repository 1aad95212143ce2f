import { CONTEXT_OVERFLOW, hasCode, NO_TOOLS, SeatError } from "../models/faults.js";
import {
  type Message,
  promptRoom,
  type Seat,
  type ToolCall,
  type TurnRequest,
  textOfRequest,
} from "../models/model.js";
import { CUT_OFF, type Fault, isFault } from "../protocol/answer.js";
import { afterFault, VOTE_NOW } from "../protocol/prompts.js";
import type { StoredTurn, TurnStore } from "../store/turns.js";
import { digestOf } from "../system/hash.js";
import { estimateTokens } from "../system/tokens.js";
import { type CheckDistinct, gotAnotherSeatsModel } from "./distinct-models.js";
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
  onLookUp(seat: Seat, result: ToolResult): void;
}

/** Takes a seat's answer out of its reply. `shown` is all that the seat has been given to read. */
export type Reader<T> = (text: string, shown: string) => T | Fault;

export interface Answered<T> {
  value: T;
  model: string | null;
  /** Asks one more thing in the same conversation, with no more look-ups. */
  followUp<U>(words: string, read: Reader<U>): Promise<Answered<U>>;
}

/** With less room than this left in the window, a look-up would bring too little to be of use. */
const SMALLEST_RESULTS = 400;
const NO_ROOM: ToolResult = { text: "Not run: there is no room for more look-ups." };
const ONLY_TOOLS: Fault = { fault: "INVALID_NO_VOTE", problem: "only called tools, and gave no vote" };

/** The key of a conversation's first turn. The epoch stands for the whole subject, and the chunks for the part. */
export function firstKey(epoch: string, seat: Seat, { gist, question }: Prompt): string {
  const chunks = question.part.map(({ id }) => id).join();
  return digestOf(epoch, seat.endpoint, seat.model, seat.role, chunks, gist);
}

function noAnswer({ fault, problem }: Fault): SeatError {
  const fix = fault === "INVALID_CUT_OFF" ? "Raise the seat's max_tokens" : "If it happens again, seat another model";
  return new SeatError(fault, `It was asked twice and gave no valid answer: its reply ${problem}. ${fix}.`);
}

/** The tokens that the window has left for results, after the transcript and a reply. */
function roomLeft(seat: Seat, request: TurnRequest): number {
  const states = request.messages.map((message) => (message.from === "model" && message.state) || "");
  const used = estimateTokens(textOfRequest(request) + JSON.stringify([request.tools, states]));
  return promptRoom(seat) - used;
}

/**
 * One seat's conversation on one prompt: it looks things up for as many turns as it may, and then answers. Each turn is
 * stored as it arrives, under a key that follows from all before it, so running it again repeats none.
 */
export function converse<T>(shared: Shared, seat: Seat, prompt: Prompt, read: Reader<T>): Promise<Answered<T>> {
  const { store, lookUps } = shared;
  let { request } = prompt;
  let key = firstKey(shared.epoch, seat, prompt);
  let turnsLeft = request.tools.length > 0 ? (lookUps?.turns ?? 0) : 0;
  /** The calls of the last turn, which the next request must answer. */
  let calls: ToolCall[] = [];

  /** The transcript with the results of the last turn's calls, and then what there is to say. */
  function requestAfter({ results = [], was_full }: Partial<StoredTurn>, words?: string): TurnRequest {
    const answers = calls.map(({ id, name }, at): Message => {
      return { from: "tool", callId: id, name, text: (results[at] ?? NO_ROOM).text };
    });
    const said = words ?? (calls.length > 0 && (was_full || turnsLeft === 0) ? VOTE_NOW : undefined);
    const messages = [...request.messages, ...answers, ...(said ? [{ from: "user", text: said } as const] : [])];
    return { ...request, messages, mustAnswer: words !== undefined };
  }

  async function runCalls(mayRun: boolean): Promise<Pick<StoredTurn, "results" | "was_full">> {
    if (calls.length === 0 || !mayRun || !lookUps) return {};
    const room = roomLeft(seat, request);
    if (room < SMALLEST_RESULTS) return { was_full: true };
    const results = await lookUps.run(calls, room);
    const left = room - estimateTokens(results.map(({ text }) => text).join());
    return { results, ...(left < SMALLEST_RESULTS && { was_full: true }) };
  }

  async function newTurn(words?: string): Promise<StoredTurn> {
    const pay = async (input: Partial<StoredTurn>): Promise<StoredTurn> => {
      const { model, text, toolCalls, state, cutOff } = await shared.paidTurn(seat, requestAfter(input, words));
      const tool_calls = toolCalls.length > 0 ? toolCalls : undefined;
      return { model, text, tool_calls, state, cut_off: cutOff || undefined, ...input };
    };
    const input = await runCalls(words === undefined);
    for (const result of input.results ?? []) shared.onLookUp(seat, result);
    // If the window proves smaller than was thought, the turns so far still serve without the last results.
    return pay(input).catch((error) =>
      input.results && hasCode(error, CONTEXT_OVERFLOW) ? pay({ was_full: true }) : Promise.reject(error),
    );
  }

  /** The next turn, stored or new, which then joins the transcript. A stored one must pass `serves`. */
  async function takeTurn(words?: string, serves = (_: StoredTurn) => true): Promise<StoredTurn & { key: string }> {
    const turnKey = words === undefined ? key : digestOf(key, words);
    const found = store?.read(turnKey);
    if (found && "too_long" in found) throw new SeatError(CONTEXT_OVERFLOW, "The prompt was too long before.");
    const stored = found && serves(found) ? found : undefined;
    for (const result of stored?.results ?? []) shared.onLookUp(seat, result);
    const turn = stored ?? (await newTurn(words));
    // Another seat's model is not stored: after a kill its turn would block the next run, even with the routing fixed.
    if (!stored && !gotAnotherSeatsModel(shared.seats, seat, turn.model)) store?.write(turnKey, turn);
    if (request.step !== "specification") {
      shared.checkDistinct({ seat, step: request.step, key: turnKey, answered: turn.model });
    }

    request = requestAfter(turn, words);
    if (turn.was_full) turnsLeft = 0;
    // Providers refuse an empty turn, and one that was cut off may be half a call or a window's worth of repetition.
    calls = turn.cut_off || request.tools.length === 0 ? [] : (turn.tool_calls ?? []);
    if (!turn.cut_off && (turn.text.trim() || calls.length > 0)) {
      const said: Message = { from: "model", text: turn.text, toolCalls: calls, state: turn.state };
      request = { ...request, messages: [...request.messages, said] };
    }
    key = digestOf(
      turnKey,
      JSON.stringify([turn.results, turn.text, calls.map(({ id, arguments: text }) => id + text)]),
    );
    return { ...turn, key: turnKey };
  }

  async function answer<U>(reader: Reader<U>, words?: string): Promise<Answered<U>> {
    const shown = () => request.messages.flatMap(({ from, text }) => (from === "model" ? [] : text)).join("\n");
    const readTurn = ({ cut_off, tool_calls, text }: StoredTurn) =>
      cut_off ? CUT_OFF : tool_calls?.length ? ONLY_TOOLS : reader(text, shown());
    let turn = await takeTurn(words);
    while (calls.length > 0 && turnsLeft > 0 && words === undefined) {
      turnsLeft--;
      turn = await takeTurn();
    }
    let value = readTurn(turn);
    if (isFault(value)) {
      const first = turn;
      // A kill can leave an invalid second reply behind, and no run may fail a seat that it has not asked.
      turn = await takeTurn(afterFault(value), (stored) => !isFault(readTurn(stored)));
      value = readTurn(turn);
      // If they were kept, the two invalid replies would fail every later run in the same way.
      if (isFault(value)) for (const { key } of [first, turn]) store?.forget(key);
    }
    if (isFault(value)) throw noAnswer(value);
    return { value, model: turn.model, followUp: (more, next) => answer(next, more) };
  }

  return answer(read).catch((error) => {
    // A server that takes tools at first and then refuses them has failed; only a refusal at the start is no fault.
    const hasBegun = request.messages.length > prompt.request.messages.length;
    throw hasCode(error, NO_TOOLS) && hasBegun ? new SeatError("BAD_REQUEST", error.message) : error;
  });
}
