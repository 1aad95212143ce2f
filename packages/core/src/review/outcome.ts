import { decisionOn } from "../protocol/accepted.js";
import { isOpen, wordingsOf } from "../protocol/finding.js";
import { enterRound, filesNamedIn, type SeatAnswer } from "../protocol/ledger.js";
import type { Finding, Wording } from "../protocol/types.js";
import type { Start } from "../store/history.js";
import { outcomesOf, withOrigins } from "../store/outcomes.js";
import type { ReviewRecord } from "../store/record.js";
import { type BlockerOutcome, isDecided } from "../store/review-index.js";
import { decisionsOn } from "../subject/decisions.js";
import { isRejection } from "../terms.js";
import type { OpenReview } from "./open.js";
import type { Run } from "./run.js";
import { setAsideBy } from "./start.js";

/** What an answer, a verdict or a reuse means for the stored blockers. */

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

const subjectPaths = ({ subject }: Run) => [...new Set(subject.sections.map(({ file }) => file))];

function outcomesIn(run: Run, { layout }: OpenReview, record: ReviewRecord, onBallot: Finding[]): BlockerOutcome[] {
  const all = subjectPaths(run);
  const fileOfChunk = new Map(layout.chunks.map(({ id, file }) => [id, file]));
  function pathsOf({ file, outside, chunks }: Wording): string[] {
    if (!outside && all.includes(file)) return [file];
    const read = [...new Set(chunks.flatMap((id) => fileOfChunk.get(id) ?? []))];
    return read.length > 0 ? read : all;
  }
  const origins = new Set(onBallot.flatMap(wordingsOf).flatMap(({ origin }) => origin ?? []));
  return outcomesOf(record, { isDiff: run.rules.isDiff, pathsOf, onBallot: origins });
}

/**
 * The unfinished record with the blockers that these answers raise, or undefined if they raise no new one. A review that
 * is resumed hears its blockers again one by one, so none is dropped before the verdict.
 */
export async function withHeard(
  run: Run,
  open: OpenReview,
  record: ReviewRecord,
  answers: SeatAnswer[],
): Promise<ReviewRecord | undefined> {
  if (answers.every(({ answer }) => answer.findings.length === 0 && !answer.judgements)) return undefined;
  const locate = await open.locator(filesNamedIn(answers));
  const ledger = enterRound(record.findings, answers, { ...open.schedule, at: record.rounds.length, locate });
  const raised = withOrigins(
    record.id,
    ledger.filter((finding) => isOpen(finding) && !finding.origin),
  );
  const known = new Set(record.heard?.flatMap(wordingsOf).map(({ origin }) => origin));
  const added = raised.filter(({ origin }) => !known.has(origin));
  if (added.length === 0) return undefined;
  const heard = { ...record, heard: [...(record.heard ?? []), ...added] };
  return { ...heard, blockers: outcomesIn(run, open, heard, []) };
}

/** Closes, on this line of work, the ballot's blockers on which an approval has no outcome of its own. */
function closedAs(state: "withdrawn" | "resolved", { ballot }: Start, own: BlockerOutcome[]): BlockerOutcome[] {
  const open = ballot.filter(({ outcome }) => !own.some(({ origin }) => origin === outcome.origin));
  return open.map(({ outcome: { entry, ...outcome } }) => ({ ...outcome, state, quote: [] }));
}

/**
 * The blockers that a stopped run heard and its resumption did not, since the question had changed and so the seats were
 * asked anew. They stay open, and the next ballot has them.
 */
function notHeardAgain({ unfinished }: Start, findings: Finding[]): Pick<ReviewRecord, "heard" | "blockers"> {
  const again = new Set(findings.flatMap(wordingsOf).map(({ origin }) => origin));
  const heard = unfinished?.heard?.filter((finding) => !wordingsOf(finding).some(({ origin }) => again.has(origin)));
  if (!unfinished || !heard?.length) return { heard: undefined, blockers: [] };
  const origins = new Set(heard.flatMap(wordingsOf).map(({ origin }) => origin));
  return { heard, blockers: unfinished.blockers.filter(({ origin }) => origins.has(origin)) };
}

export function afterVote(run: Run, start: Start, open: OpenReview, voted: ReviewRecord): ReviewRecord {
  if (!isDecided(voted) || voted.input === "partial") return voted;
  const findings = withOrigins(voted.id, voted.findings);
  const { heard, blockers: unvoted } = notHeardAgain(start, findings);
  const record = { ...voted, findings, heard, decisions: decisionsOf(run, findings) };
  const inherited = open.record.findings.filter((finding) => isOpen(finding) || finding.waiver);
  const blockers = [...outcomesIn(run, open, record, inherited), ...unvoted];
  if (isRejection(record.verdict)) return { ...record, blockers, rejections: start.rejections + 1 };
  const set_aside = setAsideBy(run, start);
  if (set_aside.length === 0) return { ...record, blockers, rejections: 0 };
  const warnings = set_aside.map(
    ({ id, review, title }) => `--fresh set aside ${id} of review ${review} (${title}). The seats were not shown it.`,
  );
  return {
    ...record,
    set_aside,
    rejections: 0,
    blockers: [...blockers, ...closedAs("withdrawn", start, blockers)],
    lasting_warnings: [...(record.lasting_warnings ?? []), ...warnings],
  };
}

/** The blockers follow a renamed file. An approval of text that lacks their quotes resolves those of later versions. */
export function afterReuse(run: Run, start: Start, record: ReviewRecord): ReviewRecord {
  const all = subjectPaths(run);
  const moved = record.blockers.map((outcome) => {
    if (outcome.paths.every((path) => all.includes(path)) || outcome.quote.length === 0) return outcome;
    return { ...outcome, paths: run.relations.findQuote(outcome.quote) };
  });
  return {
    ...record,
    blockers: [...moved, ...(record.verdict === "APPROVED" ? closedAs("resolved", start, moved) : [])],
  };
}
