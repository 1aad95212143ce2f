import { closeSources } from "../models/source.js";
import { enterRound, filesNamedIn } from "../protocol/ledger.js";
import { tally } from "../protocol/verdict.js";
import { resultOf } from "../report/result-of.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import type { ExpertRecord } from "../result.js";
import { panelInSession } from "../seat/ask-panel.js";
import { meterFor } from "../seat/budget.js";
import { withModelFacts } from "../seat/panel.js";
import { BLIND_START } from "../store/history.js";
import { ROLES, type Role } from "../terms.js";
import { openReview } from "./open.js";
import { prepareRun } from "./run.js";

/** One seat's opinion, alone. It is no review: it writes no record and no evidence. Throws a `SeatError` on a failure. */
export async function askOneSeat(
  { role, round: number, ...request }: ReviewRequest & { role: Role; round: number },
  frontEnd: FrontEnd,
): Promise<ExpertRecord> {
  try {
    const run = await prepareRun(request, frontEnd, { isHandedIn: true });
    const seats = await withModelFacts(run.panel.seats, frontEnd.signal ?? new AbortController().signal);
    const open = await openReview(run, BLIND_START, seats);
    const { record, schedule, locator } = open;
    const alone = seats.filter((seat) => seat.role === role);
    const { ask } = panelInSession(
      { ...open, ...schedule, seats: alone, language: record.language, meter: meterFor() },
      frontEnd,
    );
    const answers = await ask(
      number,
      schedule.parts.map((part) => ({ part, blockers: [] })),
      record,
    );
    const findings = enterRound([], answers, { ...schedule, at: 0, locate: await locator(filesNamedIn(answers)) });
    const rounds = [tally({ number, revision: 0 }, answers, { findings, rounds: [] }, run.rules)];
    return resultOf({ ...record, findings, rounds }).experts[ROLES.indexOf(role)] as ExpertRecord;
  } finally {
    await closeSources(frontEnd.sources);
  }
}
