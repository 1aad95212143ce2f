import type { Role } from "../terms.js";
import { type Answer, type Fault, isFault, type Position, type Raised, readAnswer, textIn } from "./answer.js";
import { countedStance, isBlocker, lastVotes, upholds } from "./finding.js";
import { itemsOf, positionsByItem } from "./items.js";
import type { Question, SeatAnswer } from "./ledger.js";
import { scanReply } from "./reply-json.js";
import type { Finding, ModeRules } from "./types.js";

/** From a seat's reply to its vote: a position on every blocker, and a reason for any refusal. */

/** Whether a seat only repeats what a person or the team has accepted. */
export type IsAccepted = (raised: Raised) => boolean;

function namesBlocker(
  { findings, positions, judgements }: Answer,
  question: Question,
  isAccepted: IsAccepted,
): boolean {
  const { blockers: ballot, criteria = [] } = question;
  const deferred = criteria.flatMap(({ criterion, isDeferred }) => (isDeferred ? criterion.id : []));
  if (judgements?.some(({ id, status }) => status !== "met" && !deferred.includes(id))) return true;
  const upholdsOne = ({ id, stance }: Position) =>
    ballot.some((blocker) => blocker.id === id && countedStance(blocker, stance) === "agree");
  return findings.some((raised) => isBlocker(raised) && !isAccepted(raised)) || positions.some(upholdsOne);
}

/** A refusal that names no blocker would leave the other seats nothing to answer. */
function isBareRefusal(answer: Answer, question: Question, isAccepted: IsAccepted): boolean {
  return answer.verdict !== "APPROVED" && !namesBlocker(answer, question, isAccepted);
}

/** A refusal counts as an approval when the seat has named its grounds, and a person has accepted each of them. */
export function unlessOverruled(answer: Answer, question: Question, isAccepted: IsAccepted): Answer {
  const { findings, judgements = [] } = answer;
  const hasGrounds = findings.some(isBlocker) || judgements.some(({ status, lacks }) => status !== "met" && !lacks);
  return hasGrounds && isBareRefusal(answer, question, isAccepted) ? { ...answer, verdict: "APPROVED" } : answer;
}

/** The blockers in a seat's reply to "why?". Whatever else it says, a change of mind too, the refusal stands. */
export function reasonsForRefusal(reply: string, isAccepted: IsAccepted): Raised[] {
  const answer = readAnswer(reply, "", []);
  const findings = isFault(answer) ? [] : answer.findings;
  const named = findings.filter((raised) => isBlocker(raised) && !isAccepted(raised));
  if (named.length > 0) return named;
  const { objects, broken, prose } = scanReply(reply);
  const summary = (objects.at(-1)?.value ?? broken.at(-1)?.guess)?.summary;
  const said = textIn(summary) || textIn(prose.replace(/```\w*/g, ""));
  const detail = said ? `Asked for its reason, it said: ${said}` : "It was asked for its reason, and gave none.";
  return [
    { severity: "major", title: "A seat refused without naming a blocker", detail, quote: "", file: "", fix: "" },
  ];
}

/**
 * In requirements mode a seat may answer a new statement without a word on each earlier gap. Its verdict then speaks:
 * a seat that still refuses keeps the gaps that it held, and lets the rest go.
 */
function impliedPositions(answer: Answer, role: Role, ballot: Finding[]): Position[] {
  const holds = (gap: Finding) => lastVotes(gap).some((vote) => vote.role === role && upholds(vote));
  return ballot
    .filter((gap) => !answer.positions.some(({ id }) => id === gap.id))
    .map((gap) => {
      const released = gap.text_unchanged && !holds(gap) ? "disagree" : "resolved";
      const stance = answer.verdict !== "APPROVED" && holds(gap) ? "agree" : released;
      return { id: gap.id, stance, reason: "", sameAs: "" };
    });
}

/** What is needed to read one seat's reply to one question. */
interface Voting {
  role: Role;
  question: Question;
  rules: ModeRules;
  isAccepted: IsAccepted;
}

/** A seat's answer, with a position on every blocker of the question. `shown` is all that it was given to read. */
export function readVote(text: string, shown: string, { role, question, rules, isAccepted }: Voting): Answer | Fault {
  const items = itemsOf(question.blockers, rules);
  const given = readAnswer(text, shown, rules.isOneRoundPerRun ? [] : items.map(([first]) => first.id));
  if (isFault(given)) return given;
  const stated = { ...given, positions: [...given.positions, ...positionsByItem(given.positions, items)] };
  const answer = { ...stated, positions: [...stated.positions, ...impliedPositions(stated, role, question.blockers)] };
  return unlessOverruled(answer, question, isAccepted);
}

/** The refusals among these answers that name no blocker of their own. */
export function bareRefusals<T extends SeatAnswer>(answers: T[], isAccepted: IsAccepted = () => false): T[] {
  return answers.filter(({ answer, question }) => isBareRefusal(answer, question, isAccepted));
}

/**
 * Those of a round's answers whose seat must be asked why it refuses. On a ballot, a refusal may rest on a blocker that
 * the seat upholds in another part. It then needs no reason of its own, and its part is put again in the next round.
 */
export function owingReason<T extends SeatAnswer>(answers: T[], round: number, isAccepted: IsAccepted): T[] {
  const grounds = answers.filter(({ answer, question }) => round > 1 && namesBlocker(answer, question, isAccepted));
  return bareRefusals(answers, isAccepted).filter(({ role }) => !grounds.some((one) => one.role === role));
}
