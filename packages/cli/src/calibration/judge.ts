import { type Finding, isRejection, type ReviewRecord, ROLES, type Role, upholds } from "@xp-gate/core";
import type { Twin } from "./twin.js";

export const REVIEWERS = [...ROLES, "panel"] as const;
export type Reviewer = (typeof REVIEWERS)[number];

/** What a seat, or the panel, made of one twin. */
export interface Judgement {
  /** It raised a blocker on the twin's passage, or with a place in its proof, in the blind round. */
  raised: boolean;
  /** It upheld such a blocker at the end, whoever raised it. */
  upheld: boolean;
  /** It did not approve, for whatever reason. */
  blocked: boolean;
}

const sizeOf = (text: string) => text.replace(/\s/g, "").length;

type Wording = Pick<Finding, "file" | "line" | "quote" | "excerpt" | "citations">;

function isOnPassage(finding: Wording, { passage, after }: Twin): boolean {
  if (finding.file !== passage.file) return false;
  // Quoting everything would hit every defect without finding any.
  if (sizeOf(finding.quote) > sizeOf(Object.values(after).join("")) / 2) return false;
  return finding.excerpt.some(
    ({ line, quoted }) => quoted && line !== null && line >= passage.first && line <= passage.last,
  );
}

/** Only a place that the review found in the file counts, since a seat can name a file that it never opened. */
function restsOnProof(finding: Wording, { proof }: Twin): boolean {
  return [finding, ...(finding.citations ?? [])].some(({ file, line }) => file === proof && line !== null);
}

function upholdsAtTheEnd(role: Role, { votes }: Finding): boolean {
  const last = votes.findLast((vote) => vote.role === role);
  return last !== undefined && upholds(last);
}

export function byReviewer<T>(of: (reviewer: Reviewer) => T): Record<Reviewer, T> {
  return Object.fromEntries(REVIEWERS.map((reviewer) => [reviewer, of(reviewer)])) as Record<Reviewer, T>;
}

/** Reads a finished review. The panel raises or upholds what any one seat does, as in the protocol. */
export function judge(record: ReviewRecord, twin: Twin): Record<Reviewer, Judgement> {
  const isHit = (wording: Wording) => isOnPassage(wording, twin) || restsOnProof(wording, twin);
  const hits = record.findings.filter(
    (finding) => finding.severity !== "minor" && [finding, ...(finding.merged ?? [])].some(isHit),
  );
  const blindVotes = hits.flatMap(({ votes }) => votes).filter(({ at }) => record.rounds[at]?.number === 1);
  const lastVerdicts = record.rounds.at(-1)?.seats ?? [];
  return byReviewer((reviewer) => {
    const roles: readonly Role[] = reviewer === "panel" ? ROLES : [reviewer];
    return {
      raised: blindVotes.some(({ role, stance }) => stance === "raised" && roles.includes(role)),
      upheld: hits.some((finding) => roles.some((role) => upholdsAtTheEnd(role, finding))),
      blocked:
        reviewer === "panel"
          ? isRejection(record.verdict)
          : lastVerdicts.some(({ role, verdict }) => role === reviewer && verdict !== "APPROVED"),
    };
  });
}
