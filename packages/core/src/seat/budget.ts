import { SeatError } from "../models/faults.js";
import type { Prices, Seat, Usage } from "../models/model.js";
import type { Spent } from "../store/record.js";
import { perRole, type Role } from "../terms.js";

/** What a reply is expected to take before any has been seen. */
export const LIKELY_REPLY = 500;

/** What a cache write costs, as a multiple of the input price, at the vendors that bill for one. */
const CACHE_WRITE_SHARE = 1.25;

export function costOf(usage: Usage, prices?: Prices): number | undefined {
  if (!prices) return undefined;
  const { inputTokens, cachedTokens, cacheWriteTokens = 0, outputTokens } = usage;
  const plain = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens) * prices.input;
  const read = cachedTokens * (prices.cached ?? prices.input);
  const written = cacheWriteTokens * (prices.cache_write ?? CACHE_WRITE_SHARE * prices.input);
  return (plain + read + written + outputTokens * prices.output) / 1e6;
}

/** It has a cost only when every call in it has one: a part of the bill would read as the whole. */
export function sumSpent(all: Spent[]): Spent {
  const sum = (key: keyof Spent) => all.reduce((total, spent) => total + (spent[key] ?? 0), 0);
  const isPriced = sum("calls") > 0 && all.every(({ calls, cost }) => calls === 0 || cost !== undefined);
  return {
    calls: sum("calls"),
    input_tokens: sum("input_tokens"),
    cached_tokens: sum("cached_tokens"),
    ...(sum("cache_write_tokens") > 0 && { cache_write_tokens: sum("cache_write_tokens") }),
    output_tokens: sum("output_tokens"),
    ...(isPriced && { cost: Number(sum("cost").toFixed(9)) }),
  };
}

export interface Meter {
  bySeat: Record<Role, Spent>;
  /** Runs a call once the budget has room for its input and a reply, and throws when it never will. */
  within<T>(inputTokens: number, call: () => Promise<T>): Promise<T>;
  /** `guess` counts against the budget when the provider reported no usage. */
  charge(seat: Seat, usage: Usage, guess: number): void;
}

/** Counts what one run spends, and holds it to `budget` tokens. */
export function meterFor(budget = Number.POSITIVE_INFINITY): Meter {
  const bySeat = perRole(() => sumSpent([]));
  const inFlight = new Map<Promise<unknown>, number>();
  let used = 0;
  let longestReply = LIKELY_REPLY;
  const reserved = () => [...inFlight.values()].reduce((sum, tokens) => sum + tokens, 0);

  return {
    bySeat,
    async within(inputTokens, call) {
      // A call in flight may cost less than was set aside for it, so the budget is not spent until it has ended.
      while (used + reserved() + inputTokens + longestReply > budget) {
        if (inFlight.size === 0) {
          const message = `The budget of ${budget} tokens has no room for the next call: ${used} are spent, and it needs about ${inputTokens + longestReply}. Raise --budget, or the config's budget.`;
          throw new SeatError("BUDGET_EXCEEDED", message);
        }
        await Promise.race(inFlight.keys());
      }
      const answer = call();
      const ended: Promise<unknown> = Promise.allSettled([answer]).then(() => inFlight.delete(ended));
      inFlight.set(ended, inputTokens + longestReply);
      return answer;
    },
    charge({ role, prices }, usage, guess) {
      const { inputTokens: input_tokens, cachedTokens: cached_tokens, outputTokens: output_tokens } = usage;
      const cost = usage.cost ?? costOf(usage, prices);
      const tokens = { input_tokens, cached_tokens, cache_write_tokens: usage.cacheWriteTokens, output_tokens };
      bySeat[role] = sumSpent([bySeat[role], { calls: 1, ...tokens, cost }]);
      used += input_tokens + output_tokens || guess;
      longestReply = Math.max(longestReply, output_tokens);
    },
  };
}
