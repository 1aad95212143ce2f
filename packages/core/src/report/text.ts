import { RULES } from "../modes/rules.js";
import { isBlocker } from "../protocol/finding.js";
import type { ReportedFinding, ReviewResult } from "../result.js";
import { plainLine } from "../system/plain.js";
import { matrixLines, matrixOf } from "./criteria.js";
import {
  bySeverity,
  citedPlaces,
  decisionLine,
  kindOf,
  otherWordings,
  placeOf,
  raisersOf,
  wordingLabel,
  wordingTitle,
} from "./phrases.js";
import { WORDS, type Words } from "./words/words.js";

interface TextOptions {
  colour?: boolean;
  /** Short enough for an agent's context. The report has the rest. */
  brief?: boolean;
}

/** How many entries of a list, and how many characters of a model's text, are shown. */
const LIMITS = { brief: { entries: 10, text: 300 }, full: { entries: Number.POSITIVE_INFINITY, text: 1200 } };
type Limits = (typeof LIMITS)["full"];

const [RED, GREEN, YELLOW] = [31, 32, 33];

function listed<T>(heading: string, items: T[], most: number, words: Words, show: (item: T) => string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length > most ? [`  ${words.moreInReport(items.length - most)}`] : [];
  return ["", heading, ...items.slice(0, most).flatMap(show), ...more];
}

function opening(result: ReviewResult, brief: boolean | undefined, words: Words): string[] {
  const { verdict, input, id, continues, reused } = result;
  const isBlocked = verdict === "BLOCKED" || verdict === "PROCESS_BLOCK";
  const lines = [
    isBlocked ? "[DelphiReview:BLOCKED]" : input === "partial" ? "[DelphiReview:WARNING]" : "[DelphiReview]",
  ];
  if (input === "partial") lines.push("[INPUT: PARTIAL] confidence=low");
  if (id) lines.push(words.reviewLine(id, plainLine(kindOf(result, words), 200), continues));
  // An agent would take the way to start over for a way round a rejection.
  if (reused) lines.push(words.reused(!brief));
  return lines;
}

function roundLines({ rounds }: ReviewResult, words: Words): string[] {
  return rounds.flatMap(({ round, approving, verdict_status }) => [
    "",
    `[DelphiReview Round ${round}] ${words.roundTitle(round)}`,
    `consensus_ratio=${approving}/3`,
    `verdict_status: ${verdict_status}`,
  ]);
}

function seatLines({ experts }: ReviewResult, words: Words): string[] {
  return experts.map(({ expert_id, role, requested_model, resolved_model, verdict, confidence }) => {
    const model = plainLine(resolved_model ?? words.list([requested_model, words.unverified]), 100);
    const seat = words.noted(`${expert_id} ${words.term("role", role)}`, model);
    return `  ${words.labelled(seat, words.seatLine(verdict, confidence))}`;
  });
}

export function findingLine(finding: ReportedFinding, hasStatus: boolean, words: Words): string {
  const tags = [words.term("severity", finding.severity), ...(hasStatus ? [words.term("status", finding.status)] : [])];
  const place = plainLine(placeOf(finding, words), LIMITS.brief.text);
  return `${finding.id} [${words.list(tags)}] ${words.labelled(place, plainLine(finding.title, 200))}`;
}

