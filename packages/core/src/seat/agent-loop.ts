import { hasCode, SeatError } from "../models/faults.js";
import type { Message, ToolCall, ToolLoop } from "../models/model.js";
import { CUT_OFF } from "../protocol/answer.js";
import { VOTE_NOW } from "../protocol/prompts.js";
import type { StoredTurn } from "../store/turns.js";
import { digestOf } from "../system/hash.js";
import type { ToolResult } from "./lookups.js";
import { firstKey, ONLY_TOOLS, type OpenConversation, type Reply } from "./port.js";
import { NO_ROOM, runToolCalls } from "./tool-calls.js";
import { turnRecords } from "./turn-records.js";

/**
 * Serves an agent that runs its own tool loop. Each look-up is stored before the agent gets its result. An agent keeps
 * nothing between its runs: after a kill, or for one more question, it starts again and is given the transcript.
 */
export const agentLoop: OpenConversation = (shared, seat, prompt) => {
  const { lookUps } = shared;
  const { request } = prompt;
  const records = turnRecords(shared, seat, request.step);
  const messages = [...request.messages];
  const answered: ToolCall[] = [];
  let key = firstKey(shared.epoch, seat, prompt);
  let turnsLeft = request.tools.length > 0 ? (lookUps?.turns ?? 0) : 0;

  function addLookUp(call: ToolCall, result: ToolResult): void {
    messages.push(
      { from: "model", text: "", toolCalls: [call] },
      { from: "tool", callId: call.id, name: call.name, text: result.text },
    );
    if (result.opened) answered.push(call);
    shared.onLookUp(seat, result);
  }

  /** Runs the agent until it replies, carrying on from the look-ups in `earlier`. */
  async function run(replyKey: string, earlier: StoredTurn | undefined): Promise<Reply> {
    const calls = [...(earlier?.agent?.calls ?? [])];
    const results = [...(earlier?.results ?? [])];
    let model = earlier?.model ?? null;
    let isTurnCounted = false;
    const keep = (reply?: Pick<StoredTurn, "text" | "cut_off">) => {
      const agent = { calls, turns_left: turnsLeft, has_replied: reply !== undefined };
      records.write(replyKey, { model, text: "", results, agent, ...reply });
    };
    const toolLoop: ToolLoop = {
      transcript(): Message[] {
        isTurnCounted = false;
        const mustVote = turnsLeft === 0 && messages.at(-1)?.from === "tool";
        return mustVote ? [...messages, { from: "user", text: VOTE_NOW }] : [...messages];
      },
      async runTool(call) {
        if (!lookUps || (!isTurnCounted && turnsLeft === 0)) throw new SeatError(ONLY_TOOLS.fault, ONLY_TOOLS.problem);
        if (!isTurnCounted) turnsLeft--;
        isTurnCounted = true;
        const ran = await runToolCalls([call], { lookUps, seat, request: { ...request, messages }, answered });
        const [result = NO_ROOM] = ran.results ?? [];
        if (ran.was_full) turnsLeft = 0;
        calls.push(call);
        results.push(result);
        keep();
        addLookUp(call, result);
        return turnsLeft > 0 ? result.text : `${result.text}\n\n${VOTE_NOW}`;
      },
      onTurn(turn) {
        isTurnCounted = false;
        model = turn.model ?? model;
        records.checkModel(replyKey, model);
      },
    };
    try {
      const { text, cutOff } = await shared.paidTurn(seat, { ...request, messages }, toolLoop);
      keep({ text, cut_off: cutOff || undefined });
      return { text, model, key: replyKey, fault: cutOff ? CUT_OFF : undefined };
    } catch (error) {
      if (hasCode(error, ONLY_TOOLS.fault)) return { text: "", model, key: replyKey, fault: ONLY_TOOLS };
      throw error;
    }
  }

  return {
    messages: () => messages,
    turnsLeft: () => turnsLeft,
    async reply(remark, serves = () => true) {
      if (remark) messages.push({ from: "user", text: remark.words });
      const replyKey = remark ? digestOf(key, remark.words) : key;
      const found = records.read(replyKey);
      let stored: Reply | undefined;
      if (found?.agent) {
        records.checkModel(replyKey, found.model);
        for (const [at, call] of found.agent.calls.entries()) addLookUp(call, found.results?.[at] ?? NO_ROOM);
        turnsLeft = found.agent.turns_left;
        const { text, model, cut_off } = found;
        if (found.agent.has_replied) stored = { text, model, key: replyKey, fault: cut_off ? CUT_OFF : undefined };
      }
      const reply = stored && serves(stored) ? stored : await run(replyKey, found);
      if (!reply.fault && reply.text.trim()) messages.push({ from: "model", text: reply.text, toolCalls: [] });
      key = digestOf(replyKey, JSON.stringify(messages.slice(request.messages.length)));
      return reply;
    },
  };
};
