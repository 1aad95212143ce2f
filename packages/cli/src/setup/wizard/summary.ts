import { amount, catalogued, grouped, plainLine, SEAT_LETTERS } from "@xp-gate/core";
import { describeSeat, type SeatChoice, type SeatChoices } from "@xp-gate/host";

/** What one seat reads and writes for a 200-line change, with look-ups and one ballot. */
const TYPICAL = { input: 30_000, output: 4_000 };

/** In US dollars. Undefined when the catalogue has no price. */
async function costOf({ provider, model }: SeatChoice): Promise<number | undefined> {
  const { prices } = await catalogued(model, provider.endpoint?.baseUrl ?? "");
  return prices && (prices.input * TYPICAL.input + prices.output * TYPICAL.output) / 1e6;
}

async function likelyCost(seats: SeatChoice[]): Promise<string> {
  const paid = seats.filter(({ provider }) => !provider.isAgentCli);
  const costs = await Promise.all(paid.map(costOf));
  const known = costs.filter((cost) => cost !== undefined);
  const unpriced = paid.filter((_, at) => costs[at] === undefined).map(({ model }) => model);
  return [
    `A review of 200 changed lines takes about ${grouped(TYPICAL.input + TYPICAL.output)} tokens a seat.`,
    known.length > 0 && `That is about $${amount(known.reduce((sum, cost) => sum + cost))} at list prices.`,
    unpriced.length > 0 && `No price is known for ${unpriced.join(" or ")}.`,
    paid.length < seats.length && "A seat on a login counts against that account's plan.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A line for each seat, and one for what a review is likely to cost. */
export async function summaryOf(choices: SeatChoices): Promise<string[]> {
  const seats = [...choices].map(([role, seat]) => `${SEAT_LETTERS[role]} ${role.padEnd(13)} ${describeSeat(seat)}`);
  return [...seats, plainLine(await likelyCost([...choices.values()]))];
}