/** Every line starts with words of our own, so that a model's text never opens one. */
function findingLines(result: ReviewResult, limits: Limits, words: Words): string[] {
  const { label, labelled, list, term } = words;
  const said = (text: string) => plainLine(text, limits.text);
  const under = (name: string, text: string) => (text ? [`     ${labelled(said(name), said(text))}`] : []);
  const head = (finding: ReportedFinding, hasStatus = false) => `  ${findingLine(finding, hasStatus, words)}`;
  // Gaps are grouped by place and not by a vote, so each wording may ask something of its own.
  const isGaps = RULES[result.mode].isOneRoundPerRun;
  const others = (finding: ReportedFinding) =>
    otherWordings(finding).flatMap((other) => [
      ...under(wordingLabel(other, finding, words), wordingTitle(other, finding, words)),
      ...(isGaps && isBlocker(other) ? under(label.why, other.detail).map((line) => `  ${line}`) : []),
    ]);
  const blocker = (finding: ReportedFinding) => {
    const positions = result.disagreements.find(({ id }) => id === finding.id)?.positions ?? [];
    const line = head(finding, finding.status === "upheld" || positions.length > 1);
    return [
      finding.same_as ? words.noted(line, words.sameAsNote(finding.same_as)) : line,
      ...under(label.why, finding.detail),
      ...under(label.see, citedPlaces(finding, words)),
      ...under(label.fix, finding.fix),
      ...(finding.merged || finding.raised_by.length > 1 ? under(label.raisedBy, raisersOf(finding, words)) : []),
      ...others(finding),
      ...positions.flatMap(({ role, stance, reason }) =>
        under(list([term("role", role), term("stance", stance)]), reason),
      ),
    ];
  };
  const having = (...statuses: string[]) =>
    bySeverity(result.findings.filter(({ status }) => statuses.includes(status)));
  const minor = having("noted").filter(({ anchored, converted, line }) => !anchored || converted || line !== null);
  const waived = result.waived.filter(({ id }) => !result.decisions.some(({ applied_to }) => applied_to.includes(id)));
  const decisions = result.decisions.toSorted((a, b) => b.applied_to.length - a.applied_to.length);
  const group = <T>(heading: string, items: T[], show: (item: T) => string[]) =>
    listed(heading, items, limits.entries, words, show);
  return [
    ...group(isGaps ? label.gaps : label.blockers, having("upheld", "disputed"), blocker),
    ...group(label.minor, minor, (finding) => [head(finding), ...others(finding)]),
    ...group(words.group.waived, waived, ({ id, title, reason }) => [
      `  ${id} ${words.withReason(said(title), said(reason))}`,
    ]),
    ...group(words.decisions, decisions, (decision) => [`  ${said(decisionLine(decision, words))}`]),
    ...group(words.group.closed, having("withdrawn", "resolved"), (finding) => [head(finding, true)]),
  ];
}

function criteriaLines({ criteria, language }: ReviewResult, most: number, words: Words): string[] {
  const matrix = matrixOf(criteria, language);
  if (!matrix) return [];
  return listed(
    words.labelled(matrix.heading, matrix.count),
    matrixLines(matrix, words.labelled),
    most,
    words,
    (lines) => lines,
  );
}

function openedLines({ opened }: ReviewResult, words: Words): string[] {
  const seats = Object.entries(opened ?? {}).filter(([, all]) => all.length > 0);
  return listed(words.label.lookedUp, seats, seats.length, words, ([role, all]) => [
    `  ${words.labelled(words.term("role", role), plainLine(all.join("; "), 400))}`,
  ]);
}

export function leftOutLines({ files }: Pick<ReviewResult, "files">, most: number, words: Words): string[] {
  const leftOut = files.filter(({ status }) => status === "left_out");
  return listed(words.label.leftOut, leftOut, most, words, ({ path, reason = "" }) => [
    `  ${words.labelled(words.term("leftOut", reason), plainLine(path))}`,
  ]);
}

function closing({ id, warnings, evidence, report, usage, next_step }: ReviewResult, words: Words): string[] {
  const line = (name: string, value: string | null) => (value ? [words.labelled(name, value)] : []);
  const lines = [
    ...warnings.flatMap((warning) => line(words.warning, plainLine(warning))),
    ...line(words.label.evidence, evidence.join(", ")),
    ...line(words.label.report, report),
    ...line(words.label.usage, id && words.spending(usage)),
    ...line(words.nextStep, next_step),
  ];
  return lines.length > 0 ? ["", ...lines] : [];
}

/** The text output. The markers and the `Verdict:` line, which agents and hooks look for, are never translated. */
export function renderText(result: ReviewResult, { colour, brief }: TextOptions = {}): string {
  const { verdict, error, id } = result;
  const words = WORDS[result.language];
  const limits = LIMITS[brief ? "brief" : "full"];
  const hue =
    verdict === "APPROVED" ? GREEN : verdict === "PASS_WITH_CAVEATS" || verdict === "NO_CONSENSUS" ? YELLOW : RED;
  const faults = error?.message.split("\n").filter((line) => line.trim()) ?? [];
  return [
    ...opening(result, brief, words),
    ...criteriaLines(result, limits.entries, words),
    ...roundLines(result, words),
    ...(id ? [""] : []),
    `Verdict: ${colour ? `\x1b[1;${hue}m${verdict}\x1b[0m` : verdict}${result.escalation_needed ? " (escalation_needed)" : ""}`,
    ...faults.map((line, at) => `${at === 0 ? `${plainLine(error?.code ?? "")}:` : "  -"} ${plainLine(line)}`),
    ...(error ? [] : seatLines(result, words)),
    ...findingLines(result, limits, words),
    ...(brief ? [] : openedLines(result, words)),
    ...leftOutLines(result, limits.entries, words),
    ...closing(result, words),
  ].join("\n");
}
