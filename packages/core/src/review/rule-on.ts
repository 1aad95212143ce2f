import { decisionOn } from "../protocol/accepted.js";
import { findingNamed, isOpen, wordingsOf } from "../protocol/finding.js";
import type { Finding, Wording } from "../protocol/types.js";
import { type Blocker, blockersNamed } from "../store/blockers.js";
import { isDecided, type Ruling } from "../store/docket.js";
import type { Start } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { docketOf, readRecord, rulingsOfReview } from "../store/reviews.js";
import { closingOf, rulingsOf, withOrigins } from "../store/rulings.js";
import type { Chunk } from "../subject/chunks.js";
import { decisionsOn } from "../subject/decisions.js";
import type { Run } from "./run.js";

/** What a verdict, new or reused, means for the blockers on record. */

function blockersByOrigin({ folder }: Run, named: { origin?: string }[]): Map<string, Blocker> {
  return new Map(blockersNamed(docketOf(folder), named).map((blocker) => [blocker[0].origin, blocker]));
}

/** `--fresh` is a new vote on the text, which stands. It must not pass unnoticed that it overruled an earlier one. */
function overruledBy({ folder, key }: Run, { bearing }: Start, { verdict }: ReviewRecord): string[] {
  const open = key.fresh && verdict === "APPROVED" ? bearing.held.filter(({ state }) => state === "open") : [];
  const named = open.map(({ entry, id }) => {
    const title = findingNamed(readRecord(folder, entry.id)?.findings ?? [], id)?.title;
    return `--fresh set aside ${id} of review ${entry.id} (${title}). The seats were not shown it.`;
  });
  return [...new Set(named)];
}

/** Those that the seats were told of, and any other that settled a finding. */
function decisionsOf({ decisions, subject }: Run, findings: Finding[]): ReviewRecord["decisions"] {
  const told = decisionsOn(decisions, subject.files);
  const settled = findings.filter(({ waiver }) => waiver?.decision);
  const listed = decisions.flatMap((decision) => {
    const isItsOwn = (finding: Finding) => wordingsOf(finding).some((one) => decisionOn(one, [decision]));
    const applied_to = settled.filter(isItsOwn).map(({ id }) => id);
    return applied_to.length > 0 || told.includes(decision) ? { ...decision, applied_to } : [];
  });
  return listed.length > 0 ? listed : undefined;
}

export function ruledAfterVote(run: Run, start: Start, record: ReviewRecord, chunks: Chunk[]): ReviewRecord {
  if (!isDecided(record) || record.input === "partial") return record;
  const findings = withOrigins(record);
  const { held, followed, unread } = start.bearing;
  const known = blockersByOrigin(run, [...held, ...followed, ...findings.flatMap(wordingsOf)]);
  const outOfSight = new Set(unread.map(({ ruling }) => ruling.origin));
  const voted = findings.filter(isOpen).flatMap(wordingsOf);
  const origins = [...held, ...followed, ...voted.filter(({ origin = "" }) => !outOfSight.has(origin))];
  const judged = new Map([...known].filter(([origin]) => origins.some((one) => one.origin === origin)));
  const fileOfChunk = new Map(chunks.map(({ id, file }) => [id, file]));
  const filesOf = ({ file, outside, chunks }: Wording) =>
    !outside && run.subject.marks.some(({ path }) => path === file)
      ? [file]
      : chunks.flatMap((id) => fileOfChunk.get(id) ?? []);
  const read = (id: string) => readRecord(run.folder, id);
  const rulings = rulingsOf(findings, { ...run.rules, marks: run.subject.marks, judged, known, filesOf, read });
  const warnings = [...record.warnings, ...overruledBy(run, start, record)];
  return { ...record, findings, rulings, warnings, decisions: decisionsOf(run, findings) };
}

/** No seat has voted, so nothing is opened. A blocker follows its text to a new file, and closes when that text is gone. */
export function ruledOnReuse(run: Run, { bearing }: Start, record: ReviewRecord): ReviewRecord {
  const own = rulingsOfReview(run.folder, record.id);
  const moved = own.map((ruling): Ruling => {
    const finding = findingNamed(record.findings, ruling.id);
    const wording = finding && (wordingsOf(finding).find(({ origin }) => origin === ruling.origin) ?? finding);
    if (!wording || ruling.state === "closed") return ruling;
    const paths = run.subject.marks.map(({ path }) => path);
    if (ruling.files.every((path) => paths.includes(path))) return ruling;
    return { ...ruling, files: paths.includes(wording.file) ? [wording.file] : paths };
  });
  const gone = blockersByOrigin(run, record.verdict === "APPROVED" ? bearing.followed : []);
  const read = (id: string) => readRecord(run.folder, id);
  const closings = [...gone.values()].map((blocker) => closingOf(blocker, run.subject.marks, read));
  return { ...record, rulings: [...moved, ...closings] };
}
