import type { Brief } from "../hearing/questions.js";
import { sumSpent } from "../hearing/spending.js";
import { levelOf } from "../modes/level.js";
import { readWhole } from "../modes/mode.js";
import { isOpen, reanchor } from "../protocol/ledger.js";
import type { Sitting } from "../protocol/rounds.js";
import { continuedBy, type Precedent } from "../records/precedent.js";
import type { Finding, ReviewRecord } from "../records/record.js";
import { newReviewId, panelDigest } from "../records/reviews.js";
import { locatorFor } from "../subject/anchors.js";
import { type Layout, layOut } from "../subject/layout.js";
import { fingerprintOf, noveltiesSince } from "../subject/novelty.js";
import type { Piece } from "../subject/pieces.js";
import { languageOf, type Subject } from "../subject/subject.js";
import { LAST_ROUND, type Level, perRole } from "../terms.js";
import type { Case } from "./case.js";

/** All that is fixed before a run's first call. */
export interface Agenda {
  brief: Brief;
  sitting: Sitting;
  /** The record as it stands until the panel has finished. */
  record: ReviewRecord;
  /** What the keys of this run's answers start from. */
  epoch: string;
}

/** What the seats need not read again: what they read for a ledger that is kept, or approved of a large diff. */
function settledPieces({ plea, contextDigest }: Case, { kind, earlier }: Precedent, ledger: Finding[]): Set<string> {
  if (!earlier || earlier.context_digest !== contextDigest || panelDigest(earlier.panel) !== plea.panel)
    return new Set();
  if (kind === "blind" && (plea.mode !== "code-walkthrough" || earlier.verdict !== "APPROVED")) return new Set();
  // A waiver does not outlast its ledger, so what passed only under one is read again.
  const contested = kind === "blind" ? earlier.findings.filter(({ waiver }) => waiver) : ledger.filter(isOpen);
  const settled = new Set(earlier.pieces);
  for (const id of contested.flatMap(({ pieces }) => pieces)) settled.delete(id);
  return settled;
}

function partsToRead(layout: Layout, isDiff: boolean, settled: Set<string>): Piece[][] {
  const whole = layout.pack(layout.pieces);
  // A document's sentences lean on each other, so it is shown whole wherever it fits.
  if (isDiff ? layout.isSmall : whole.length === 1) return whole;
  const unsettled = layout.pieces.filter(({ id }) => !settled.has(id));
  return unsettled.length > 0 ? layout.pack(unsettled) : whole.slice(0, 1);
}

function firstRoundOf({ kind, earlier, revision }: Precedent, isRequirements: boolean): number {
  if (kind === "blind") return 1;
  if (kind === "more-rounds") return (earlier.rounds.at(-1)?.number ?? 0) + 1;
  return isRequirements ? Math.min(revision + 1, LAST_ROUND) : 2;
}

function levelFor(subject: Subject, { request }: Case, { kind, earlier, unfinished }: Precedent): Level {
  const fixed = unfinished ?? (kind === "more-rounds" ? earlier : undefined);
  return levelOf(subject, request.level ?? fixed?.level, kind === "re-review" ? earlier.verdict : undefined);
}

/** Where the subject stands now. It can move, by a rename or a rebase, and still be the same subject. */
export function whereaboutsOf({ subject, attested, plea }: Case) {
  return {
    title: subject.title,
    files: subject.files,
    ...(subject.reading && { reading: subject.reading }),
    branch: plea.branch,
    head: attested.mode === "design" ? null : attested.head,
    base: attested.mode === "code-walkthrough" ? attested.base : null,
  };
}

export async function agendaOf(matter: Case, precedent: Precedent): Promise<Agenda> {
  const { plea } = matter;
  const subject = await readWhole(matter);
  const { mode } = plea;
  const { revision, unfinished } = precedent;
  const continued = continuedBy(precedent);
  const layout = layOut(subject, matter.seats);
  const locate = locatorFor(layout.pieces);
  const findings = reanchor(continued?.findings ?? [], locate);
  const parts = partsToRead(layout, mode === "code-walkthrough", settledPieces(matter, precedent, findings));
  const addressed = continued
    ? precedent.addressed || (precedent.kind === "more-rounds" ? continued.addressed : "")
    : "";
  const unheard =
    "What was addressed was not shown to the seats: there is no rejection of this work by this panel to continue.";

  const started_at = unfinished?.started_at ?? new Date().toISOString();
  const id = unfinished?.id ?? newReviewId(started_at);
  const record: ReviewRecord = {
    format: 1,
    id,
    mode,
    verdict: "PROCESS_BLOCK",
    input: subject.input,
    level: levelFor(subject, matter, precedent),
    started_at,
    duration_ms: unfinished?.duration_ms ?? 0,
    usage: unfinished?.usage ?? sumSpent([]),
    usage_by_seat: unfinished?.usage_by_seat ?? perRole(() => sumSpent([])),
    ...whereaboutsOf(matter),
    language: languageOf(subject),
    panel: matter.panel,
    continues: continued?.id ?? null,
    revision,
    addressed,
    rounds: continued?.rounds ?? [],
    findings,
    warnings: [...matter.warnings, ...layout.warnings, ...(plea.addressed && !continued ? [unheard] : [])],
    pieces: layout.pieces.map((piece) => piece.id),
    fingerprint: fingerprintOf(layout.pieces),
    digest: plea.subject,
    context_digest: matter.contextDigest,
    epoch: precedent.epoch ?? id,
  };
  const { level, language, rounds } = record;
  const isWhole = parts.flat().length === layout.pieces.length;
  // New context can make old text wrong, so then none of it counts as seen.
  const seen = continued?.context_digest === matter.contextDigest ? continued.fingerprint : undefined;
  const noveltiesIn = seen === undefined ? undefined : noveltiesSince(seen, layout.pieces);
  return {
    record,
    // A vote on some parts stands for the whole, so it must not serve again when another part has gone.
    epoch: isWhole ? record.epoch : record.epoch + plea.subject,
    brief: { mode, level, layout, language, addressed, noveltiesIn, isRevised: revision > 0 },
    sitting: {
      mode,
      revision,
      findings,
      rounds,
      parts,
      locate,
      isPartial: plea.partial,
      firstRound: firstRoundOf(precedent, mode === "requirements"),
      lastRound: plea.maxRounds,
      ballotRoom: layout.ballotRoom,
    },
  };
}
