import type { Locate } from "../subject/anchors.js";
import { clipToTokens } from "../system/tokens.js";
import { ROLES, type Role } from "../terms.js";
import { decisionOn, underDecision } from "./accepted.js";
import { isOpen } from "./finding.js";
import type { SeatAnswer } from "./ledger.js";
import { cast } from "./merge.js";
import type { Citation, Decision, Finding, Ledger } from "./types.js";

/**
 * A subject may come with criteria. Each is met only when all three seats prove it. One that any seat does not find met
 * has a blocker, on which the seats vote by judging the criterion again.
 */

/** What a seat can find, the best first. */
export const JUDGEMENTS = ["met", "untested", "missing", "contradicted"] as const;

export interface CitedLine {
  file: string;
  line: number;
}

export interface Criterion {
  id: string;
  /** A digest of its words, by which its blocker is known. Another specification may use the same id. */
  key: string;
  text: string;
  /** The name of the requirement that it belongs to. */
  requirement: string;
  /** Where it stands in the subject, and its words there. One that a model drew up has no line and no quote. */
  file: string;
  line: number | null;
  quote: string;
  /** The worst that any seat found when it was last judged. */
  status: (typeof JUDGEMENTS)[number] | "unchecked";
  code: CitedLine[];
  tests: CitedLine[];
  /** Of one that is met: a digest of the files that this rests on. */
  basis?: string;
}

/** One seat's word on one criterion, once code has checked its proof. It has only the citations that were found. */
export interface Judgement {
  id: string;
  status: (typeof JUDGEMENTS)[number];
  reason: string;
  code: Citation[];
  tests: Citation[];
  /** What the seat did not supply. The judgement is then code's own, in place of the seat's. */
  lacks?: "answer" | "code" | "tests";
}

/** A criterion as a question puts it, with its blocker if the seats are shown one. */
export interface AskedCriterion {
  criterion: Criterion;
  blocker?: Finding;
  /** It blocks nothing, whatever the seat finds. */
  isDeferred?: boolean;
}

const MOST_CITATIONS = 8;

/** Where two ledgers were joined a criterion may have several. A waiver outranks an open one, and that a closed one. */
export function blockerOf({ key }: Criterion, findings: Finding[]): Finding | undefined {
  const own = findings.filter(({ criterion }) => criterion === key);
  return own.find(({ waiver }) => waiver) ?? own.find(isOpen) ?? own.at(-1);
}

export function isDeferred(criterion: Criterion, findings: Finding[]): boolean {
  return blockerOf(criterion, findings)?.waiver !== undefined;
}

/** Those that are open or deferred. */
export function unmetCriteria({ criteria = [], findings }: Pick<Ledger, "criteria" | "findings">): Criterion[] {
  return criteria.filter((criterion) => {
    const blocker = blockerOf(criterion, findings);
    return criterion.status !== "met" || (blocker !== undefined && (isOpen(blocker) || blocker.waiver !== undefined));
  });
}

function newBlocker({ id: name, key, text, file, line, quote }: Criterion, id: string, locate: Locate): Finding {
  const anchor = quote ? locate(quote, { file, line }) : null;
  return {
    id,
    criterion: key,
    severity: "major",
    title: `${name}: ${clipToTokens(text, 60)}`,
    detail: "",
    quote,
    fix: "",
    ...(anchor ?? { file, line: null, excerpt: [], chunks: [] }),
    anchored: anchor !== null,
    raised_by: [],
    status: "noted",
    votes: [],
  };
}

/** The blockers, each under its decision, of the criteria that the team has deferred. `lastNumber` is the ledger's. */
export function deferredByTeam(ledger: Ledger, decisions: Decision[], locate: Locate, lastNumber: number): Finding[] {
  let count = lastNumber;
  return (decisions.length > 0 ? unmetCriteria(ledger) : []).flatMap((criterion) => {
    if (isDeferred(criterion, ledger.findings)) return [];
    const blocker = newBlocker(criterion, `F${count + 1}`, locate);
    const decision = decisionOn(blocker, decisions);
    if (!decision) return [];
    count++;
    return underDecision(blocker, decision, ledger.rounds.length);
  });
}

type Heard = Judgement & { role: Role; wasShownBlocker: boolean };

