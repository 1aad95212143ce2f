import type { Seat } from "./expert.js";

/** One tiny call, to learn whether a seat answers and with which model. Throws a `SeatError` when it does not. */
export async function probeSeat(seat: Seat, signal: AbortSignal): Promise<{ model: string | null }> {
  const prompt = { role: seat.role, step: "probe", system: "This is a connection test.", user: "Reply with OK." };
  const { model } = await seat.ask(prompt, { signal });
  return { model };
}
