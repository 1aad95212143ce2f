import { type Locate, type Locator, namesFile } from "../subject/anchors.js";
import type { Chunk } from "../subject/chunks.js";
import { ROLES, type Role } from "../terms.js";
import { decisionOn, isWaived, underDecision } from "./accepted.js";
import type { Answer, Cited, Raised } from "./answer.js";
import { type AskedCriterion, type Criterion, enterJudgements } from "./criteria.js";
import { countedStance, findingsById, isBlocker, isOpen, lastVotes, upholds, wordingsOf } from "./finding.js";
import { absorb, cast, isWordForWord, mergeCalledSame } from "./merge.js";
import type { Citation, Decision, Finding, Wording } from "./types.js";

/** What one conversation puts before a seat: a part of the subject, and the open blockers that concern it. */
export interface Question {
  part: Chunk[];
  blockers: Finding[];
  /** The criteria to judge. With `restOfList`, the seat also says what the whole list leaves out of this part. */
  criteria?: AskedCriterion[];
  restOfList?: Criterion[];
}

export interface SeatAnswer {
  role: Role;
  question: Question;
  answer: Answer;
  model: string | null;
}

function statusOf(finding: Finding): Finding["status"] {
  if (finding.waiver) return "waived";
  if (!isBlocker(finding)) return "noted";
  if (finding.status === "resolved" || finding.status === "withdrawn") return finding.status;
  const votes = lastVotes(finding);
  const upholding = votes.filter(upholds).length;
  if (upholding === ROLES.length) return "upheld";
  // Silence closes nothing: every seat must have let the blocker go.
  if (upholding > 0 || votes.length < ROLES.length) return "disputed";
  return votes.some((vote) => vote.stance === "resolved") ? "resolved" : "withdrawn";
}

/** A seat may name a file outside the subject, but small models also write whole sentences there. */
const LIKE_A_PATH = /[/\\]|\.\w+$/;

function citationOf(cited: Cited | Citation, locate: Locate): Citation {
  const anchor = locate(cited.quote, { ...cited, isOnlyThere: true });
  const { file = cited.file, line = null, file_line, excerpt = [] } = anchor ?? {};
  return { file, line, ...(file_line !== undefined && { file_line }), quote: cited.quote, excerpt };
}

function located({ cites, ...raised }: Raised, part: Chunk[], locate: Locate): Omit<Wording, "id"> {
  const read = new Set(part.map((chunk) => chunk.id));
  const anchor = raised.quote ? locate(raised.quote, { ...raised, chunks: read }) : null;
  const named = part.filter((chunk) => namesFile(raised.file, chunk.file));
  const quoted = anchor?.chunks.filter((chunk) => read.has(chunk)) ?? [];
  const file = named[0]?.file ?? (LIKE_A_PATH.test(raised.file) ? raised.file : "");
  return {
    ...raised,
    ...(anchor ?? { file, line: null, excerpt: [] }),
    anchored: anchor !== null,
    ...(cites && { citations: cites.map((cited) => citationOf(cited, locate)) }),
    chunks: quoted.length > 0 ? quoted : (named.length > 0 ? named : part).map((chunk) => chunk.id),
  };
}

/** The files in which the quotes of these answers are to be looked for. */
export function filesNamedIn(answers: SeatAnswer[]): string[] {
  const findings = answers.flatMap(({ answer }) => answer.findings);
  return findings.flatMap(({ file, cites = [] }) => [file, ...cites.map((cited) => cited.file)]);
}

/** The highest number in any id of the ledger. */
export function lastNumberIn(ledger: Finding[]): number {
  return ledger.flatMap(wordingsOf).reduce((most, { id }) => Math.max(most, Number(id.slice(1))), 0);
}

interface Entering {
  /** The index of the round. */
  at: number;
  locate: Locate;
  decisions: Decision[];
  uncounted?: string[];
}

