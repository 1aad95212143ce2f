import { ROLES, type Verdict } from "../terms.js";
import { isOpen, upholds } from "./finding.js";
import type { SeatAnswer } from "./ledger.js";
import type { Finding, Ledger, ModeRules, Round } from "./types.js";
import { bareRefusals } from "./vote.js";

export function approving(round: Round | undefined): number {
  return round?.seats.filter((seat) => seat.verdict === "APPROVED").length ?? 0;
}

/** A seat approves when it says so to every question and upholds no blocker. */
function seatsOf(answers: SeatAnswer[], open: Finding[], at: number, rules: ModeRules): Round["seats"] {
  return ROLES.map((role) => {
    const mine = answers.filter((one) => one.role === role);
    const refusal = mine.find(({ answer }) => answer.verdict !== "APPROVED")?.answer.verdict;
    const blocks = open.some(({ votes }) =>
      votes.some((vote) => vote.at === at && vote.role === role && upholds(vote)),
    );
    return {
      role,
      verdict: refusal ?? (blocks || mine.length === 0 ? rules.refusal : "APPROVED"),
      confidence: mine.reduce((lowest, { answer }) => Math.min(lowest, answer.confidence), 10),
      resolved_model: mine.findLast(({ model }) => model !== null)?.model ?? null,
    };
  });
}

/** Counts a round whose answers are already in the ledger. */
export function tally(
  { number, revision }: Pick<Round, "number" | "revision">,
  answers: SeatAnswer[],
  { findings, rounds: earlier }: Ledger,
  rules: ModeRules,
): Round {
  const open = findings.filter(isOpen);
  const seats = seatsOf(answers, open, earlier.length, rules);
  const round: Round = { number, revision, seats, open: open.length, trend: "stable" };
  const refused = bareRefusals(answers).flatMap(({ question }) => question.part.map(({ id }) => id));
  if (refused.length > 0) round.refused_chunks = [...new Set(refused)];
  const previous = earlier.at(-1);
  const gain = previous ? approving(round) - approving(previous) || previous.open - round.open : Number(!round.open);
  return { ...round, trend: gain > 0 ? "converging" : gain < 0 ? "diverging" : "stable" };
}

/** The verdict that a round brings, or null when another round must follow. */
export function verdictAfter(
  round: Round,
  ledger: Finding[],
  { rules, isPartial, lastRound }: { rules: ModeRules; isPartial: boolean; lastRound: number },
): Verdict | null {
  if (approving(round) === ROLES.length && round.open === 0) return isPartial ? "PASS_WITH_CAVEATS" : "APPROVED";
  if (rules.isOneRoundPerRun) return rules.refusal;
  if (round.number > 1 && ledger.some((finding) => finding.status === "upheld")) return "REQUEST_CHANGES";
  if (round.number < lastRound && !isPartial) return null;
  return approving(round) === 0 ? "REQUEST_CHANGES" : "NO_CONSENSUS";
}
