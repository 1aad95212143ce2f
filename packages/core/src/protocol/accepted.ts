import { namesFile } from "../subject/anchors.js";
import type { Raised } from "./answer.js";
import { isOpen, rank, wordingsOf } from "./finding.js";
import { saysTheSame } from "./merge.js";
import type { Decision, Finding, Wording } from "./types.js";

/**
 * What a person's waiver or the team's decision covers: the same title on the same text, at no higher severity. A fault
 * in other words may be another fault on the same line, so it goes to the ballot.
 */

type Said = Pick<Wording, "title" | "quote" | "severity">;

function repeats(said: Said, accepted: Said): boolean {
  return saysTheSame(said, accepted) && rank(accepted) >= rank(said);
}

function waivedWordings(ledger: Finding[]): Wording[] {
  return ledger.flatMap((finding) =>
    finding.waiver ? wordingsOf(finding).map((wording) => ({ ...wording, severity: finding.severity })) : [],
  );
}

export function isWaived(said: Omit<Wording, "id">, ledger: Finding[]): boolean {
  const isThere = ({ file, line }: Wording) =>
    file === said.file && (line === said.line || (line !== null && said.also_at?.includes(line)));
  return waivedWordings(ledger).some((waived) => isThere(waived) && repeats(said, waived));
}

export function decisionOn(said: Said & { file: string }, decisions: Decision[]): Decision | undefined {
  return decisions.find((decision) => decision.file === said.file && repeats(said, decision));
}

/** An open finding is settled only when the team has decided on every wording of it. */
export function decisionFor(finding: Finding, decisions: Decision[]): Decision | undefined {
  const decided = wordingsOf(finding).map((one) => decisionOn({ ...one, severity: finding.severity }, decisions));
  return isOpen(finding) && decided.every(Boolean) ? decided[0] : undefined;
}

export function underDecision(finding: Finding, { reason, kind }: Decision, at: number): Finding {
  return { ...finding, status: "waived", waiver: { reason, timestamp: "", at, decision: kind } };
}

/** Before its quote has been looked up. If that then stands at another place, the ledger takes it as a new blocker. */
export function mayBeAccepted(raised: Raised, ledger: Finding[], decisions: Decision[]): boolean {
  const mayBeThere = (file: string) => !raised.file || !file || namesFile(raised.file, file);
  return [...waivedWordings(ledger), ...decisions].some((one) => mayBeThere(one.file) && repeats(raised, one));
}
