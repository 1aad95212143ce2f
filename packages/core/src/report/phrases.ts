import type { AppliedDecision, ReportedFinding, ReportedWording, ReviewResult } from "../result.js";
import { SEVERITIES } from "../terms.js";
import type { Words } from "./words/words.js";

// What the text output, `report.md` and SARIF say alike. None of it is escaped yet: each does that in its own way.

type Merged = NonNullable<ReportedFinding["merged"]>[number];

export function kindOf({ mode, level, work, head_ref }: ReviewResult, { list, term }: Words): string {
  return list([
    term("mode", mode),
    term("level", level),
    ...(work ? [term("work", work)] : []),
    ...(head_ref ? [head_ref] : []),
  ]);
}

export function placeOf(wording: ReportedWording, { place }: Words): string {
  const { file, line, anchored, also_at } = wording;
  const others = also_at ? place.alsoAt(also_at.join(", ")) : "";
  if (line !== null) return `${file ? `${file}:${line}` : place.line(line)}${others}`;
  if (wording.converted) return file;
  return [file, anchored ? place.quoteGone : place.unanchored].filter(Boolean).join(" ");
}

export function citedPlaces({ citations = [] }: ReportedWording, words: Words): string {
  return words.list(
    citations.map(({ file, line, converted }) =>
      line !== null ? `${file}:${line}` : converted ? file : words.place.notIn(file),
    ),
  );
}

export function standsElsewhere(other: ReportedWording, finding: ReportedWording): boolean {
  return other.line !== null && (other.file !== finding.file || other.line !== finding.line);
}

/** The seats that raised a finding, with the ids that it took over. */
export function raisersOf({ raised_by, merged = [] }: ReportedFinding, words: Words): string {
  const roles = words.list(raised_by.map((role) => words.term("role", role)));
  return merged.length > 0 ? words.noted(roles, words.includes(words.list(merged.map(({ id }) => id)))) : roles;
}

export function isSameTitle(one: { title: string }, other: { title: string }): boolean {
  const bare = (title: string) => title.toLowerCase().replace(/[\s.。]/g, "");
  return bare(one.title) === bare(other.title);
}

/** A merged wording's title, unless it would only repeat the finding's. */
export function wordingTitle(other: Merged, finding: ReportedFinding, words: Words): string {
  return isSameTitle(other, finding) ? words.sameFault : other.title;
}

/** The merged wordings that tell a reader more than the ones before them: by their title, or by their place. */
export function otherWordings(finding: ReportedFinding): Merged[] {
  const { merged = [] } = finding;
  const repeats = (other: Merged, earlier: ReportedWording) =>
    isSameTitle(other, earlier) && !standsElsewhere(other, earlier);
  return merged.filter((other, at) => ![finding, ...merged.slice(0, at)].some((earlier) => repeats(other, earlier)));
}

/** Whose wording it is, and where it stands if that is not where the finding does. */
export function wordingLabel(other: Merged, finding: ReportedFinding, words: Words): string {
  const place = standsElsewhere(other, finding) ? [placeOf(other, words)] : [];
  return words.alsoAs(words.list([words.term("role", other.role), ...place]));
}

export function waiverLabel(decision: AppliedDecision["kind"] | undefined, words: Words): string {
  return decision ? words.noted(words.settledByTeam, words.term("decision", decision)) : words.status.waived;
}

export function decisionLine({ kind, file, title, reason, applied_to }: AppliedDecision, words: Words): string {
  const effect = applied_to.length > 0 ? words.settles(words.list(applied_to)) : words.notRaisedAgain;
  return `[${words.list([words.term("decision", kind), effect])}] ${words.withReason(words.labelled(file, title), reason)}`;
}

export function bySeverity<T extends ReportedWording>(findings: T[]): T[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
