import type { Role } from "../terms.js";
import { type Answer, isFault, type Position, type Raised, readAnswer, textIn } from "./answer.js";
import { countedStance, isBlocker, lastVotes, upholds } from "./finding.js";
import { scanReply } from "./reply-json.js";
import type { Finding } from "./types.js";

/** Whether a seat only repeats what a person or the team has accepted. */
export type IsAccepted = (raised: Raised) => boolean;

/** A refusal that names no blocker would leave the other seats nothing to answer. */
export function isBareRefusal(answer: Answer, ballot: Finding[], isAccepted: IsAccepted): boolean {
  return (
    answer.verdict !== "APPROVED" &&
    !answer.findings.some((raised) => isBlocker(raised) && !isAccepted(raised)) &&
    !answer.positions.some(({ id, stance }) =>
      ballot.some((blocker) => blocker.id === id && countedStance(blocker, stance) === "agree"),
    )
  );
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
export function impliedPositions(answer: Answer, role: Role, ballot: Finding[]): Position[] {
  const holds = (gap: Finding) => lastVotes(gap).some((vote) => vote.role === role && upholds(vote));
  return ballot
    .filter((gap) => !answer.positions.some(({ id }) => id === gap.id))
    .map((gap) => {
      const released = gap.text_unchanged && !holds(gap) ? "disagree" : "resolved";
      const stance = answer.verdict !== "APPROVED" && holds(gap) ? "agree" : released;
      return { id: gap.id, stance, reason: "", sameAs: "" };
    });
}
