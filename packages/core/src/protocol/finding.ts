import { SEVERITIES, type Stance } from "../terms.js";
import type { Finding, Vote, Wording } from "./types.js";

export function isBlocker(finding: Pick<Finding, "severity">): boolean {
  return finding.severity !== "minor";
}

export function isOpen(finding: Finding): boolean {
  return finding.status === "upheld" || finding.status === "disputed";
}

/** Higher for a graver severity. */
export function rank({ severity }: Pick<Finding, "severity">): number {
  return SEVERITIES.length - SEVERITIES.indexOf(severity);
}

export function upholds(vote: Pick<Vote, "stance">): boolean {
  return vote.stance === "raised" || vote.stance === "agree";
}

/** To call a blocker resolved admits that it was real. If the text has not changed, it is still there. */
export function countedStance(finding: Finding, stance: Stance): Stance {
  return finding.text_unchanged && stance === "resolved" ? "agree" : stance;
}

/** The votes of the last round that had any on this finding. */
export function lastVotes(finding: Finding): Vote[] {
  return finding.votes.filter((vote) => vote.at === finding.votes.at(-1)?.at);
}

/** The line to show a person. In a converted document it is the file's own, and may be none though the quote was found. */
export function lineInFile({ line, file_line = line }: Pick<Wording, "line" | "file_line">): number | null {
  return file_line;
}

export function wordingsOf(finding: Finding): Wording[] {
  return [finding, ...(finding.merged ?? [])];
}

/** The finding that has this id, or took it over in a merge. */
export function findingNamed(findings: Finding[], id: string): Finding | undefined {
  return findings.find((finding) => wordingsOf(finding).some((wording) => wording.id === id));
}

/** Each finding under its own id, and under those that it took over. */
export function findingsById(findings: Finding[]): Map<string, Finding> {
  return new Map(findings.flatMap((finding) => wordingsOf(finding).map(({ id }) => [id, finding] as const)));
}
