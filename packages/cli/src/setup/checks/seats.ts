import {
  compareModels,
  grouped,
  messageOf,
  probeSeat,
  type Role,
  SEAT_LETTERS,
  type Seat,
  SeatError,
} from "@xp-gate/core";
import type { Check } from "@xp-gate/host";

/** A person is waiting, and a back end would retry for minutes. */
const PATIENCE_MS = 90_000;

/** The codes of a seat that cannot be asked from here, though nothing is wrong with it. */
export const ONLY_IN_HOST = "ONLY_IN_HOST";
const OUT_OF_REACH = [ONLY_IN_HOST, "NOT_INSTALLED"];

const seatName = ({ role, model }: Pick<Seat, "role" | "model">) => `Seat ${SEAT_LETTERS[role]} (${role}), ${model}`;

async function probe(seat: Seat): Promise<{ seat: Seat; model?: string | null; fault?: string; outOfReach?: boolean }> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    return { seat, ...(await probeSeat(seat, signal)) };
  } catch (error) {
    const silence = `No answer came from ${seat.endpoint} in ${PATIENCE_MS / 1000} s. Check it, or choose another model.`;
    const outOfReach = error instanceof SeatError && OUT_OF_REACH.includes(error.code);
    return { seat, outOfReach, fault: signal.aborted ? silence : messageOf(error) };
  }
}

/** One tiny call to each seat: does it answer, and with a model of its own? */
export async function checkSeats(seats: Seat[]): Promise<(Check & { role: Role })[]> {
  const probes = await Promise.all(seats.map(probe));
  const namesOf = ({ seat, model }: (typeof probes)[number]) => ({ asked: seat.model, answered: model ?? null });
  return probes.map((one) => {
    const { seat, model, fault } = one;
    const { role } = seat;
    if (one.outOfReach) return { role, status: "warn", text: `${seatName(seat)} was not probed. ${fault}` };
    if (fault) return { role, status: "fail", text: `${seatName(seat)}: ${fault}` };
    const twin = probes.find((other) => !other.fault && compareModels(namesOf(other), namesOf(one)) === "same");
    if (twin && twin !== one) {
      const text = `${seatName(seat)} is answered by ${model ?? seat.model}, and so is the ${twin.seat.role} seat.`;
      return { role, status: "fail", text, fix: "Choose another model for one of them." };
    }
    const answer = model ? `answers as ${model}` : "answers, but does not say with which model";
    return { role, status: "ok", text: `${seatName(seat)} at ${seat.endpoint} ${answer}.` };
  });
}

/** The seats whose servers give them a smaller window than the config does. */
export async function checkWindows(seats: Seat[]): Promise<Check[]> {
  const windows = await Promise.all(seats.map((seat) => seat.window?.(AbortSignal.timeout(PATIENCE_MS))));
  return seats.flatMap((seat, at): Check[] => {
    const window = windows[at];
    if (!window || window >= seat.contextTokens) return [];
    const text = `${seatName(seat)} has a window of ${grouped(window)} tokens at its server, not the ${grouped(seat.contextTokens)} that was expected. A subject that does not fit is split, which takes more calls.`;
    const fix = "Raise the window at the server (for Ollama, OLLAMA_CONTEXT_LENGTH), or set context_tokens to it.";
    return [{ status: "warn", text, fix }];
  });
}
