import { sumSpent } from "../seat/budget.js";
import type { Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { newReviewId } from "../store/reviews.js";
import { languageOf } from "../subject/subject.js";
import { type Level, perRole } from "../terms.js";
import type { Run } from "./run.js";

const NOT_SHOWN = "What was addressed was not shown to the seats: there is no rejection of this work to continue.";
const ANSWER_SPENT =
  "What was addressed was not shown to the seats. The text is unchanged, and each blocker has had its one ballot for an answer. Change the text (commit the fix, if there is one), or have a person waive the blocker.";

/** Whether the seats have anything to which `--addressed` could be an answer. */
export const isAnswering = ({ earlier, ballot }: Start): boolean => earlier !== undefined || ballot.length > 0;

export function warningsOf({ warnings, key }: Run, start: Start): string[] {
  if (start.isAnswerSpent) return [...warnings, ANSWER_SPENT];
  return key.addressed && !isAnswering(start) ? [...warnings, NOT_SHOWN] : warnings;
}

/** Where the subject stands now. It can move, by a rename or a rebase, and still be the same subject. */
export function whereaboutsOf({ subject, head, base, work, head_ref, aside, runsChecks, request, config }: Run) {
  const fix = (runsChecks && (request.fix ?? config.fix)) || undefined;
  return { title: subject.title, files: subject.files, head, base, work, head_ref, aside, fix };
}

/** A record with no round and no finding. A review that is resumed keeps its id, its cost, and what it has heard. */
export function newRecord(run: Run, level: Level, unfinished?: ReviewRecord): ReviewRecord {
  const { key, subject, panel } = run;
  const started_at = unfinished?.started_at ?? new Date().toISOString();
  const id = unfinished?.id ?? newReviewId(started_at);
  return {
    format: 3,
    id,
    mode: key.mode,
    verdict: "PROCESS_BLOCK",
    input: subject.input,
    level,
    started_at,
    duration_ms: unfinished?.duration_ms ?? 0,
    usage: unfinished?.usage ?? sumSpent([]),
    usage_by_seat: unfinished?.usage_by_seat ?? perRole(() => sumSpent([])),
    branch: run.place.branch,
    uses: [],
    ...whereaboutsOf(run),
    language: languageOf(subject),
    panel: panel.seats.map(({ role, model, endpoint, channel }) => ({ role, model, endpoint, channel })),
    ...(run.request.trial && { trial: true }),
    continues: null,
    revision: 0,
    addressed: "",
    rounds: [],
    findings: [],
    heard: unfinished?.heard,
    blockers: unfinished?.blockers ?? [],
    rejections: 0,
    warnings: run.warnings,
    chunks: [],
    digest: key.subject,
    context_digest: key.context,
    background: run.inputs.background,
    epoch: id,
  };
}
