import { promptRoom, type Seat } from "../models/model.js";
import { costOf, LIKELY_REPLY, sumSpent } from "../seat/budget.js";
import type { Spent } from "../store/record.js";

/** What a whole review may take. Each turn sends the conversation so far again, so look-ups multiply an opening. */

/** What one turn's look-ups are taken to bring, in the likely figure. */
const LIKELY_RESULTS = 4000;
/** After its look-ups a seat is told to vote, may be asked again, and may be asked why it refuses. */
const MOST_CLOSING_CALLS = 3;

interface Forecast {
  /** The seats use half their turns in the first round, and a quarter on one ballot. */
  likely: Spent;
  /** Every turn of every allowed round, with look-ups that fill the window at once, and nothing served from a cache. */
  highest: Spent;
}

export function callOf({ prices }: Seat, inputTokens: number, cachedTokens: number, outputTokens: number): Spent {
  const cost = costOf({ inputTokens, cachedTokens, outputTokens }, prices);
  return { calls: 1, input_tokens: inputTokens, cached_tokens: cachedTokens, output_tokens: outputTokens, cost };
}

function likelyConversation(seat: Seat, opening: number, turns: number): Spent[] {
  const sizeAt = (turn: number) => Math.round(Math.min(promptRoom(seat), opening + turn * LIKELY_RESULTS));
  return Array.from({ length: turns + 1 }, (_, turn) =>
    callOf(seat, sizeAt(turn), turn > 0 ? sizeAt(turn - 1) : 0, LIKELY_REPLY),
  );
}

function highestConversation(seat: Seat, opening: number, turns: number): Spent[] {
  const longestReply = Math.round(seat.maxTokens ?? seat.contextTokens - promptRoom(seat));
  const sizeAt = (call: number) =>
    call > 0 && turns > 0 ? promptRoom(seat) : Math.min(promptRoom(seat), opening + call * longestReply);
  return Array.from({ length: turns + MOST_CLOSING_CALLS }, (_, call) =>
    callOf(seat, Math.round(sizeAt(call)), 0, longestReply),
  );
}

/** `openings` has the input tokens of each conversation's first call. `laterRounds` may follow the first. */
export function forecastOf(
  openings: { seat: Seat; tokens: number }[],
  { turns, laterRounds, ballotRoom }: { turns: number; laterRounds: number; ballotRoom: number },
): Forecast {
  const likely = openings.flatMap(({ seat, tokens }) => [
    ...likelyConversation(seat, tokens, Math.ceil(turns / 2)),
    ...(laterRounds > 0 ? likelyConversation(seat, tokens + LIKELY_REPLY, Math.floor(turns / 4)) : []),
  ]);
  const highest = openings.flatMap(({ seat, tokens }) => {
    const ballot = sumSpent(highestConversation(seat, tokens + ballotRoom, turns));
    return [...highestConversation(seat, tokens, turns), ...Array<Spent>(laterRounds).fill(ballot)];
  });
  return { likely: sumSpent(likely), highest: sumSpent(highest) };
}
