import type { Seat } from "../models/model.js";
import { levelOf, TURNS_BY_LEVEL } from "../modes/level.js";
import { hiddenBy, readWhole } from "../modes/mode.js";
import { isOpen } from "../protocol/finding.js";
import type { Schedule } from "../protocol/rounds.js";
import type { Finding } from "../protocol/types.js";
import { sumSpent } from "../seat/budget.js";
import { type LookUps, lookUpsIn } from "../seat/lookups.js";
import { type Prompts, promptsOf } from "../seat/prompt.js";
import { continuedBy, type Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { newReviewId, panelDigest } from "../store/reviews.js";
import { storedMarks } from "../store/rulings.js";
import { type Locator, locatorFor } from "../subject/anchors.js";
import type { Chunk } from "../subject/chunks.js";
import { type Layout, layOut } from "../subject/layout.js";
import { fingerprintOf, newLinesSince } from "../subject/new-lines.js";
import { droppedNote } from "../subject/outline.js";
import { languageOf, type Subject } from "../subject/subject.js";
import { repositoryOf } from "../system/repository.js";
import { LAST_ROUND, type Level, perRole } from "../terms.js";
import { inheritedLedger } from "./inherit.js";
import type { Run } from "./run.js";

/** A review that is ready for its first call. */
export interface OpenReview {
  /** As it stands until the panel has finished. */
  record: ReviewRecord;
  schedule: Schedule;
  layout: Layout;
  prompts: Prompts;
  locator: Locator;
  /** Absent when they are turned off. */
  lookUps?: LookUps;
  /** What the keys of this run's turns start from. */
  epoch: string;
}

const NOT_SHOWN = "What was addressed was not shown to the seats: there is no rejection of this work to continue.";

/** What the seats need not read again: what they read for a ledger that is kept, or approved of a large diff. */
function alreadyRead({ key, rules }: Run, { kind, earlier }: Start, findings: Finding[]): Set<string> {
  if (!earlier || earlier.context_digest !== key.context || panelDigest(earlier.panel) !== key.panel) return new Set();
  if (kind === "blind" && (!rules.isDiff || earlier.verdict !== "APPROVED")) return new Set();
  // A decision may have been taken back since, so what passed only under one is read again.
  const contested = [...earlier.findings.filter(({ waiver }) => waiver?.decision), ...findings.filter(isOpen)];
  const read = new Set(earlier.chunks);
  for (const id of contested.flatMap(({ chunks }) => chunks)) read.delete(id);
  return read;
}

function partsToRead(layout: Layout, isDiff: boolean, read: Set<string>): Chunk[][] {
  const whole = layout.pack(layout.chunks);
  // A document's sentences lean on each other, so it is shown whole wherever it fits.
  if (isDiff ? layout.isSmall : whole.length === 1) return whole;
  const unread = layout.chunks.filter(({ id }) => !read.has(id));
  return unread.length > 0 ? layout.pack(unread) : whole.slice(0, 1);
}

function firstRoundOf({ kind, earlier, revision }: Start, { rules, key }: Run): number {
  if (kind === "blind") return 1;
  if (kind === "more-rounds") return (earlier.rounds.at(-1)?.number ?? 0) + 1;
  if (rules.isOneRoundPerRun) return Math.min(revision + 1, LAST_ROUND);
  // A new panel reads blind first, and then votes on what the old one left.
  return panelDigest(earlier.panel) === key.panel ? 2 : 1;
}

function levelFor(subject: Subject, { request, config }: Run, { kind, earlier, unfinished }: Start): Level {
  const fixed = unfinished ?? (kind === "more-rounds" ? earlier : undefined);
  return levelOf(
    subject,
    request.level ?? fixed?.level ?? config.level,
    kind === "re-review" ? earlier.verdict : undefined,
  );
}

/** Where the subject stands now. It can move, by a rename or a rebase, and still be the same subject. */
export function whereaboutsOf({ subject, head, base, key, work, head_ref, aside, folder }: Run) {
  const { title, files, reading } = subject;
  const place = { branch: key.branch, head, base, work, head_ref, aside, tree: repositoryOf(folder.root).tree };
  return { title, files, reading, digest: key.subject, marks: storedMarks(subject.marks), ...place };
}

/** The seats with the windows that their servers really give them, where those are smaller than the config's. */
export function withRealWindows(seats: Seat[], signal: AbortSignal = new AbortController().signal): Promise<Seat[]> {
  return Promise.all(
    seats.map(async (seat) => {
      const window = await seat.window?.(signal);
      return window && window < seat.contextTokens ? { ...seat, contextTokens: window } : seat;
    }),
  );
}

/** Takes the snapshot, splits the subject, and fixes the level, the rounds and the ledger to start from. */
export async function openReview(run: Run, start: Start, seats: Seat[]): Promise<OpenReview> {
  const { key, rules, panel } = run;
  const { revision, unfinished } = start;
  const continued = continuedBy(start);
  const subject = await readWhole(run);
  const background = await run.background(hiddenBy(run.config, panel));
  const level = levelFor(subject, run, start);
  const turns = panel.lookups ?? TURNS_BY_LEVEL[level];
  const dropped = rules.isDiff && start.earlier ? droppedNote(start.earlier.files, subject) : [];
  const layout = layOut(subject, background, seats, turns > 0, dropped);
  const findings = await inheritedLedger(run, start, locatorFor(layout.chunks, background.snapshot));
  const parts = partsToRead(layout, rules.isDiff, alreadyRead(run, start, findings));
  const addressed = continued ? start.addressed || (start.kind === "more-rounds" ? continued.addressed : "") : "";

  const started_at = unfinished?.started_at ?? new Date().toISOString();
  const id = unfinished?.id ?? newReviewId(started_at);
  const record: ReviewRecord = {
    format: 2,
    id,
    mode: key.mode,
    verdict: "PROCESS_BLOCK",
    input: subject.input,
    level,
    started_at,
    duration_ms: unfinished?.duration_ms ?? 0,
    usage: unfinished?.usage ?? sumSpent([]),
    usage_by_seat: unfinished?.usage_by_seat ?? perRole(() => sumSpent([])),
    ...whereaboutsOf(run),
    language: languageOf(subject),
    panel: seats.map(({ role, model, endpoint, channel }) => ({ role, model, endpoint, channel })),
    ...(run.request.trial && { trial: true }),
    continues: continued?.id ?? null,
    revision,
    addressed,
    rounds: continued?.rounds ?? [],
    findings,
    warnings: [...run.warnings, ...(key.addressed && !continued ? [NOT_SHOWN] : [])],
    lasting_warnings: [...background.warnings, ...layout.warnings],
    chunks: layout.chunks.map((chunk) => chunk.id),
    fingerprint: fingerprintOf(layout.chunks),
    context_digest: key.context,
    epoch: start.epoch ?? id,
  };
  // New context can make old text wrong, so then none of it counts as seen.
  const isSeen = continued?.context_digest === key.context && panelDigest(continued.panel) === key.panel;
  const seen = isSeen ? continued.fingerprint : undefined;
  const newLinesIn = seen === undefined ? undefined : newLinesSince(seen, layout.chunks);
  const { ballotRoom } = layout;
  const firstRound = firstRoundOf(start, run);
  return {
    record,
    layout,
    schedule: {
      rules,
      revision,
      decisions: run.decisions,
      parts,
      ballotRoom,
      firstRound,
      lastRound: Math.max(key.maxRounds, continued || findings.some(isOpen) ? 2 : 1),
      isPartial: key.partial,
    },
    prompts: await promptsOf({ ...record, rules, layout, newLinesIn, isRevised: revision > 0 }),
    locator: locatorFor(layout.chunks, turns > 0 ? background.snapshot : undefined),
    lookUps: turns > 0 ? lookUpsIn(background.snapshot, turns) : undefined,
    epoch: record.epoch + key.subject,
  };
}
