import { type Finding, isOpen, isSameTitle, lastVotes, lineInFile, type ReviewRecord } from "@xp-gate/core";
import { code, inert } from "./inert.js";
import { type Thread, threadMarker, traitsOf } from "./markers.js";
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
    inert(detail, LIMITS.detail),
    cited.map(placeOf).join(" · "),
    ...merged
      .filter((other, at) => ![finding, ...merged.slice(0, at)].some((earlier) => isSameTitle(other, earlier)))
      .slice(0, 2)
      .map(({ role, title }) => words.labelled(words.alsoAs(words.role[role]), inert(title, LIMITS.title))),
    fix && `**${words.fix}**${words.colon}${inert(fix, LIMITS.fix)}`,
    status === "disputed" ? positions.join("\n") : `<sub>${positions.join(" · ")}</sub>`,
  ].filter(Boolean);
}

/** The inline comment of a finding. Once it blocks no more, its text is folded away. */
export function threadBody(finding: Finding, record: ReviewRecord): string {
  const words = wordsOf(record);
  const marker = threadMarker(record.mode, traitsOf(finding), !isOpen(finding));
  const label = `${finding.id} · ${words.severity[finding.severity]}`;
  const text = [`**${label}**${words.colon}${inert(finding.title, LIMITS.title)}`, ...paragraphsOf(finding, words)];
  if (isOpen(finding)) return [marker, ...text].join("\n\n");
  const reason = finding.waiver ? `${words.colon}${inert(finding.waiver.reason, LIMITS.reason)}` : "";
  const past = folded(words.whatWasRaised, text);
  return [marker, `✅ **${standingOf(finding, words)}**${reason}`, ...past].join("\n\n");
}

/** The comment of a thread that no finding of this review stands for. */
export function retiredBody(thread: Thread, record: ReviewRecord, mergedInto?: Finding): string {
  const words = wordsOf(record);
  const standing = mergedInto ? words.mergedInto(mergedInto.id) : words.notRaised;
  const past = folded(words.whatWasRaised, [thread.comment.body.replace(/^.*/, "").trim()]);
  return [threadMarker(record.mode, thread, true), `**${standing}**`, ...past].join("\n\n");
}
