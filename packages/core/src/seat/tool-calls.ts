import { isObject } from "../json.js";
import { parsed } from "../models/http/json.js";
import {
  type Message,
  promptRoom,
  type Seat,
  type ToolCall,
  type TurnRequest,
  textOfRequest,
} from "../models/model.js";
import type { StoredTurn } from "../store/turns.js";
import { digestOf } from "../system/hash.js";
import { estimateTokens } from "../system/tokens.js";
import type { LookUps, ToolResult } from "./lookups.js";

/** With less room than this left in the window, a look-up would bring too little to be of use. */
const SMALLEST_RESULTS = 400;
export const NO_ROOM: ToolResult = { text: "Not run: there is no room for more look-ups." };
const REPEATED: ToolResult = { text: "You have already made this call. Its result stands above, and has not changed." };

const callsIn = (messages: Message[]) => messages.flatMap((one) => (one.from === "model" ? one.toolCalls : []));

/** The same for two calls that differ only in white space or in the order of their arguments. */
function meaningOf({ name, arguments: text }: ToolCall): string {
  const given = parsed(text);
  return JSON.stringify([name, isObject(given) ? Object.entries(given).sort() : text]);
}

/** Some servers number the calls of each turn from zero, or give all one id, and others refuse such a transcript. */
export function withUniqueIds(calls: ToolCall[], earlier: Message[]): ToolCall[] {
  const taken = new Set(callsIn(earlier).map(({ id }) => id));
  return calls.map((call) => {
    let { id } = call;
    // Nine letters and digits is the strictest rule for an id, Mistral's.
    while (taken.has(id)) id = digestOf(id, String(taken.size)).slice(0, 9);
    taken.add(id);
    return { ...call, id };
  });
}

/** The tokens that the window has left for results, after the transcript and a reply. */
function roomLeft(seat: Seat, request: TurnRequest): number {
  const states = request.messages.map((message) => (message.from === "model" && message.state) || "");
  const used = estimateTokens(textOfRequest(request) + JSON.stringify([request.tools, states]));
  return promptRoom(seat) - used;
}

/** Runs calls within what `request` leaves of the seat's window. One that `answered` holds gets a single line. */
export async function runToolCalls(
  calls: ToolCall[],
  { lookUps, seat, request, answered }: { lookUps: LookUps; seat: Seat; request: TurnRequest; answered: ToolCall[] },
): Promise<Pick<StoredTurn, "results" | "was_full">> {
  const room = roomLeft(seat, request);
  if (room < SMALLEST_RESULTS) return { was_full: true };
  const known = new Set(answered.map(meaningOf));
  const fresh = calls.filter((call) => !known.has(meaningOf(call)) && known.add(meaningOf(call)));
  const found = fresh.length > 0 ? await lookUps.run(fresh, room) : [];
  const results = calls.map((call) => found[fresh.indexOf(call)] ?? REPEATED);
  const left = room - estimateTokens(results.map(({ text }) => text).join());
  return { results, ...(left < SMALLEST_RESULTS && { was_full: true }) };
}
