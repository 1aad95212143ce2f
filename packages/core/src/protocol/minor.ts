import type { Chunk } from "../subject/chunks.js";
import { clipToTokens, estimateTokens } from "../system/tokens.js";
import { ballotLine, placeOf } from "./ballot.js";
import { upholds } from "./finding.js";
import type { Question } from "./ledger.js";
import type { Finding } from "./types.js";

/** Minor findings get no vote. A ballot lists them, so that seats can say which are the same and which still hold. */

export function minorLine(finding: Finding): string {
  const [title, detail] = [clipToTokens(finding.title, 40), clipToTokens(finding.detail, 50)];
  return JSON.stringify({ minor: finding.id, title, detail: detail || undefined, at: placeOf(finding) || undefined });
}

function concerns(finding: Finding, part: Chunk[]): boolean {
  const isQuoteGone = finding.anchored && finding.line === null;
  return !isQuoteGone && part.some(({ id, file }) => finding.chunks.includes(id) || file === finding.file);
}

/** Those on the question's part, as far as its blockers leave `room`. */
export function minorFindingsFor({ part, blockers }: Question, ledger: Finding[], room: number): Finding[] {
  let left = blockers.reduce((rest, blocker) => rest - estimateTokens(ballotLine([blocker], "")), room);
  return ledger.filter((finding) => {
    if (finding.status !== "noted" || !concerns(finding, part)) return false;
    left -= estimateTokens(minorLine(finding));
    return left >= 0;
  });
}

/** The ledger without the minor findings that no seat has raised or confirmed since the round with the index `since`. */
export function withoutUncheckedMinors(ledger: Finding[], since: number): Finding[] {
  const isUnchecked = ({ status, votes }: Finding) =>
    status === "noted" && !votes.some((vote) => vote.at >= since && upholds(vote));
  const kept = ledger.filter((finding) => !isUnchecked(finding));
  // A later finding may get a dropped one's id.
  const dropped = new Set(ledger.filter(isUnchecked).map(({ id }) => id));
  const unlinked = <T extends { same_as?: string }>(linked: T): T => {
    const { same_as = "", ...rest } = linked;
    return dropped.has(same_as) ? (rest as T) : linked;
  };
  return kept.map((finding) => ({ ...unlinked(finding), votes: finding.votes.map(unlinked) }));
}
