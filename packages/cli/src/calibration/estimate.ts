import { planReview, RULES, type Spent, sumSpent } from "@xp-gate/core";
import type { Trial } from "./run.js";

export interface Estimate {
  reviews: number;
  /** Of those, the ones whose verdict is already in. */
  already_finished: number;
  /** If each open review ends after its next round. */
  one_round: Spent;
  /** If each goes on to the last round and is approved there. Replies that are asked for again come on top. */
  all_rounds: Spent;
  /** Look-ups come on top of both: in how many of the open reviews, and the most calls that they add to a seat's round. */
  lookups: { reviews: number; turns: number };
}

function times(spent: Spent, count: number): Spent[] {
  return Array.from({ length: count }, () => spent);
}

/** What the trials would still cost. It makes no call. */
export async function estimateOf(trials: Trial[], lastRound: number, fresh = false): Promise<Estimate> {
  const next: Spent[] = [];
  const later: Spent[] = [];
  const turns: number[] = [];
  for (const { request, panel } of trials) {
    const plan = await planReview({ ...request, fresh }, { panel });
    if (plan.reused) continue;
    next.push(plan);
    if (plan.lookups.turns > 0) turns.push(plan.lookups.turns);
    if (RULES[plan.mode].isOneRoundPerRun) continue;
    // A stopped review's plan leaves out its stored answers, but a later round asks all three seats again.
    const whole = plan.calls === panel.seats.length ? plan : await planReview({ ...request, fresh: true }, { panel });
    later.push(...times(whole, lastRound - plan.round));
    // An approved design has its specification written by the first seat.
    if (RULES[plan.mode].writesSpecification) later.push(...whole.seats.slice(0, 1));
  }
  return {
    reviews: trials.length,
    already_finished: trials.length - next.length,
    one_round: sumSpent(next),
    all_rounds: sumSpent([...next, ...later]),
    lookups: { reviews: turns.length, turns: Math.max(0, ...turns) },
  };
}
