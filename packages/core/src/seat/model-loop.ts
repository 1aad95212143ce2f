import { CONTEXT_OVERFLOW, hasCode, NO_TOOLS, SeatError } from "../models/faults.js";
import type { Message, ToolCall, TurnRequest } from "../models/model.js";
import { CUT_OFF } from "../protocol/answer.js";
import { VOTE_NOW } from "../protocol/prompts.js";
import type { StoredTurn } from "../store/turns.js";
import { digestOf } from "../system/hash.js";
import { firstKey, ONLY_TOOLS, type OpenConversation, type Remark, type Reply } from "./port.js";
import { NO_ROOM, runToolCalls, withUniqueIds } from "./tool-calls.js";
import { turnRecords } from "./turn-records.js";

function replyOf({ text, model, cut_off, tool_calls }: StoredTurn, key: string): Reply {
  return { text, model, key, fault: cut_off ? CUT_OFF : tool_calls?.length ? ONLY_TOOLS : undefined };
}

/**
 * Our own tool loop over a model. Each turn is stored as it arrives, under a key that follows from all before it, so
 * running the conversation again repeats none.
 */
export const modelLoop: OpenConversation = (shared, seat, prompt) => {
  const { lookUps } = shared;
  let { request } = prompt;
  const records = turnRecords(shared, seat, request.step);
  const openingKey = firstKey(shared.epoch, seat, prompt);
  let key = openingKey;
  let turnsLeft = request.tools.length > 0 ? (lookUps?.turns ?? 0) : 0;
  /** The calls of the last turn, which the next request must answer. */
  let calls: ToolCall[] = [];
  /** The calls whose results stand in the transcript. */
  const answered: ToolCall[] = [];

  /** The transcript with the results of the last turn's calls, and then what there is to say. */
  function requestAfter({ results = [], was_full }: Partial<StoredTurn>, remark?: Remark): TurnRequest {
    const answers = calls.map(({ id, name }, at): Message => {
      return { from: "tool", callId: id, name, text: (results[at] ?? NO_ROOM).text };
    });
    const said = remark?.words ?? (calls.length > 0 && (was_full || turnsLeft === 0) ? VOTE_NOW : undefined);
    const messages = [...request.messages, ...answers, ...(said ? [{ from: "user", text: said } as const] : [])];
    return { ...request, messages, mustAnswer: remark?.mustAnswer ?? false };
  }

  async function newTurn(remark?: Remark): Promise<StoredTurn> {
    const isFirst = key === openingKey;
    const pay = async (input: Partial<StoredTurn>): Promise<StoredTurn> => {
      const { model, text, toolCalls, state, cutOff } = await shared.paidTurn(seat, requestAfter(input, remark));
      const tool_calls = toolCalls.length > 0 ? withUniqueIds(toolCalls, request.messages) : undefined;
      const { system, tools } = request;
      const messages = request.messages.filter((message) => message.from === "user");
      const opening = isFirst && tools.length > 0 ? { system, messages, tools } : undefined;
      return { model, text, tool_calls, state, cut_off: cutOff || undefined, opening, ...input };
    };
    const mayRun = lookUps && calls.length > 0 && !remark;
    const input = mayRun ? await runToolCalls(calls, { lookUps, seat, request, answered }) : {};
    for (const result of input.results ?? []) shared.onLookUp(seat, result);
    return pay(input).catch((error) => {
      // If the window proves smaller than was thought, the turns so far still serve without the last results.
      if (input.results && hasCode(error, CONTEXT_OVERFLOW)) return pay({ was_full: true });
      // A server that takes tools at first and then refuses them has failed; only a refusal at the start is no fault.
      throw hasCode(error, NO_TOOLS) && !isFirst ? new SeatError("BAD_REQUEST", error.message) : error;
    });
  }

  /** The next turn, stored or new, which then joins the transcript. */
  async function takeTurn(remark: Remark | undefined, serves: (stored: Reply) => boolean): Promise<Reply> {
    const turnKey = remark ? digestOf(key, remark.words) : key;
    const found = records.read(turnKey);
    const goesOn = Boolean(found?.tool_calls?.length) && !found?.cut_off && turnsLeft > 0;
    const stored = found && (goesOn || serves(replyOf(found, turnKey))) ? found : undefined;
    for (const result of stored?.results ?? []) shared.onLookUp(seat, result);
    const turn = stored ?? (await newTurn(remark));
    if (!stored) records.write(turnKey, turn);
    records.checkModel(turnKey, turn.model);

    request = { ...requestAfter(turn, remark), ...turn.opening };
    answered.push(...calls.filter((_, at) => turn.results?.[at]?.opened));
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
    return replyOf(turn, turnKey);
  }

  return {
    messages: () => request.messages,
    turnsLeft: () => turnsLeft,
    async reply(remark, serves = () => true) {
      let reply = await takeTurn(remark, serves);
      while (calls.length > 0 && turnsLeft > 0) {
        turnsLeft--;
        reply = await takeTurn(undefined, () => true);
      }
      return reply;
    },
  };
};
