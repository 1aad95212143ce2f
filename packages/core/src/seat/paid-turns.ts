import { DelphiError, messageOf } from "../errors.js";
import { CONTEXT_OVERFLOW, cancelled, SeatError } from "../models/faults.js";
import { type Seat, type Turn, type TurnRequest, textOfRequest } from "../models/model.js";
import type { FrontEnd } from "../request.js";
import { estimateTokens } from "../system/tokens.js";
import { TIME_LIMIT_MINUTES } from "../terms.js";
import type { Meter } from "./budget.js";
import type { SeatProgress } from "./progress.js";
import { wasCutShort } from "./truncation.js";

export type PaidTurn = (seat: Seat, request: TurnRequest) => Promise<Turn>;

/** Gives the one way in which a review pays for a turn: within its time and budget, counted, and read in whole. */
export function paidTurns(meter: Meter, progress: SeatProgress, { signal, drain }: FrontEnd): PaidTurn {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
  const stop = AbortSignal.any([deadline, ...(signal ? [signal] : [])]);
  const whyStopped = () =>
    deadline.aborted ? new SeatError("TIME_LIMIT", `The run has used its ${TIME_LIMIT_MINUTES} minutes.`) : cancelled();

  const call = async (seat: Seat, request: TurnRequest, inputTokens: number) => {
    if (stop.aborted || drain?.aborted) throw whyStopped();
    try {
      const reply = await seat.turn(request, {
        signal: stop,
        ...progress.ofCall(seat),
        onWasted: (usage) => meter.charge(seat, usage, inputTokens),
      });
      meter.charge(seat, reply.usage, inputTokens + estimateTokens(reply.text));
      return reply;
    } catch (error) {
      if (stop.aborted) throw whyStopped();
      if (error instanceof SeatError) throw error;
      throw new SeatError(error instanceof DelphiError ? error.code : "SEAT_FAILED", messageOf(error));
    }
  };

  return async (seat, request) => {
    const text = textOfRequest(request);
    const inputTokens = estimateTokens(text + JSON.stringify(request.tools));
    const reply = await meter.within(inputTokens, () => call(seat, request, inputTokens));
    if (!wasCutShort(text, reply.usage.inputTokens)) return { ...reply, model: reply.model?.trim() || null };
    const read = `${reply.usage.inputTokens} of the prompt's ${inputTokens} or so tokens`;
    throw new SeatError(CONTEXT_OVERFLOW, `The server cut the prompt short without saying so: it read ${read}.`);
  };
}
