import { closeSources } from "../models/source.js";
import { NothingToReview } from "../modes/mode.js";
import { reanchor } from "../protocol/ledger.js";
import { blockedResult } from "../report/result-of.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import type { ReviewResult } from "../result.js";
import { sumSpent } from "../seat/budget.js";
import { listenerOf } from "../seat/progress.js";
import type { Start } from "../store/history.js";
import { outcomesOf } from "../store/outcomes.js";
import type { ReviewRecord } from "../store/record.js";
import { requireRecord } from "../store/reviews.js";
import { locatorFor } from "../subject/anchors.js";
import { chunksOf } from "../subject/layout.js";
import { digestOf } from "../system/hash.js";
import { askThePanel } from "./ask-the-panel.js";
import { hasTarget } from "./check-request.js";
import { afterChecks } from "./checks.js";
import { conclude } from "./conclude.js";
import { faultOf } from "./faults.js";
import { newRecord, warningsOf, whereaboutsOf } from "./new-record.js";
import { afterReuse } from "./outcome.js";
import { prepareRun, type Run } from "./run.js";
import { startIn } from "./start.js";

/** The earlier verdict, with its findings at the lines on which their quotes stand now. */
async function reuse(run: Run, start: Start, earlier: ReviewRecord, frontEnd: FrontEnd): Promise<ReviewResult> {
  const { subject, panel, background, inputs, snapshotId } = run;
  const locator = () => locatorFor(chunksOf(subject, panel.seats), background.snapshot);
  const record = afterReuse(run, start, {
    ...earlier,
    ...whereaboutsOf(run),
    findings: earlier.findings.length > 0 ? await reanchor(earlier.findings, locator()) : [],
    background: { ...earlier.background, ...inputs.background },
    lookups: earlier.lookups && { ...earlier.lookups, hold_at: snapshotId },
    warnings: warningsOf(run, start),
  });
  return { ...(await conclude(run, record, frontEnd)), reused: true, usage: sumSpent([]) };
}

/** Code's own blockers need no seat. The record has a digest of its own, so that it is never taken for the panel's word. */
function rejectByCode(run: Run, frontEnd: FrontEnd): Promise<ReviewResult> {
  const { openByCode: findings, key, index, store } = run;
  const digest = digestOf(key.subject, ...findings.map(({ origin = "" }) => origin));
  const same = index.findLast(({ subject }) => subject === digest);
  const made = same ? requireRecord(store, same.id) : newRecord(run, "light");
  const record = { ...made, ...whereaboutsOf(run), digest, findings, verdict: "REQUEST_CHANGES" as const };
  const blockers = outcomesOf(record, {
    isDiff: true,
    pathsOf: ({ file }) => [file],
    onBallot: new Set(findings.map(({ origin = "" }) => origin)),
  });
  return conclude(run, { ...record, blockers }, frontEnd);
}

async function decide(unchecked: Run, frontEnd: FrontEnd): Promise<ReviewResult> {
  if (unchecked.openByCode.length > 0) return rejectByCode(unchecked, frontEnd);
  const run = await afterChecks(unchecked, frontEnd);
  const start = await startIn(run);
  if (start.kind === "reuse") return reuse(run, start, start.earlier, frontEnd);
  const { result, isStale } = await askThePanel(run, start, frontEnd);
  if (!isStale) return result;
  // The seats are now told which of their look-ups find something else, and vote on what was left.
  const again = await askThePanel(run, await startIn(run), frontEnd);
  return { ...again.result, usage: sumSpent([result.usage, again.result.usage]) };
}

/**
 * Runs one Delphi review. Input or config that cannot be used throws a `DelphiError`; every other outcome is a result,
 * whose `verdict` says which.
 */
export async function review(request: ReviewRequest, frontEnd: FrontEnd = {}): Promise<ReviewResult> {
  try {
    const run = await prepareRun(request, frontEnd);
    const onWait = () => listenerOf(frontEnd)({ type: "notice", text: "Waiting for another run of this same review." });
    return await run.store.lock(run.key.subject, () => decide(run, frontEnd), { signal: frontEnd.signal, onWait });
  } catch (error) {
    return blockedResult(
      error instanceof NothingToReview ? error : faultOf(error),
      request.mode ?? (hasTarget(request) ? "code-walkthrough" : undefined),
    );
  } finally {
    await closeSources(frontEnd.sources);
  }
}
