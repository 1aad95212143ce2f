import type { ReviewRecord } from "../../store/record.js";
import { amount, grouped } from "../../system/numbers.js";
import type { Words } from "../words/words.js";
import { seatName } from "./labels.js";
import { type Content, html, type Markup } from "./markup.js";

/** Which models had the seats, what the review took, and what identifies it. */
export function account(record: ReviewRecord, words: Words): Markup {
  const { usage } = record;
  const code = (value: string | null) => value && html`<code>${value}</code>`;
  return html`<div class="columns">${record.panel.map((seat) => seatCard(seat, record, words))}</div>
    ${facts("figures card", [
      [words.calls, grouped(usage.calls)],
      [words.inputTokens, grouped(usage.input_tokens)],
      [words.cachedTokens, grouped(usage.cached_tokens)],
      [words.outputTokens, grouped(usage.output_tokens)],
      [words.cost, usage.cost === undefined ? words.noCost : amount(usage.cost)],
      [words.time, timeTaken(record.duration_ms, words)],
    ])}
    ${facts("facts", [
      [words.review, code(record.id)],
      [words.continues, code(record.continues)],
      [words.branch, code(record.branch)],
      [words.headRef, code(record.head_ref ?? null)],
      [words.withWork, record.work && words.work[record.work]],
      [words.head, code(record.head)],
      [words.base, code(record.base)],
      [words.contextLevel, words.level[record.level]],
    ])}`;
}

function seatCard(seat: ReviewRecord["panel"][number], record: ReviewRecord, words: Words): Markup {
  const spent = record.usage_by_seat[seat.role];
  const answer = record.rounds.at(-1)?.seats.find(({ role }) => role === seat.role);
  const opened = record.opened?.[seat.role] ?? [];
  const unknown = html`<em>${answer ? words.unknownModel : words.noAnswer}</em>`;
  return html`<div class="model card">
    <h3>${seatName(seat.role, words)} <span class="aside">${words.channel[seat.channel]}</span></h3>
    ${facts("facts", [
      [words.requested, html`<code>${seat.model}</code>`],
      [words.resolved, answer?.resolved_model ? html`<code>${answer.resolved_model}</code>` : unknown],
      [words.endpoint, html`<code>${seat.endpoint}</code>`],
      [words.tokens, words.inAndOut(grouped(spent.input_tokens), grouped(spent.output_tokens))],
    ])}
    ${opened.length > 0 && html`<details class="files"><summary>${words.opened(opened.length)}</summary><ul>${opened.map((what) => html`<li><code>${what}</code></li>`)}</ul></details>`}
  </div>`;
}

function facts(classes: string, pairs: [string, Content][]): Markup {
  const known = pairs.filter(([, value]) => value);
  return html`<dl class="${classes}">${known.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function timeTaken(milliseconds: number, words: Words): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return words.seconds(Math.round(milliseconds / 100) / 10);
  return words.minutes(Math.floor(seconds / 60), seconds % 60);
}
