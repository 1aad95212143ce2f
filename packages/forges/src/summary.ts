import { bySeverity, type Finding, isOpen, type ReviewRecord, RULES, resultOf, type Verdict } from "@xp-gate/core";
import { criteriaParagraphs } from "./criteria.js";
import { folded, LIMITS, paragraphsOf, placeOf, standingOf, waiverOf } from "./finding-text.js";
import { code, destination, inert } from "./inert.js";
import { CONVERSING_MODE } from "./messages.js";
import { type Words, wordsOf } from "./words.js";

/** What the summary needs to know of the request. */
interface Setting {
  /** The address of each finding's inline comment. It is empty for one that a dry run would post. */
  links?: Map<Finding, string>;
}

/** GitHub takes 65,536 characters, the least of the forges. The hidden list of findings needs up to 15,000. */
const ROOM = 47_000;

function signOf(verdict: Verdict, hasCaution: boolean): string {
  if (verdict === "APPROVED" && !hasCaution) return "✅";
  return verdict === "REQUEST_CHANGES" || verdict === "GAPS_FOUND" ? "❌" : "⚠️";
}

function headline(finding: Finding, words: Words, url?: string): string {
  const id = url ? `[${finding.id}](${destination(url)})` : finding.id;
  const standing = finding.status === "upheld" || finding.status === "noted" ? [] : [standingOf(finding, words)];
  const label = [id, words.severity[finding.severity], ...standing].join(" · ");
  const facts = [inert(finding.title, LIMITS.title), placeOf(finding), waiverOf(finding, words)].filter(Boolean);
  return `- **${label}**${words.colon}${facts.join(" · ")}`;
}

/** A finding with no inline comment is given in full, since the summary is all that its reader has. */
function entryOf(finding: Finding, words: Words, { links }: Setting, isBrief: boolean): string {
  const line = headline(finding, words, links?.get(finding));
  const stands = isOpen(finding) || finding.status === "noted";
  if (isBrief || !stands || links?.has(finding)) return line;
  const quote = code(finding.quote, LIMITS.quote);
  const paragraphs = [...(quote ? [`> ${quote}`] : []), ...paragraphsOf(finding, words)];
  return [line, ...paragraphs.map((paragraph) => paragraph.replace(/^/gm, "  "))].join("\n\n");
}

function groupOf(finding: Finding): keyof Words["group"] {
  if (isOpen(finding)) return "open";
  return finding.status === "waived" ? "waived" : finding.status === "noted" ? "minor" : "closed";
}

/** Open blockers get the room first. When it runs short, findings are given by title, and then only counted. */
function findingsOf({ findings }: ReviewRecord, words: Words, setting: Setting, taken: number): string[] {
  let [room, unlisted] = [ROOM - taken, 0];
  const sections = (["open", "waived", "minor", "closed"] as const).flatMap((group) => {
    const members = bySeverity(findings.filter((finding) => groupOf(finding) === group));
    const briefs = members.map((finding) => entryOf(finding, words, setting, true));
    let titlesToCome = briefs.join("\n\n").length;
    const entries = members.flatMap((finding, at) => {
      const [whole, brief = ""] = [entryOf(finding, words, setting, false), briefs[at]];
      titlesToCome -= brief.length + 2;
      const entry = whole.length + titlesToCome < room ? whole : brief;
      if (entry.length < room) {
        room -= entry.length + 2;
        return entry;
      }
      unlisted++;
      return [];
    });
    if (entries.length === 0) return [];
    const heading = `${words.group[group]} (${members.length})`;
    return group === "open" || group === "waived" ? [`### ${heading}`, ...entries] : folded(heading, entries);
  });
  return unlisted > 0 ? [...sections, words.more(unlisted)] : sections;
}

/**
 * A review as one comment. Warnings and error messages stay out of it: they can name an endpoint, or the commit in
 * which a secret is to be found.
 */
export function renderSummary(record: ReviewRecord, setting: Setting = {}): string {
  const words = wordsOf(record);
  const { verdict, mode, base, head, files } = record;
  const { experts } = resultOf(record);
  const isDecided = verdict !== "PROCESS_BLOCK";
  const approving = experts.filter((expert) => expert.verdict === "APPROVED").length;
  const cautions = [
    !isDecided && `${words.unfinished}${record.error ? ` (${code(record.error.code, 40)})` : ""}`,
    record.input === "partial" && words.partial,
    record.held_by && words.held,
    record.unread?.is_accepted === false && words.unreadFiles,
  ];
  const seats = record.panel.map(({ role, model }) => {
    const answered = experts.find((expert) => expert.role === role)?.resolved_model;
    return `${words.role[role]} ${code(answered ?? model, 80)}`;
  });
  const range = [base, head].flatMap((commit) => commit?.slice(0, 10) ?? []).join("..");
  const blocker = record.findings.find(isOpen);
  const leftOut = files.filter(({ left_out }) => left_out).length;
  const matrix = criteriaParagraphs(record, words);
  const facts = [
    RULES[mode].isDiff ? code(range, 30) : code(record.title, LIMITS.title),
    isDecided && words.tally(approving, record.findings.filter(isOpen).length),
    leftOut > 0 && words.filesLeftOut(leftOut),
  ];
  return [
    `## ${signOf(verdict, cautions.some(Boolean))} ${words.mode[mode]}${words.colon}${words.verdict[verdict]}`,
    facts.filter(Boolean).join(" · "),
    ...cautions.flatMap((caution) => (caution ? `> ${caution}` : [])),
    ...matrix,
    ...findingsOf(record, words, setting, matrix.join("\n\n").length),
    ...(setting.links && mode === CONVERSING_MODE && blocker
      ? [`<sub>${words.howTo.answer(blocker.id)}${words.howTo.waive(blocker.id)}</sub>`]
      : []),
    `<sub>${["xp-gate", `${words.review} ${code(record.id, 40)}`, ...seats].join(" · ")}</sub>`,
  ].join("\n\n");
}
