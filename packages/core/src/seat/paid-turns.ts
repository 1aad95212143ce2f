import pLimit from "p-limit";
import { DelphiError, messageOf } from "../errors.js";
import { CONTEXT_OVERFLOW, cancelled, SeatError } from "../models/faults.js";
import {
  type Call,
  type Message,
  type Seat,
  type ToolLoop,
  type Turn,
  type TurnRequest,
  textOfRequest,
} from "../models/model.js";
import type { FrontEnd } from "../request.js";
import { estimateTokens } from "../system/tokens.js";
import { TIME_LIMIT_MINUTES } from "../terms.js";
import type { Meter } from "./budget.js";
import type { SeatProgress } from "./progress.js";
import { wasCutShort } from "./truncation.js";

/** With `toolLoop`, the seat is an agent, which takes as many turns as it needs for its reply. */
export type PaidTurn = (seat: Seat, request: TurnRequest, toolLoop?: ToolLoop) => Promise<Turn>;

const NO_USAGE = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };

export const tokensOfRequest = (request: TurnRequest): number =>
  estimateTokens(textOfRequest(request) + JSON.stringify(request.tools));

/** Waits until the budget has room for `tokens`, and sets them aside until the function that it gives is called. */
function setAside(meter: Meter, tokens: number): Promise<() => void> {
  return new Promise((granted, refused) => {
    meter.within(tokens, () => new Promise<void>((release) => granted(release))).catch(refused);
  });
}

/** Gives the one way in which a review pays for a turn: within its time and budget, counted, and read in whole. */
export function paidTurns(meter: Meter, progress: SeatProgress, { signal, drain }: FrontEnd): PaidTurn {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
  const stop = AbortSignal.any([deadline, ...(signal ? [signal] : [])]);
  const whyStopped = () =>
    deadline.aborted ? new SeatError("TIME_LIMIT", `The run has used its ${TIME_LIMIT_MINUTES} minutes.`) : cancelled();

  function checkNotStopped(): void {
    if (stop.aborted || drain?.aborted) throw whyStopped();
  }

  async function call(seat: Seat, request: TurnRequest, hooks: Omit<Call, "signal">): Promise<Turn> {
    checkNotStopped();
    try {
      return await seat.turn(request, { signal: stop, ...hooks });
    } catch (error) {
      if (stop.aborted) throw whyStopped();
      if (error instanceof SeatError) throw error;
      throw new SeatError(error instanceof DelphiError ? error.code : "SEAT_FAILED", messageOf(error));
    }
  }

  async function oneTurn(seat: Seat, request: TurnRequest): Promise<Turn> {
    const inputTokens = tokensOfRequest(request);
    const reply = await meter.within(inputTokens, async () => {
      const onWasted: Call["onWasted"] = (usage) => meter.charge(seat, usage, inputTokens);
      const turn = await call(seat, request, { ...progress.ofCall(seat), onWasted });
      meter.charge(seat, turn.usage, inputTokens + estimateTokens(turn.text));
      return turn;
    });
    if (!wasCutShort(textOfRequest(request), reply.usage.inputTokens)) {
      return { ...reply, model: reply.model?.trim() || null };
    }
    const read = `${reply.usage.inputTokens} of the prompt's ${inputTokens} or so tokens`;
    throw new SeatError(CONTEXT_OVERFLOW, `The server cut the prompt short without saying so: it read ${read}.`);
  }

  /** An agent starts its next turn when it has its results, so each is held back until the budget has room. */
  async function agentTurns(seat: Seat, request: TurnRequest, loop: ToolLoop): Promise<Turn> {
    const shown = progress.ofCall(seat);
    const tokensSoFar = (messages: Message[]) => tokensOfRequest({ ...request, messages });
    const inOrder = pLimit(1);
    let inputTokens = tokensSoFar(request.messages);
    let nextInputTokens = inputTokens;
    let outputTokens = 0;
    /** The present turn has called a tool, so it is paid for, and its usage has not been reported yet. */
    let isUncharged = false;
    let release = await setAside(meter, inputTokens);
    const toolLoop: ToolLoop = {
      transcript: loop.transcript,
      runTool: (toolCall) =>
        inOrder(async () => {
          isUncharged = true;
          const result = await loop.runTool(toolCall);
          nextInputTokens += estimateTokens(toolCall.arguments + result);
          release();
          release = await setAside(meter, inputTokens + nextInputTokens);
          checkNotStopped();
          return result;
        }),
      onTurn(turn) {
        isUncharged = false;
        meter.charge(seat, turn.usage, inputTokens);
        inputTokens = nextInputTokens;
        outputTokens += turn.usage.outputTokens;
        shown.onTokens?.(outputTokens);
        loop.onTurn(turn);
      },
    };
    try {
      return await call(seat, request, { onStatus: shown.onStatus, toolLoop });
    } finally {
      if (isUncharged) meter.charge(seat, { ...NO_USAGE, inputTokens }, inputTokens);
      release();
      // A call that is still waiting for the budget sets tokens aside after the agent has ended.
      void inOrder(() => release());
    }
  }

  return (seat, request, toolLoop) => (toolLoop ? agentTurns(seat, request, toolLoop) : oneTurn(seat, request));
}
