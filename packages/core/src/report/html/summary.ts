import type { Finding, Round } from "../../protocol/types.js";
import { approving } from "../../protocol/verdict.js";
import type { ReviewRecord } from "../../store/record.js";
import { nextStepOf } from "../next-step.js";
import { resultOf } from "../result-of.js";
import type { Words } from "../words/words.js";
import { icon } from "./icons.js";
import { fileAndLine, seatName, seatVerdictLabel, severityLabel, VERDICT_LOOKS } from "./labels.js";
import { html, type Markup } from "./markup.js";
import { findingsIn } from "./order.js";
import { prose, withCode } from "./prose.js";

/** The first screen names this many of the open blockers, the gravest first. */
const NAMED = 3;

/** The top of the page: the verdict, what to do now, and whatever qualifies them. */
export function summary(record: ReviewRecord, words: Words): Markup {
  const [tone, shape] = VERDICT_LOOKS[record.verdict];
  // The last round of an unfinished review is not the panel's last word, and may be about an earlier text.
  const last = record.verdict === "PROCESS_BLOCK" ? undefined : record.rounds.at(-1);
  const open = last ? findingsIn("open", record.findings) : [];
  return html`<div class="summary card ${tone}">
      <div class="verdict">
        <h1>${icon(shape)}${words.verdict[record.verdict]}</h1>
        <p class="title">${withCode(record.title)}</p>
        <p class="aside"><code>${record.verdict}</code>
          ${last && `· ${words.tally(approving(last), open.length)}`}</p>
        <h2>${words.nextStep}</h2>
        <p class="next-step">${withCode(nextStepOf(record))}</p>
        ${open.length > 0 && inTheWay(open, words)}
      </div>
      ${last && html`<ul class="seats">${last.seats.map((seat) => lastWord(seat, record, words))}</ul>`}
    </div>
    ${record.error && notice("bad", record.error.code, record.error.message)}
    ${record.input === "partial" && notice("warn", words.warning, words.partial)}
    ${resultOf(record).warnings.map((warning) => notice("warn", words.warning, warning))}
    ${record.addressed && notice("calm", words.addressed, record.addressed)}`;
}

function inTheWay(open: Finding[], words: Words): Markup {
  const items = open.slice(0, NAMED).map(
    (finding) => html`<li>${severityLabel(finding.severity, words)}
      <p><a href="#finding-${finding.id}"><b>${finding.id}</b> ${withCode(finding.title)}</a>
      ${finding.line !== null && html`<code class="aside">${fileAndLine(finding)}</code>`}</p></li>`,
  );
  const more = open.length > NAMED && html`<li><a href="#findings">${words.moreFindings(open.length - NAMED)}</a></li>`;
  return html`<ul class="in-the-way" aria-label="${words.openBlockers}">${items}${more}</ul>`;
}

function lastWord({ role, verdict, confidence }: Round["seats"][number], record: ReviewRecord, words: Words): Markup {
  return html`<li>
    <b>${seatName(role, words)}</b>${seatVerdictLabel(verdict, words)}
    <span class="aside">${record.panel.find((seat) => seat.role === role)?.model}</span>
    <span class="aside">${words.confidence(confidence)}</span>
  </li>`;
}

function notice(tone: string, heading: string, text: string): Markup {
  return html`<div class="notice ${tone}"><b>${heading}</b>${prose(text)}</div>`;
}
