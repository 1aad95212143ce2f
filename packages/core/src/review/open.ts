import { DelphiConfigError } from "../errors.js";
import type { Seat } from "../models/model.js";
import { levelOf, TURNS_BY_LEVEL } from "../modes/level.js";
import { isOpen, wordingsOf } from "../protocol/finding.js";
import type { Schedule } from "../protocol/rounds.js";
import type { Finding } from "../protocol/types.js";
import { type LookUps, lookUpsIn } from "../seat/lookups.js";
import { type Prompts, promptsOf } from "../seat/prompt.js";
import type { Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { panelDigest } from "../store/reviews.js";
import { type Locator, locatorFor } from "../subject/anchors.js";
import type { Chunk } from "../subject/chunks.js";
import { type Layout, layOut } from "../subject/layout.js";
import { fingerprintOf, newLinesSince } from "../subject/new-lines.js";
import { droppedNote } from "../subject/outline.js";
import type { Subject } from "../subject/subject.js";
import { digestOf } from "../system/hash.js";
import { isRejection, LAST_ROUND, type Level } from "../terms.js";
import { inheritedLedger } from "./inherit.js";
import { isAnswering, newRecord, warningsOf } from "./new-record.js";
import { ballotsBought } from "./one-answer.js";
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

/** Whether the earlier review's reading still counts: the same seats read the text against the same background. */
function isReadAlike({ key }: Run, { earlier, changedInputs }: Start): boolean {
  if (earlier?.context_digest !== key.context || panelDigest(earlier.panel) !== key.panel) return false;
  // The author's own edits change what look-ups find. With no edit, nothing tells which part such a change concerns.
  return changedInputs.every(({ isLookUp }) => isLookUp && earlier.digest !== key.subject);
}

/** What the seats need not read again. */
function alreadyRead(earlier: ReviewRecord | undefined, findings: Finding[]): Set<string> {
  if (!earlier) return new Set();
  // A decision may have been taken back since, so what passed only under one is read again.
  const contested = [...earlier.findings.filter(({ waiver }) => waiver?.decision), ...findings.filter(isOpen)];
  const read = new Set(earlier.chunks);
  for (const id of contested.flatMap(({ chunks }) => chunks)) read.delete(id);
  for (const id of earlier.rounds.at(-1)?.refused_chunks ?? []) read.delete(id);
  return read;
}

function partsToRead(layout: Layout, isDiff: boolean, read: Set<string>): Chunk[][] {
  const whole = layout.pack(layout.chunks);
  // A document's sentences lean on each other, so it is shown whole wherever it fits.
  if (isDiff ? layout.isSmall : whole.length === 1) return whole;
  const unread = layout.chunks.filter(({ id }) => !read.has(id));
  return unread.length > 0 ? layout.pack(unread) : whole.slice(0, 1);
}

/** The review whose met criteria may stand: the same seats judged the very same subject. */
function judgedAlike({ key }: Run, { earlier, changedInputs }: Start): ReviewRecord | undefined {
  const isSame = earlier?.digest === key.subject && panelDigest(earlier.panel) === key.panel;
  return isSame && changedInputs.every(({ isLookUp }) => isLookUp) ? earlier : undefined;
}

function firstRoundOf({ kind, earlier, revision }: Start, { rules, key }: Run): number {
  if (kind === "blind") return 1;
  if (kind === "more-rounds") return (earlier.rounds.at(-1)?.number ?? 0) + 1;
  if (rules.isOneRoundPerRun) return Math.min(revision + 1, LAST_ROUND);
  // A new panel reads blind first, and then votes on what the old one left.
  return panelDigest(earlier.panel) === key.panel ? 2 : 1;
}

function levelFor(subject: Subject, { request, config, key }: Run, { kind, earlier, unfinished }: Start): Level {
  // The seats that stay on a changed panel keep their Round 1 only if they are asked the very same.
  const isNewPanel = earlier?.digest === key.subject && panelDigest(earlier.panel) !== key.panel;
  const fixed = unfinished ?? (kind === "more-rounds" || isNewPanel ? earlier : undefined);
  return levelOf(
    subject,
    request.level ?? fixed?.level ?? config.level,
    kind === "re-review" && !isNewPanel && isRejection(earlier.verdict) ? earlier.verdict : undefined,
  );
}

/** Stored answers serve only the very same question. Those that made an approval never serve the review after it. */
function epochOf({ epoch, digest, background, tree = "" }: ReviewRecord, { earlier, changedInputs }: Start): string {
  const after = earlier?.verdict === "APPROVED" ? earlier.id : "";
  return digestOf(
    epoch,
    digest,
    JSON.stringify(background),
    after + tree,
    ...changedInputs.map((input) => input.digest),
  );
}

/** Splits the subject, and fixes the level, the rounds and the ledger to start from. */
export async function openReview(run: Run, start: Start, seats: Seat[]): Promise<OpenReview> {
  const { key, rules, panel, subject, background, checklist } = run;
  const { revision, unfinished, earlier } = start;
  const level = levelFor(subject, run, start);
  const turns = panel.lookups ?? TURNS_BY_LEVEL[level];
  if (checklist && turns === 0) {
    const fix = run.request.trial ? "Leave --trial out" : 'Take "lookups": 0 out of the config';
    throw new DelphiConfigError(`To judge criteria the seats must read the code, but look-ups are off. ${fix}.`);
  }
  const dropped = rules.isDiff && earlier ? droppedNote(earlier.files, subject) : [];
  const layout = layOut(subject, background, seats, turns > 0, dropped);
  const findings = await inheritedLedger(run, start, locatorFor(layout.chunks, background.snapshot));
  const read = isReadAlike(run, start) ? earlier : undefined;
  const parts = partsToRead(layout, rules.isDiff, alreadyRead(checklist ? undefined : read, findings));
  const judged = checklist && judgedAlike(run, start);
  const criteria = judged ? await checklist.carriedFrom(judged, background.snapshot) : checklist?.criteria;
  const addressed = start.addressed || (start.kind === "more-rounds" ? start.earlier.addressed : "");

  const { answered, kept } = ballotsBought(run, start, findings);

  const made = newRecord(run, level, unfinished);
  const record: ReviewRecord = {
    ...made,
    continues: earlier?.id ?? null,
    revision,
    addressed: isAnswering(start) ? addressed : "",
    answered,
    rounds: earlier?.rounds ?? [],
    findings,
    ...(checklist && { criteria, tree: checklist.tree }),
    rejections: start.rejections,
    warnings: warningsOf(run, start),
    lasting_warnings: [...background.warnings, ...layout.warnings],
    chunks: layout.chunks.map((chunk) => chunk.id),
    fingerprint: fingerprintOf(layout.chunks),
    epoch: start.epoch ?? made.id,
  };
  const newLinesIn = read?.fingerprint === undefined ? undefined : newLinesSince(read.fingerprint, layout.chunks);
  const changedBackground = start.changedInputs.map(({ what }) => what);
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
      uncounted: kept.flatMap(wordingsOf).map(({ id }) => id),
      firstRound,
      lastRound: Math.max(key.maxRounds, earlier || findings.some(isOpen) ? 2 : 1),
      isPartial: key.partial,
      isListChecked: judged !== undefined,
    },
    prompts: await promptsOf({
      ...record,
      rules,
      layout,
      newLinesIn,
      changedBackground,
      lookUpTurns: turns,
      isRevised: revision > 0,
    }),
    locator: locatorFor(layout.chunks, turns > 0 ? background.snapshot : undefined),
    lookUps: turns > 0 ? lookUpsIn(background.snapshot, turns) : undefined,
    epoch: epochOf(record, start),
  };
}