function heardByCriterion(answers: SeatAnswer[]): Map<string, { criterion: Criterion; heard: Heard[] }> {
  const all = new Map<string, { criterion: Criterion; heard: Heard[] }>();
  for (const { role, question, answer } of answers) {
    for (const { criterion, blocker } of question.criteria ?? []) {
      const entry = all.get(criterion.key) ?? { criterion, heard: [] };
      const judgement = answer.judgements?.find(({ id }) => id === criterion.id);
      if (judgement) entry.heard.push({ ...judgement, role, wasShownBlocker: blocker !== undefined });
      all.set(criterion.key, entry);
    }
  }
  return all;
}

const worstOf = (heard: Heard[]) =>
  heard.toSorted((a, b) => JUDGEMENTS.indexOf(b.status) - JUDGEMENTS.indexOf(a.status))[0];

const eachPlaceOnce = (citations: Citation[]) => [
  ...new Map(citations.map((one) => [`${one.file}:${one.line}`, one])).values(),
];

const reasonOf = ({ status, reason }: Heard) => reason || (status === "met" ? "" : status);

const isFromEverySeat = (heard: Heard[]) => ROLES.every((role) => heard.some((one) => one.role === role));

/** Ends the deferral of a criterion that every seat has proved. A blocker that no seat ever raised leaves the ledger. */
function endDeferral(ledger: Finding[], { key }: Criterion, at: number): void {
  for (const blocker of ledger.filter(({ criterion, waiver }) => criterion === key && waiver)) {
    delete blocker.waiver;
    blocker.status = "resolved";
    for (const role of ROLES) cast(blocker, { at, role, stance: "resolved", reason: "" });
    if (blocker.raised_by.length === 0) ledger.splice(ledger.indexOf(blocker), 1);
  }
}

/** Casts a round's judgements as votes in `ledger`, and adds a blocker for each criterion that newly needs one. */
export function enterJudgements(
  ledger: Finding[],
  answers: SeatAnswer[],
  { at, locate, uncounted, nextId }: { at: number; locate: Locate; uncounted: string[]; nextId(): string },
): void {
  for (const { criterion, heard } of heardByCriterion(answers).values()) {
    const against = heard.filter(({ status }) => status !== "met");
    const worst = worstOf(against);
    if (isDeferred(criterion, ledger)) {
      if (worst || !isFromEverySeat(heard)) continue;
      endDeferral(ledger, criterion, at);
    }
    const known = blockerOf(criterion, ledger);
    const open = ledger.filter((finding) => finding.criterion === criterion.key && isOpen(finding));
    // A blind round closes no blocker that its seats were not shown.
    if (!worst && !heard.every(({ wasShownBlocker }) => wasShownBlocker)) continue;
    const blockers = open.length > 0 || !worst ? open : [known ?? newBlocker(criterion, nextId(), locate)];
    for (const blocker of blockers.filter(({ id }) => !uncounted.includes(id))) {
      if (!ledger.includes(blocker)) ledger.push(blocker);
      const isNew = !open.includes(blocker);
      // Only a blocker of an earlier review has an origin, and only since then can anything have been fixed.
      const release = !isNew && blocker.origin && !blocker.text_unchanged ? "resolved" : "disagree";
      for (const one of [...against, ...heard.filter(({ status }) => status === "met")]) {
        const stance = one.status === "met" ? release : isNew ? "raised" : "agree";
        cast(blocker, { at, role: one.role, stance, reason: reasonOf(one) });
      }
      if (!worst) continue;
      if (isNew) Object.assign(blocker, { status: "disputed", raised_by: against.map(({ role }) => role) });
      blocker.detail = reasonOf(worst);
      const cited = [...against, ...heard].flatMap(({ code, tests }) => [...code, ...tests]);
      blocker.citations = eachPlaceOnce(cited).slice(0, MOST_CITATIONS);
    }
  }
}

/** The criteria as a whole round has left them. */
export function criteriaAfter(criteria: Criterion[], answers: SeatAnswer[]): Criterion[] {
  const all = heardByCriterion(answers);
  return criteria.map((criterion) => {
    const { heard = [] } = all.get(criterion.key) ?? {};
    const worst = worstOf(heard);
    if (!worst || !isFromEverySeat(heard)) return criterion;
    const linesOf = (kind: "code" | "tests") =>
      eachPlaceOnce(heard.flatMap((one) => one[kind])).map(({ file, line }) => ({ file, line: line ?? 1 }));
    return { ...criterion, status: worst.status, code: linesOf("code"), tests: linesOf("tests"), basis: undefined };
  });
}
