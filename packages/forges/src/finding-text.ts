import { type Finding, isOpen, isSameTitle, isWaivable, lastVotes, lineInFile, type ReviewRecord } from "@xp-gate/core";
import { code, inert, inertParagraphs } from "./inert.js";
import { type Thread, threadMarker, traitsOf } from "./markers.js";
import { CONVERSING_MODE } from "./messages.js";
import { mayBuyBallot } from "./replies.js";
import { type Words, wordsOf } from "./words.js";

/** In characters. With these, a comment stays under GitHub's 65,536 however much escaping it needs. */
export const LIMITS = { title: 300, detail: 3000, fix: 2000, reason: 600, quote: 300, path: 300 };

export function folded(heading: string, paragraphs: string[]): string[] {
  return [`<details><summary>${heading}</summary>`, ...paragraphs, "</details>"];
}

export function placeOf(place: Pick<Finding, "file" | "line" | "file_line">): string {
  const [file, line] = [place.file, lineInFile(place)];
  return code(file && line !== null ? `${file}:${line}` : file, LIMITS.path);
}

export function standingOf({ status, waiver }: Finding, words: Words): string {
  return waiver?.decision ? words.decision[waiver.decision] : words.status[status];
}

/** What goes wrong, what to do about it, and where the seats stand. */
export function paragraphsOf(finding: Finding, words: Words): string[] {
  const { detail, fix, citations = [], merged = [], status } = finding;
  const positions = lastVotes(finding).map(({ role, stance, reason }) => {
    const position = `${words.role[role]}${words.colon}${words.stance[stance]}`;
    return status === "disputed" ? `- ${position}${reason && ` · ${inert(reason, LIMITS.reason)}`}` : position;
  });
  const cited = citations.filter(({ line }) => line !== null).slice(0, 10);
  return [
    ...inertParagraphs(detail, LIMITS.detail),
    cited.map(placeOf).join(" · "),
    ...merged
      .filter((other, at) => ![finding, ...merged.slice(0, at)].some((earlier) => isSameTitle(other, earlier)))
      .slice(0, 2)
      .map(({ role, title }) => words.labelled(words.alsoAs(words.role[role]), inert(title, LIMITS.title))),
    ...(fix ? inertParagraphs(fix, LIMITS.fix, `**${words.fix}**${words.colon}`) : []),
    status === "disputed" || positions.length === 0 ? positions.join("\n") : `<sub>${positions.join(" · ")}</sub>`,
  ].filter(Boolean);
}

/** Who waived a finding, and why. */
export function waiverOf({ waiver }: Finding, words: Words): string {
  const reason = inert(waiver?.reason ?? "", LIMITS.reason);
  return waiver?.by ? words.labelled(code(waiver.by, 100), reason) : reason;
}

/** The line that says how to answer or waive an open blocker. */
export function howToRespond(finding: Finding, record: ReviewRecord, words: Words): string {
  if (record.mode !== CONVERSING_MODE) return "";
  const answer = mayBuyBallot(finding, record) ? words.howTo.reply : words.howTo.fix;
  return `<sub>${answer}${isWaivable(finding) ? words.howTo.waive(finding.id) : words.howTo.noWaiver}</sub>`;
}

/** What follows it in a comment holds only while the finding is open. */
const WHILE_OPEN = "<!-- xp-gate while open -->";

/** The lines that a thread stands on, as their digest, and the block that replaces them. */
export interface Suggested {
  lines?: string;
  block?: string;
}

/** The inline comment of a finding. Once it blocks no more, all but its id and title is folded away. */
export function threadBody(finding: Finding, record: ReviewRecord, { lines, block }: Suggested = {}): string {
  const words = wordsOf(record);
  const marker = threadMarker(record.mode, traitsOf(finding), !isOpen(finding), lines);
  const heading = `**${finding.id} · ${words.severity[finding.severity]}**${words.colon}${inert(finding.title, LIMITS.title)}`;
  const text = paragraphsOf(finding, words);
  const parts = isOpen(finding)
    ? [heading, ...text, WHILE_OPEN, block, howToRespond(finding, record, words)]
    : [
        `✅ **${standingOf(finding, words)}** · ${heading}`,
        waiverOf(finding, words),
        ...folded(words.whatWasRaised, text),
      ];
  return [marker, ...parts].filter(Boolean).join("\n\n");
}

/** The comment of an open thread that no finding of this review stands for. */
export function retiredBody(thread: Thread, record: ReviewRecord, mergedInto?: Finding): string {
  const words = wordsOf(record);
  const standing = mergedInto ? words.mergedInto(mergedInto.id) : words.notRaised;
  const [, heading, ...rest] = thread.comment.body.split(/\r?\n\r?\n/);
  const text = rest.includes(WHILE_OPEN) ? rest.slice(0, rest.lastIndexOf(WHILE_OPEN)) : rest;
  const marker = threadMarker(record.mode, thread, true, thread.lines);
  return [marker, `**${standing}** · ${heading}`, ...folded(words.whatWasRaised, text)].join("\n\n");
}
