import type { ReviewPlan } from "../report/plan.js";
import { filesOf } from "../report/result-of.js";
import { WORDS } from "../report/words/words.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import { sumSpent } from "../seat/budget.js";
import { withModelFacts } from "../seat/panel.js";
import { withScratchObjects } from "../subject/change/scratch-objects.js";
import { estimateOf, sizeNotice } from "./estimate.js";
import { openReview } from "./open.js";
import { prepareRun } from "./run.js";
import { startIn } from "./start.js";

/** What a review's first round would send, and to whom. It makes no call, needs no key and writes nothing. */
export function planReview(request: ReviewRequest, frontEnd: FrontEnd = {}): Promise<ReviewPlan> {
  return withScratchObjects(() => planOf(request, frontEnd));
}

async function planOf(request: ReviewRequest, frontEnd: FrontEnd): Promise<ReviewPlan> {
  const run = await prepareRun(request, frontEnd, { dryRun: true });
  const start = await startIn(run);
  const planned = await withModelFacts(run.panel.seats);
  const open = await openReview(run, start, planned);
  const { record, schedule, layout, lookUps } = open;
  const estimate = estimateOf(run, open, planned, start.kind === "reuse" ? [] : undefined);
  const { seats, parts, likely, highest } = estimate;
  return {
    schema_version: 1,
    dry_run: true,
    mode: record.mode,
    input: record.input,
    level: record.level,
    round: schedule.firstRound,
    reused: start.kind === "reuse",
    continues: record.continues,
    ...sumSpent(seats),
    likely,
    highest,
    seats,
    files: filesOf(record),
    ...(record.criteria && { criteria: record.criteria.map(({ id, text }) => ({ id, text })) }),
    parts: parts.map((part) => layout.present(part, false).text),
    lookups: { turns: lookUps?.turns ?? 0, notice: lookUps ? WORDS.en.lookUpsNotice : null },
    warnings: [...record.warnings, ...(record.lasting_warnings ?? [])].concat(sizeNotice(run, estimate) ?? []),
  };
}