/** The ledger after a round: its positions cast, its findings added as F1, F2, …, and those of one fault merged. */
export function enterRound(before: Finding[], answers: SeatAnswer[], entering: Entering): Finding[] {
  const { at, locate, decisions, uncounted = [] } = entering;
  const ledger = before.map((finding) => ({ ...finding, votes: [...finding.votes] }));
  const byId = findingsById(ledger);
  const waived = ledger.filter((finding) => finding.waiver);
  // A criterion has one blocker of its own, which is merged with no other.
  const standing = ledger.filter((finding) => !finding.criterion && (isOpen(finding) || finding.status === "noted"));
  let count = lastNumberIn(ledger);

  function enter(role: Role, wording: Omit<Wording, "id">): void {
    const decision = isBlocker(wording) ? decisionOn(wording, decisions) : undefined;
    const rivals = standing.filter((known) => Boolean(known.waiver) === Boolean(decision));
    const twin = rivals.find((known) => wordingsOf(known).some((one) => isWordForWord(one, wording)));
    if (twin && (twin.raised_by.includes(role) || (byId.has(twin.id) && isBlocker(twin)))) {
      // To say again what the seat has said, or has been shown, upholds it and adds no wording.
      absorb(twin, { severity: wording.severity });
      if (isBlocker(wording) === isBlocker(twin)) cast(twin, { at, role, stance: "agree", reason: wording.detail });
      return;
    }
    const votes = [{ at, role, stance: "raised" as const, reason: "" }];
    const raised: Finding = { id: `F${++count}`, ...wording, raised_by: [role], status: "noted", votes };
    const finding = decision ? underDecision(raised, decision, at) : raised;
    if (twin) absorb(twin, finding);
    else for (const list of [ledger, standing]) list.push(finding);
  }

  const positions = answers.flatMap(({ role, question, answer }) =>
    answer.positions.map((position) => ({ ...position, role, question })),
  );
  for (const { role, question, id, stance, reason, sameAs, isOfItem } of positions) {
    const finding = uncounted.includes(id) ? undefined : byId.get(id);
    if (!finding || !(finding.status === "noted" || question.blockers.some((one) => one.id === finding.id))) continue;
    // One seat that splits an item outweighs two that merely left it whole.
    const isSplit = isOfItem && positions.some((one) => one.id === id && one.sameAs !== sameAs);
    const other = isSplit ? undefined : byId.get(sameAs);
    const link = other && other !== finding && { same_as: other.id };
    cast(finding, { at, role, stance: countedStance(finding, stance), reason, ...link });
  }
  for (const { role, question, answer } of answers) {
    for (const raised of answer.findings) {
      const wording = located(raised, question.part, locate);
      if (!isWaived(wording, waived)) enter(role, wording);
    }
  }
  enterJudgements(ledger, answers, { at, locate, uncounted, nextId: () => `F${++count}` });
  const shown = standing.filter((finding) => byId.has(finding.id) && (isOpen(finding) || !isBlocker(finding)));
  const absorbed = mergeCalledSame(shown, (blocker) => statusOf(blocker) === "upheld");
  return ledger.flatMap((finding) => (absorbed.has(finding) ? [] : { ...finding, status: statusOf(finding) }));
}

function moved<T extends Wording>({ outside, also_at, file_line, ...wording }: T, locate: Locate): T {
  const citations = wording.citations?.map((one) => citationOf(one, locate));
  const hint = { file: wording.file, line: also_at ? null : wording.line, chunks: new Set(wording.chunks) };
  const anchor = wording.anchored ? locate(wording.quote, hint) : null;
  // A quote outside the subject has no chunks of its own, and is still voted on beside those that it came from.
  const chunks = anchor?.chunks.length ? anchor.chunks : wording.chunks;
  const place = anchor ?? { line: null, ...(outside && { outside }) };
  return { ...wording, ...(citations && { citations }), ...place, chunks } as unknown as T;
}

/** The ledger with each quote looked up again, in a subject that has been edited, renamed or rebased, and `alsoIn` these files. */
export async function reanchor(ledger: Finding[], locator: Locator, alsoIn: string[] = []): Promise<Finding[]> {
  const filesOf = ({ file, outside, citations = [] }: Wording) => [
    outside ? file : "",
    ...citations.map((one) => one.file),
  ];
  const locate = await locator([...alsoIn, ...ledger.flatMap(wordingsOf).flatMap(filesOf)]);
  return ledger.map((finding) => ({
    ...moved(finding, locate),
    ...(finding.merged && { merged: finding.merged.map((wording) => moved(wording, locate)) }),
  }));
}
