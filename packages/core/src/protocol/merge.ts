import { fold } from "../subject/fold.js";
import { ROLES, type Role } from "../terms.js";
import { findingsById, isBlocker, rank, upholds } from "./finding.js";
import type { Finding, Vote, Wording } from "./types.js";

/** Two findings become one when they have the same title on the same text, or when the seats call them the same. */

type TitleAndQuote = Pick<Wording, "title" | "quote">;
type LocatedWords = TitleAndQuote & Pick<Wording, "file" | "line">;

/** The same title, and quotes of which one holds the other. */
export function saysTheSame(a: TitleAndQuote, b: TitleAndQuote): boolean {
  const title = (text: string) => fold(text).replace(/[.。!！]$/, "");
  const [one, other] = [fold(a.quote), fold(b.quote)];
  const isSameText = one === other || (one !== "" && other !== "" && (one.includes(other) || other.includes(one)));
  return isSameText && title(a.title) === title(b.title);
}

export function isWordForWord(a: LocatedWords, b: LocatedWords): boolean {
  return a.file === b.file && a.line === b.line && saysTheSame(a, b);
}

/** One vote for each seat and round. A seat that upholds any of a finding upholds it. */
export function cast(finding: Finding, vote: Vote): void {
  const at = finding.votes.findIndex(({ at, role }) => at === vote.at && role === vote.role);
  const earlier = finding.votes[at];
  if (!earlier) finding.votes.push(vote);
  else if (upholds(vote) && !upholds(earlier)) finding.votes[at] = { ...earlier, ...vote };
}

/** Makes `other` a part of `finding`. Given a severity alone, it takes no more than that. */
export function absorb(finding: Finding, other: Finding | Pick<Finding, "severity">): void {
  // A seat that called it minor does not uphold the blocker that another makes of it.
  const holdsIt = (one: Pick<Finding, "severity">) => isBlocker(one) || !(isBlocker(finding) || isBlocker(other));
  const [keepsOwn, takesOthers] = [holdsIt(finding), holdsIt(other)];
  if (rank(other) > rank(finding)) finding.severity = other.severity;
  if (!keepsOwn) finding.votes = [];
  if (!("id" in other)) return;
  const { raised_by, merged = [], status, votes, same_as, text_unchanged, waiver, ...wording } = other;
  if (text_unchanged) finding.text_unchanged = true;
  finding.merged = [...(finding.merged ?? []), { ...wording, role: votes[0]?.role ?? ROLES[0] }, ...merged];
  finding.raised_by = ROLES.filter((role) => finding.raised_by.includes(role) || raised_by.includes(role));
  for (const vote of takesOthers ? votes : []) cast(finding, vote);
  finding.votes.sort((a, b) => a.at - b.at);
}

/** For each finding, the first of all those that a seat has called the same, directly or through others. */
function groupsOf(role: Role, findings: Finding[], byId: Map<string, Finding>): (finding: Finding) => Finding {
  const parents = new Map<Finding, Finding>();
  const rootOf = (finding: Finding): Finding => {
    const parent = parents.get(finding);
    return parent ? rootOf(parent) : finding;
  };
  for (const finding of findings) {
    for (const vote of finding.votes) {
      const other = vote.role === role ? byId.get(vote.same_as ?? "") : undefined;
      if (other && rootOf(other) !== rootOf(finding)) parents.set(rootOf(finding), rootOf(other));
    }
  }
  return rootOf;
}

/**
 * Merges each of these findings into the first that two seats call the same, and gives those that were absorbed. A minor
 * one joins a blocker only once that is upheld, or it would be lost with the blocker's withdrawal.
 */
export function mergeCalledSame(candidates: Finding[], isUpheld: (blocker: Finding) => boolean): Set<Finding> {
  const findings = [...candidates.filter(isBlocker), ...candidates.filter((finding) => !isBlocker(finding))];
  const mayJoin = (home: Finding, finding: Finding) => isBlocker(home) === isBlocker(finding) || isUpheld(home);
  const byId = findingsById(findings);
  const views = ROLES.map((role) => groupsOf(role, findings, byId));
  const isSame = (a: Finding, b: Finding) => views.filter((groupOf) => groupOf(a) === groupOf(b)).length >= 2;
  const homes = new Map<Finding, Finding>();
  for (const [at, finding] of findings.entries()) {
    const twin = findings.slice(0, at).find((earlier) => isSame(earlier, finding) && mayJoin(earlier, finding));
    if (twin) homes.set(finding, homes.get(twin) ?? twin);
  }
  for (const [finding, home] of homes) absorb(home, finding);
  for (const finding of findings) {
    const named = finding.votes.flatMap(({ same_as = "" }) => byId.get(same_as) ?? []);
    const other = named
      .map((one) => homes.get(one) ?? one)
      .find((one) => one !== finding && isBlocker(one) === isBlocker(finding));
    if (other && other.same_as !== finding.id) finding.same_as = other.id;
    else delete finding.same_as;
  }
  return new Set(homes.keys());
}
