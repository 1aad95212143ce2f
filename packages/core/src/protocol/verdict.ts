import type { Finding, Round } from "../records/record.js";
import { type Mode, ROLES, type Verdict } from "../terms.js";
import { type Heard, isOpen, upholds } from "./ledger.js";

export function approving(round: Round | undefined): number {
  return round?.seats.filter((seat) => seat.verdict === "APPROVED").length ?? 0;
}

/** A seat approves when it says so on every paper and upholds no blocker. */
function seatsOf(heard: Heard[], open: Finding[], at: number, mode: Mode): Round["seats"] {
  return ROLES.map((role) => {
    const mine = heard.filter((one) => one.role === role);
    const refusal = mine.find(({ answer }) => answer.verdict !== "APPROVED")?.answer.verdict;
    const blocks = open.some(({ votes }) =>
      votes.some((vote) => vote.at === at && vote.role === role && upholds(vote)),
    );
    const objection = mode === "requirements" ? "GAPS_FOUND" : "REQUEST_CHANGES";
    return {
      role,
      verdict: refusal ?? (blocks || mine.length === 0 ? objection : "APPROVED"),
      confidence: mine.reduce((lowest, { answer }) => Math.min(lowest, answer.confidence), 10),
      resolved_model: mine.findLast(({ model }) => model !== null)?.model ?? null,
    };
  });
}

/** Counts a round whose answers are already in the ledger. */
export function tally(
  { number, revision, mode }: Pick<Round, "number" | "revision"> & { mode: Mode },
  heard: Heard[],
  ledger: Finding[],
  earlier: Round[],
): Round {
  const open = ledger.filter(isOpen);
  const seats = seatsOf(heard, open, earlier.length, mode);
  const round: Round = { number, revision, seats, open: open.length, trend: "stable" };
  const previous = earlier.at(-1);
  const gain = previous ? approving(round) - approving(previous) || previous.open - round.open : Number(!round.open);
  return { ...round, trend: gain > 0 ? "converging" : gain < 0 ? "diverging" : "stable" };
}

/** The verdict that a round brings, or null when another round must follow. */
export function verdictAfter(
  round: Round,
  ledger: Finding[],
  rules: { mode: Mode; isPartial: boolean; lastRound: number },
): Verdict | null {
  if (approving(round) === ROLES.length && round.open === 0) return rules.isPartial ? "PASS_WITH_CAVEATS" : "APPROVED";
  if (rules.mode === "requirements") return "GAPS_FOUND";
  if (ledger.some((finding) => finding.status === "upheld")) return "REQUEST_CHANGES";
  if (round.number < rules.lastRound && !rules.isPartial) return null;
  return approving(round) === 0 ? "REQUEST_CHANGES" : "NO_CONSENSUS";
}
