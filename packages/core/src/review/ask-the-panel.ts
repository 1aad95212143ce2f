import { cancelled, SeatError } from "../models/faults.js";
import type { SeatAnswer } from "../protocol/ledger.js";
import { holdRounds } from "../protocol/rounds.js";
import { resultOf } from "../report/result-of.js";
import type { FrontEnd } from "../request.js";
import type { ReviewResult } from "../result.js";
import { panelInSession } from "../seat/ask-panel.js";
import { meterFor, sumSpent } from "../seat/budget.js";
import { withModelFacts } from "../seat/panel.js";
import { listenerOf } from "../seat/progress.js";
import { INDEX_LOCK } from "../store/folder.js";
import type { Start } from "../store/history.js";
import { saveAndIndex, usedAt } from "../store/indexing.js";
import type { ReviewRecord } from "../store/record.js";
import { isDecided } from "../store/review-index.js";
import { saveRecord } from "../store/reviews.js";
import { type LookUpMade, turnsIn } from "../store/turns.js";
import { perRole } from "../terms.js";
import { conclude } from "./conclude.js";
import { confirmSize } from "./estimate.js";
import { stoppedBy } from "./faults.js";
import { noticeOnce } from "./lookups-notice.js";
import { openReview } from "./open.js";
import { afterVote, withHeard } from "./outcome.js";
import type { Run } from "./run.js";
import { confirmSecondRoll } from "./start.js";
import { windowWarnings } from "./window-warning.js";

const NO_CRITERIA = 'The first seat found no criteria in the text. List them under a heading "Acceptance criteria".';

/** The look-ups on which the verdict rests: those of the review that it continues, and this run's. */
async function lookUpsOf(
  { snapshotId, inputs, index, key, head }: Run,
  { earlier }: Start,
  own: LookUpMade[],
): Promise<ReviewRecord["lookups"]> {
  if (snapshotId === undefined) return undefined;
  const all = [...(earlier ? await inputs.lookUpsOf(earlier) : []), ...own];
  const made = [...new Map(all.map((one) => [one.name + one.arguments, one])).values()];
  // A stored turn brings the results that it was given, and the branch may have been rebased since.
  const mayBeOld = index.some(({ subject, commit }) => subject === key.subject && commit !== head);
  return { made, hold_at: mayBeOld && !(await inputs.findTheSame(own)) ? undefined : snapshotId };
}

/** Holds the rounds, and stores all that is paid for as it arrives. `isStale` is as for `conclude`. */
export async function askThePanel(
  run: Run,
  start: Start,
  frontEnd: FrontEnd,
): Promise<{ result: ReviewResult; isStale: boolean }> {
  const { store, rules, checklist } = run;
  const { signal = new AbortController().signal } = frontEnd;
  const notify = (text: string) => listenerOf(frontEnd)({ type: "notice", text });
  await confirmSecondRoll(run, start, frontEnd);
  const seats = await withModelFacts(run.panel.seats, signal);
  const open = await openReview(run, start, seats);
  const ofWindows = windowWarnings(run.panel.seats, seats, open);
  for (const text of ofWindows) notify(text);
  await confirmSize(run, open, seats, frontEnd);
  const { record: opened, schedule, layout, locator } = open;
  const meter = meterFor(run.request.budget ?? run.config.budget);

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

  let storing = Promise.resolve();
  /** A blocker is stored when its answer arrives, so that no kill loses it. One answer is taken at a time. */
  function onAnswer(soFar: SeatAnswer[]): Promise<void> {
    storing = storing.then(async () => {
      const { heard, blockers } = (await withHeard(run, open, record, soFar)) ?? {};
      if (!heard) return;
      saveRecord(store, update({ heard, blockers }));
      await store.lock(INDEX_LOCK, () => saveAndIndex(store, record));
    });
    return storing;
  }
  const panel = panelInSession(
    { ...open, ...schedule, seats, rules, meter, language: opened.language, store: turnsIn(store), onAnswer },
    frontEnd,
  );

  // Written before the first call, so that nothing is paid for on a disk that cannot keep it.
  await store.lock(INDEX_LOCK, () => {
    const notice = open.lookUps ? noticeOnce(store, opened.language) : [];
    const { uses } = usedAt(store, record, run.place);
    saveAndIndex(store, update({ uses, warnings: [...opened.warnings, ...ofWindows, ...notice] }));
    for (const text of notice) notify(text);
  });
  try {
    await run.panel.prepare?.({ signal, onStatus: notify });
    const onRound = (ledger: Partial<ReviewRecord>) => saveRecord(store, update(ledger));
    if (checklist && opened.criteria?.length === 0) {
      const criteria = await checklist.drawUp(await panel.specify(schedule.parts));
      if (criteria.length === 0) throw new SeatError("NO_CRITERIA", NO_CRITERIA);
      update({ criteria });
    }
    const verdict = await holdRounds(schedule, record, { ask: panel.ask, locator, onRound });
    const lookups = await lookUpsOf(run, start, panel.lookUpsMade());
    const isSpecified = verdict === "APPROVED" && rules.writesSpecification && !record.trial;
    update({
      verdict,
      lookups,
      ...(checklist && { criteria: await checklist.withBases(record, run.background.snapshot) }),
      ...(isSpecified && { specification: await panel.specify(layout.pack(layout.chunks)) }),
    });
  } catch (error) {
    update(stoppedBy(signal.aborted && !(error instanceof SeatError) ? cancelled() : error, record));
  }

  // The verdict takes its place in the store's order now, and not when the review began.
  const ended = afterVote(run, start, open, isDecided(record) ? { ...record, uses: [] } : record);
  const hasOldLookUps = ended.lookups !== undefined && ended.lookups.hold_at === undefined;
  const isStale = ended.verdict === "APPROVED" && (hasOldLookUps || ended.heard !== undefined);
  const result = await conclude(run, ended, frontEnd, isStale).catch((error) => ({
    ...resultOf(record.error ? record : stoppedBy(error, record)),
    report: null,
  }));
  return { result: { ...result, usage: sumSpent(Object.values(meter.bySeat)) }, isStale: isStale && !result.error };
}
