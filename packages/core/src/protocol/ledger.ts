import type { Finding, Vote } from "../records/record.js";
import { type Locate, namesFile } from "../subject/anchors.js";
import type { Piece } from "../subject/pieces.js";
import { ROLES, type Role, SEVERITIES } from "../terms.js";
import type { Answer, Raised } from "./answer.js";

/** What one call puts before a seat: a part of the subject, and the open blockers that concern it. */
export interface Paper {
  part: Piece[];
  blockers: Finding[];
}

export interface Heard {
  role: Role;
  paper: Paper;
  answer: Answer;
  model: string | null;
}

export function isBlocker(finding: Pick<Finding, "severity">): boolean {
  return finding.severity !== "minor";
}

export function isOpen(finding: Finding): boolean {
  return finding.status === "upheld" || finding.status === "disputed";
}

export function upholds(vote: Pick<Vote, "stance">): boolean {
  return vote.stance === "raised" || vote.stance === "agree";
}

/** The votes of the last round that had any on this finding. */
export function lastVotes(finding: Finding): Vote[] {
  return finding.votes.filter((vote) => vote.at === finding.votes.at(-1)?.at);
}

function wordingOf({ title, quote }: Raised): string {
  return `${title}\n${quote}`.toLowerCase();
}

function rank(finding: Raised): number {
  return SEVERITIES.length - SEVERITIES.indexOf(finding.severity);
}

/** Whether a seat only repeats a risk that a person has already accepted. */
export function isWaived(raised: Raised, ledger: Finding[]): boolean {
  return ledger.some((known) => known.waiver && wordingOf(known) === wordingOf(raised) && rank(known) >= rank(raised));
}

/** One vote for each seat and round. A seat that both upholds and dismisses a blocker upholds it. */
function cast(finding: Finding, vote: Vote): void {
  const earlier = finding.votes.find(({ at, role }) => at === vote.at && role === vote.role);
  if (!earlier) finding.votes.push(vote);
  else if (upholds(vote) && !upholds(earlier)) Object.assign(earlier, vote);
}

function statusOf(finding: Finding): Finding["status"] {
  if (finding.waiver) return "waived";
  if (!isBlocker(finding)) return "noted";
  const votes = lastVotes(finding);
  const upholding = votes.filter(upholds).length;
  if (upholding === ROLES.length) return "upheld";
  // Silence closes nothing: every seat must have let the blocker go.
  if (upholding > 0 || votes.length < ROLES.length) return "disputed";
  return votes.some((vote) => vote.stance === "resolved") ? "resolved" : "withdrawn";
}

/** A seat may name a file outside the subject, but small models also write whole sentences there. */
const LIKE_A_PATH = /[/\\]|\.\w+$/;

function newFinding(id: string, raised: Raised, part: Piece[], locate: Locate): Finding {
  const read = new Set(part.map((piece) => piece.id));
  const anchor = locate(raised.quote, { file: raised.file, pieces: read });
  const named = part.filter((piece) => namesFile(raised.file, piece.file));
  const quoted = anchor?.pieces.filter((piece) => read.has(piece)) ?? [];
  return {
    id,
    ...raised,
    file: anchor?.file ?? named[0]?.file ?? (LIKE_A_PATH.test(raised.file) ? raised.file : ""),
    line: anchor?.line ?? null,
    anchored: anchor !== null,
    excerpt: anchor?.excerpt ?? [],
    status: "noted",
    votes: [],
    pieces: quoted.length > 0 ? quoted : (named.length > 0 ? named : part).map((piece) => piece.id),
  };
}

/** The ledger after the round with index `at`: its positions cast, and its findings added as F1, F2, … */
export function enterRound(before: Finding[], heard: Heard[], at: number, locate: Locate): Finding[] {
  const ledger = before.map((finding) => ({ ...finding, votes: [...finding.votes] }));
  const byId = new Map(ledger.map((finding) => [finding.id, finding]));
  const waived = ledger.filter((finding) => finding.waiver);
  const noted = ledger.filter((finding) => finding.status === "noted");
  let count = Number(ledger.at(-1)?.id.slice(1) ?? 0);

  for (const { role, paper, answer } of heard) {
    const ballot = paper.blockers.flatMap((blocker) => byId.get(blocker.id) ?? []);
    for (const { id, stance, reason, sameAs } of answer.positions) {
      const finding = ballot.find((blocker) => blocker.id === id);
      if (!finding) continue;
      cast(finding, { at, role, stance, reason });
      if (sameAs !== id && byId.has(sameAs) && byId.get(sameAs)?.same_as !== id) finding.same_as ??= sameAs;
    }
    // Raising again what already stands in the ledger, word for word, upholds it and adds no entry.
    const standing = new Map([...noted, ...ballot].map((known) => [`${isBlocker(known)}${wordingOf(known)}`, known]));
    for (const raised of answer.findings) {
      if (isWaived(raised, waived)) continue;
      const wording = `${isBlocker(raised)}${wordingOf(raised)}`;
      const known = standing.get(wording);
      const finding = known ?? newFinding(`F${++count}`, raised, paper.part, locate);
      if (!known) ledger.push(finding);
      standing.set(wording, finding);
      if (rank(raised) > rank(finding)) finding.severity = raised.severity;
      cast(finding, { at, role, stance: known ? "agree" : "raised", reason: known ? raised.detail : "" });
    }
  }
  return ledger.map((finding) => ({ ...finding, status: statusOf(finding) }));
}

/** The ledger with each quote looked up again, in a subject that has been edited, renamed or rebased. */
export function reanchor(ledger: Finding[], locate: Locate): Finding[] {
  return ledger.map((finding) => {
    if (!finding.anchored) return finding;
    const anchor = locate(finding.quote, { file: finding.file, pieces: new Set(finding.pieces) });
    return anchor ? { ...finding, ...anchor } : { ...finding, line: null };
  });
}
