import { errnoOf, messageOf } from "../errors.js";
import { cancelled, SeatError } from "../models/faults.js";
import { closeSources } from "../models/source.js";
import { hiddenBy, NothingToReview, readWhole } from "../modes/mode.js";
import { reanchor } from "../protocol/ledger.js";
import { holdRounds } from "../protocol/rounds.js";
import type { Finding } from "../protocol/types.js";
import type { ReviewResult } from "../report/result.js";
import { blockedResult, resultOf } from "../report/result-of.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import { panelInSession } from "../seat/ask-panel.js";
import { meterFor, sumSpent } from "../seat/budget.js";
import { listenerOf } from "../seat/progress.js";
import { bearingOf } from "../store/bearing.js";
import { blockersIn } from "../store/blockers.js";
import { DOCKET_LOCK } from "../store/folder.js";
import { type Start, startOf } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { docketOf, enterOnDocket, readRecord, saveRecord } from "../store/reviews.js";
import { turnsIn } from "../store/turns.js";
import { locatorFor } from "../subject/anchors.js";
import { chunksOf } from "../subject/layout.js";
import { perRole } from "../terms.js";
import { hasTarget } from "./check-request.js";
import { conclude } from "./conclude.js";
import { confirmSize } from "./estimate.js";
import { noticeOnce } from "./lookups-notice.js";
import { openReview, whereaboutsOf, withRealWindows } from "./open.js";
import { ruledAfterVote, ruledOnReuse } from "./rule-on.js";
import { prepareRun, type Run } from "./run.js";
import { heardBeforeStop } from "./stopped.js";
import { windowWarnings } from "./window-warning.js";

/** The fault that ends a run as `PROCESS_BLOCK`. Anything else is thrown on. */
function faultOf(error: unknown): SeatError {
  if (error instanceof SeatError) return error;
  if (errnoOf(error) === "ABORT_ERR") return cancelled();
  if (!(error instanceof Error && "syscall" in error)) throw error;
  const fix = errnoOf(error) === "ENOSPC" ? "Free some disk space" : "Make the project's folder writable";
  // On a read-only disk, Node's recursive mkdir blames a missing folder.
  const cause = messageOf(error).replace(/^ENOENT: .*, mkdir /, "cannot create the folder ");
  return new SeatError("STORAGE_FAILED", `The review could not be stored (${cause}). ${fix}.`);
}

function stoppedBy(error: unknown, record: ReviewRecord): ReviewRecord {
  const { code, message } = faultOf(error);
  return { ...record, verdict: "PROCESS_BLOCK", error: { code, message } };
}

export async function startIn({ folder, key, subject, relations: work }: Run): Promise<Start> {
  const docket = docketOf(folder);
  const bearing = await bearingOf(blockersIn(docket, key), subject.marks, work);
  return startOf(key, { docket, bearing, work, read: (id) => readRecord(folder, id) });
}

/** The findings of an earlier review, at the lines on which their quotes stand now. */
async function movedFindings(run: Run, { findings, reading }: ReviewRecord): Promise<Finding[]> {
  if (findings.length === 0 || (reading && reading.key === run.subject.reading?.key)) return findings;
  const looksOutside = findings.some(({ outside, citations }) => outside || citations);
  const background = looksOutside ? await run.background(hiddenBy(run.config, run.panel)) : undefined;
  return reanchor(findings, locatorFor(chunksOf(await readWhole(run), run.panel.seats), background?.snapshot));
}

async function reuse(run: Run, start: Start, earlier: ReviewRecord): Promise<ReviewResult> {
  const findings = await movedFindings(run, earlier);
  const record = { ...earlier, ...whereaboutsOf(run), findings, warnings: run.warnings };
  return { ...(await conclude(run, start, () => ruledOnReuse(run, start, record))), reused: true, usage: sumSpent([]) };
}

async function askThePanel(run: Run, start: Start, frontEnd: FrontEnd): Promise<ReviewResult> {
  const { folder, rules } = run;
  const { signal = new AbortController().signal } = frontEnd;
  const notify = (text: string) => listenerOf(frontEnd)({ type: "notice", text });
  const seats = await withRealWindows(run.panel.seats, signal);
  const open = await openReview(run, start, seats);
  const ofWindows = windowWarnings(run.panel.seats, seats, open);
  for (const text of ofWindows) notify(text);
  await confirmSize(run, open, seats, frontEnd);
  const { record: opened, schedule, layout, locator } = open;
  const meter = meterFor(run.request.budget ?? run.config.budget);
  const panel = panelInSession({ ...open, ...schedule, seats, rules, meter, store: turnsIn(folder) }, frontEnd);

  const began = Date.now();
  let record = opened;
  const update = (changes: Partial<ReviewRecord>) => {
    const usage_by_seat = perRole((role) => sumSpent([opened.usage_by_seat[role], meter.bySeat[role]]));
    record = {
      ...record,
      ...changes,
      usage: sumSpent(Object.values(usage_by_seat)),
      usage_by_seat,
      duration_ms: opened.duration_ms + Date.now() - began,
      opened: panel.opened(),
      lasting_warnings: [...(opened.lasting_warnings ?? []), ...panel.warnings(), ...(open.lookUps?.warnings() ?? [])],
    };
    return record;
  };

  // Written before the first call, so that nothing is paid for on a disk that cannot keep it.
  await folder.lock(DOCKET_LOCK, () => {
    const notice = open.lookUps ? noticeOnce(folder, opened.language) : [];
    saveRecord(folder, update({ warnings: [...opened.warnings, ...ofWindows, ...notice] }));
    enterOnDocket(folder, record);
    for (const text of notice) notify(text);
  });
  try {
    await run.panel.prepare?.({ signal, onStatus: notify });
    const onRound = (ledger: Partial<ReviewRecord>) => saveRecord(folder, update(ledger));
    const verdict = await holdRounds(schedule, opened, { ask: panel.ask, locator, onRound });
    const isSpecified = verdict === "APPROVED" && rules.writesSpecification && !record.trial;
    update({ verdict, ...(isSpecified && { specification: await panel.specify(layout.pack(layout.chunks)) }) });
  } catch (error) {
    update(stoppedBy(signal.aborted && !(error instanceof SeatError) ? cancelled() : error, record));
    update({ heard: await heardBeforeStop(open, record, panel.answered()).catch(() => undefined) });
  }
  const unstored = (error: unknown) => ({
    ...resultOf(record.error ? record : stoppedBy(error, record)),
    report: null,
  });
  const result = await conclude(run, start, () => ruledAfterVote(run, start, record, layout.chunks)).catch(unstored);
  return { ...result, usage: sumSpent(Object.values(meter.bySeat)) };
}

/**
 * Runs one Delphi review. Input or config that cannot be used throws a `DelphiError`; every other outcome is a result,
 * whose `verdict` says which.
 */
export async function review(request: ReviewRequest, frontEnd: FrontEnd = {}): Promise<ReviewResult> {
  try {
    const run = await prepareRun(request, frontEnd);
    const onWait = () => listenerOf(frontEnd)({ type: "notice", text: "Waiting for another run of this same review." });
    const decide = async () => {
      const start = await startIn(run);
      return start.kind === "reuse" ? reuse(run, start, start.earlier) : askThePanel(run, start, frontEnd);
    };
    return await run.folder.lock(run.key.subject, decide, { signal: frontEnd.signal, onWait });
  } catch (error) {
    return blockedResult(
      error instanceof NothingToReview ? error : faultOf(error),
      request.mode ?? (hasTarget(request) ? "code-walkthrough" : undefined),
    );
  } finally {
    await closeSources(frontEnd.sources);
  }
}
