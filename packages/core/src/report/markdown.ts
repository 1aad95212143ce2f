import type { Finding } from "../protocol/types.js";
import type { ReviewRecord } from "../store/record.js";
import { plainLine } from "../system/plain.js";
import { matrixOf } from "./criteria.js";
import { asParagraph, blocksIn, codeBlock, codeSpan, joinSpans, plainCode, spansIn } from "./markdown-code.js";
import {
  bySeverity,
  citedPlaces,
  decisionLine,
  kindOf,
  otherWordings,
  placeOf,
  raisersOf,
  waiverLabel,
  wordingLabel,
  wordingTitle,
} from "./phrases.js";
import { reported, resultOf } from "./result-of.js";
import { WORDS, type Words } from "./words/words.js";

/** Someone else's text, which must not become a link, an image, HTML or a table's edge. */
function escaped(value: string): string {
  return value.replace(/[\\`*_[\]<>|&!#~$]|:(?=\/\/)/g, "\\$&");
}

const text = (value: string) => escaped(plainLine(value));

/** A line in which code spans stay code. Not for a table, where a bar ends the cell even in a span. */
function withCode(value: string): string {
  return joinSpans(spansIn(plainLine(value)).map((part) => (part.isCode ? codeSpan(part.text) : escaped(part.text))));
}

/** A labelled item of a list, with the value's fenced blocks beneath it. */
function itemOf(name: string, value: string, { labelled }: Words): string[] {
  const parts = blocksIn(value);
  const opening = parts[0]?.isCode ? "" : (parts.shift()?.text ?? "");
  const rest = parts.flatMap((part) => [
    "",
    ...(part.isCode ? codeBlock(plainCode(part.text)) : asParagraph(withCode(part.text))).split("\n"),
  ]);
  return [`- ${labelled(name, withCode(opening))}`, ...rest.map((line) => `  ${line}`)];
}

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", `## ${heading}`, "", ...lines] : [];
}

function table(heads: string[], rows: (string | number)[][]): string[] {
  return rows.length > 0 ? [heads, heads.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`) : [];
}

function findingLines(stored: Finding, { rounds }: ReviewRecord, words: Words): string[] {
  const finding = { ...reported(stored), votes: stored.votes, waiver: stored.waiver };
  const { label, labelled, list, term } = words;
  const item = (name: string, value?: string) => (value ? itemOf(name, value, words) : []);
  const literal = (name: string, value: string) => (value ? [`- ${labelled(name, text(value))}`] : []);
  const tags = list([term("severity", finding.severity), term("status", finding.status)]);
  return [
    `### ${labelled(words.noted(finding.id, tags), withCode(finding.title))}`,
    "",
    ...literal(label.where, placeOf(finding, words)),
    ...literal(label.quote, finding.quote),
    ...item(label.detail, finding.detail),
    ...item(label.see, citedPlaces(finding, words)),
    ...item(label.fix, finding.fix),
    ...item(label.raisedBy, raisersOf(finding, words)),
    ...(finding.merged ?? []).flatMap((other) => {
      const ifNew = (name: string, key: "detail" | "fix") =>
        other[key] === finding[key] ? [] : item(name, other[key]);
      const more = [
        ...ifNew(label.detail, "detail"),
        ...item(label.see, citedPlaces(other, words)),
        ...ifNew(label.fix, "fix"),
      ];
      if (more.length === 0 && !otherWordings(finding).includes(other)) return [];
      return [
        ...item(text(wordingLabel(other, finding, words)), wordingTitle(other, finding, words)),
        ...more.map((line) => `  ${line}`),
      ];
    }),
    ...item(words.sameAs, finding.same_as),
    ...item(waiverLabel(finding.waiver?.decision, words), finding.waiver?.reason),
    ...finding.votes.flatMap(({ at, role, stance, reason }) => {
      const round = rounds[at];
      const when = round
        ? [...(round.revision > 0 ? [words.revision(round.revision)] : []), words.round(round.number)]
        : [];
      const position = list([...when, term("role", role), term("stance", stance)]);
      return reason ? item(position, reason) : `- ${position}`;
    }),
    "",
  ];
}

/** The full report that is kept beside each record. */
export function renderMarkdown(record: ReviewRecord): string {
  const result = resultOf(record);
  const words = WORDS[record.language];
  const { label, labelled, term } = words;
  const { id, started_at, continues, error, addressed, files } = record;
  const item = (name: string, value: string) => `- ${labelled(name, text(value))}`;
  const seats = record.panel.map(({ role, model, endpoint }) => {
    const expert = result.experts.find((heard) => heard.role === role);
    const answered = expert ? text(expert.resolved_model ?? words.notReported) : "";
    return [term("role", role), text(model), answered, text(endpoint), expert?.verdict ?? "", expert?.confidence ?? ""];
  });
  const seatHeads = [words.seat, label.askedFor, label.answeredBy, words.endpoint, label.verdict, label.confidence];
  const rounds = result.rounds.map(({ round, approving, verdict_status }) => [
    labelled(String(round), words.roundTitle(round)),
    `${approving}/3`,
    term("trend", verdict_status),
  ]);
  // A next step is our own Markdown, except those that name a seat's blockers or the project's files.
  const hasOthersText = record.held_by || record.unread?.is_accepted === false;
  const nextStep = hasOthersText ? text(result.next_step) : result.next_step;
  const matrix = matrixOf(result.criteria, record.language);
  const rows = matrix?.rows.map(({ cells }) => cells.map(text)) ?? [];
  const lines = [
    `# ${record.verdict}: ${text(record.title)}`,
    "",
    words.reviewLine(id, text(kindOf(result, words)), continues, started_at.replace(/\.\d+/, "")),
    ...(error ? ["", labelled(words.stoppedBy(text(error.code)), text(error.message))] : []),
    "",
    `**${labelled(words.nextStep, "").trimEnd()}** ${nextStep}`,
    ...(matrix ? section(labelled(matrix.heading, matrix.count), table(matrix.columns, rows)) : []),
    ...section(
      label.warnings,
      result.warnings.map((warning) => `- ${labelled(words.warning, withCode(warning))}`),
    ),
    ...section(label.panel, table(seatHeads, seats)),
    ...section(label.rounds, table([label.round, label.approving, label.trend], rounds)),
    ...section(label.addressed, addressed ? itemOf(label.authorSays, addressed, words) : []),
    ...section(
      words.findings,
      bySeverity(record.findings).flatMap((finding) => findingLines(finding, record, words)),
    ),
    ...section(
      words.decisions,
      result.decisions.map((decision) => `- ${text(decisionLine(decision, words))}`),
    ),
    ...section(
      label.files,
      files.map(({ path, left_out }) =>
        item(left_out ? words.noted(label.leftOut, term("leftOut", left_out)) : label.read, path),
      ),
    ),
    ...section(
      label.lookedUp,
      Object.entries(record.opened ?? {}).flatMap(([role, all]) => all.map((what) => item(term("role", role), what))),
    ),
    ...section(label.usage, [
      words.list([words.spending(record.usage), words.seconds(Math.round(record.duration_ms / 1000))]),
    ]),
  ];
  return `${lines.join("\n").replace(/\n{3,}/g, "\n\n")}\n`;
}
