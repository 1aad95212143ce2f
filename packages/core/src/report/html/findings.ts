import { RULES } from "../../modes/rules.js";
import type { Citation, Finding, Vote, Wording } from "../../protocol/types.js";
import type { ReviewRecord } from "../../store/record.js";
import { ROLES } from "../../terms.js";
import { standsElsewhere } from "../phrases.js";
import type { Words } from "../words/words.js";
import { fileAndLine, roundName, seatName, severityLabel, stanceLabel, statusLabel, timeLabel } from "./labels.js";
import { type Content, html, type Markup } from "./markup.js";
import { findingsIn, GROUPS } from "./order.js";
import { prose, withCode } from "./prose.js";

const DIFF_MARKS: Record<string, string> = { "+": "added", "-": "removed" };

/** Every finding beside the text that it quotes. The closed ones start folded. */
export function findings(record: ReviewRecord, words: Words): Markup {
  if (record.findings.length === 0) return html`<p class="aside">${words.noFindings}</p>`;
  const groups = GROUPS.map((group) => {
    const members = findingsIn(group, record.findings);
    if (members.length === 0) return null;
    return html`<h3>${words.group[group]} <span class="aside">${members.length}</span></h3>
      ${members.map((finding) => card(finding, group !== "closed", record, words))}`;
  });
  return html`${groups}`;
}

function card(finding: Finding, unfolded: boolean, record: ReviewRecord, words: Words): Markup {
  const { id, severity, waiver, same_as } = finding;
  return html`<details class="finding card" id="finding-${id}" ${unfolded && "open"}>
    <summary>
      <h4><span class="aside">${id}</span> ${withCode(finding.title)}</h4>
      ${severityLabel(severity, words)} ${statusLabel(finding.status, words)}
    </summary>
    <div class="case">
      <div>
        ${explanation(finding, words)}
        <h5>${words.label.raisedBy}</h5><p>${words.list(finding.raised_by.map((role) => words.role[role]))}</p>
        ${waiver && html`<h5>${waiver.decision ? `${words.settledByTeam} · ${words.decision[waiver.decision]}` : html`${words.waiver} · ${waiver.by && `${waiver.by} · `}${timeLabel(waiver.timestamp)}`}</h5>${prose(waiver.reason)}`}
        ${same_as && html`<p class="aside">${words.sameAs} <a href="#finding-${same_as}">${same_as}</a></p>`}
      </div>
      <div>${quotation(finding, record, words)} ${citations(finding, record, words)}</div>
    </div>
    ${mergedWordings(finding, record, words)} ${reasons(finding, record, words)}
  </details>`;
}

function explanation({ detail, fix }: Wording, words: Words): Markup {
  return html`${prose(detail)} ${fix && html`<h5>${words.fix}</h5>${prose(fix)}`}`;
}

/** Each keeps its old id as an anchor, so that a link to it still leads to the finding. */
function mergedWordings(finding: Finding, record: ReviewRecord, words: Words): Content {
  const cases = (finding.merged ?? []).map(
    (other) => html`<div class="case" id="finding-${other.id}">
      <div>
        <p><span class="aside">${other.id} · ${words.role[other.role]} · ${words.severity[other.severity]}</span>
          <b>${withCode(other.title)}</b></p>
        ${explanation(other, words)}
      </div>
      <div>${standsElsewhere(other, finding) && quotation(other, record, words)} ${citations(other, record, words)}</div>
    </div>`,
  );
  return cases.length > 0 && html`<details><summary>${words.otherWordings(cases.length)}</summary>${cases}</details>`;
}

function citations({ citations = [] }: Wording, record: ReviewRecord, words: Words): Markup[] {
  return citations.map((cited) => quotation({ ...cited, anchored: cited.line !== null }, record, words));
}

function quotation(
  finding: Citation & Pick<Finding, "anchored" | "also_at" | "outside">,
  record: ReviewRecord,
  words: Words,
): Markup {
  const { line, anchored, quote, excerpt, also_at, outside } = finding;
  const place = fileAndLine(finding) || (line !== null && words.inlineText);
  const lost = anchored ? line === null && words.quoteGone : words.unanchored;
  const caveats = lost ? [lost] : [outside && words.outside, also_at && words.alsoAt(also_at.join(", "))];
  const lines = excerpt.length === 0 && quote ? [{ line: null, text: quote, quoted: false }] : excerpt;
  const isDiff = RULES[record.mode].isDiff && excerpt.length > 0;
  const rows = lines.map(({ line, text, quoted }) => {
    const change = isDiff && DIFF_MARKS[text.charAt(0)];
    return html`<div class="line ${change}"><span class="number">${finding.file_line === undefined && line}</span>
      ${quoted ? html`<mark>${text}</mark>` : html`<span>${text}</span>`}</div>`;
  });
  return html`<figure>
    <figcaption>${place && html`<code>${place}</code>`} ${caveats.map((caveat) => caveat && html`<em>${caveat}</em>`)}</figcaption>
    ${rows}
  </figure>`;
}

/** Each seat's latest position in view, and the way there folded beneath. */
function reasons({ votes }: Finding, record: ReviewRecord, words: Words): Markup {
  const latest = ROLES.flatMap((role) => votes.findLast((vote) => vote.role === role) ?? []);
  const earlier = votes.filter((vote) => !latest.includes(vote));
  const list = (some: Vote[]) => html`<ul class="reasons">${some.map((vote) => reason(vote, record, words))}</ul>`;
  return html`${list(latest)}
    ${earlier.length > 0 && html`<details><summary>${words.earlierPositions(earlier.length)}</summary>${list(earlier)}</details>`}`;
}

function reason({ at, role, stance, reason }: Vote, { rounds }: ReviewRecord, words: Words): Markup {
  const round = rounds[at];
  return html`<li>
    <b>${seatName(role, words)}</b> ${stanceLabel(stance, words)}
    <span class="aside">${round && roundName(round, rounds, words)}</span>
    ${prose(reason)}
  </li>`;
}
