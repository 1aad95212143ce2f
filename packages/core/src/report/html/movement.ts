import type { Finding, Round } from "../../protocol/types.js";
import type { ReviewRecord } from "../../store/record.js";
import { ROLES, type Role, SEAT_LETTERS, STANCES } from "../../terms.js";
import type { Words } from "../words/words.js";
import { isReReviewed, seatVerdictLabel, stanceLabel, statusLabel } from "./labels.js";
import { type Content, html, type Markup } from "./markup.js";
import { findingsIn } from "./order.js";
import { withCode } from "./prose.js";

/** Past this many findings the rest are folded, so that the picture does not bury what follows it. */
const UNFOLDED = 10;
/** Past this many rounds the marks lose their words, as they do on a phone, and a legend stands in. */
const WORDED = 5;

/** A seat's position in one round. Two stops with different `side`s are a change of mind. */
type Stop = { label: Markup; side: string } | undefined;

/** The picture of positions by round. It is a real table, which is what lets a screen reader walk it. */
export function movement({ rounds, findings }: ReviewRecord, words: Words): Markup {
  if (rounds.length === 0) return html`<p class="aside">${words.noRound}</p>`;
  const blockers = (["open", "waived", "closed"] as const).flatMap((group) => findingsIn(group, findings));
  const rows = blockers.map((finding) => findingRows(finding, rounds, words));
  const folded = rows.slice(UNFOLDED);
  const more = words.moreFindings(folded.length);
  return html`<div class="${rounds.length > WORDED && "terse"}">
    <p class="aside">${words.movementNote}</p>
    <p class="legend" aria-hidden="true">
      ${seatVerdictLabel("APPROVED", words)}${seatVerdictLabel("REQUEST_CHANGES", words)}
      ${(["raised", ...STANCES] as const).map((stance) => stanceLabel(stance, words))}
    </p>
    ${table(words.movement, rounds, [verdictRows(rounds, words), rows.slice(0, UNFOLDED)], words)}
    ${folded.length > 0 && html`<details><summary>${more}</summary>${table(more, rounds, folded, words)}</details>`}
  </div>`;
}

function table(name: string, rounds: Round[], bodies: Content, words: Words): Markup {
  const heads = rounds.map(({ revision, number }, at) => {
    const opens = opensRevision(rounds, at);
    // The eye needs a review's name once. A screen reader needs it in every column.
    const review = html`<small class="${at > 0 && !opens && "spoken"}">${words.revision(revision)}</small>`;
    return html`<th scope="col" class="${opens && "opens"}">${isReReviewed(rounds) && review} ${words.round(number)}</th>`;
  });
  return html`<div class="tracks card" role="group" aria-label="${name}" tabindex="0"><table>
    <thead><tr><th scope="col" class="topic">${words.finding}</th><th scope="col">${words.seat}</th>${heads}</tr></thead>
    ${bodies}
  </table></div>`;
}

function opensRevision(rounds: Round[], at: number): boolean {
  return at > 0 && rounds[at]?.revision !== rounds[at - 1]?.revision;
}

function verdictRows(rounds: Round[], words: Words): Markup {
  const stopsOf = (role: Role) =>
    rounds.map(({ seats }) => {
      const verdict = seats.find((seat) => seat.role === role)?.verdict;
      return verdict && { label: seatVerdictLabel(verdict, words), side: verdict };
    });
  const counts = rounds.map(({ open }, at) => html`<td class="${opensRevision(rounds, at) && "opens"}">${open}</td>`);
  return html`${tracks(html`<b>${words.seatVerdicts}</b>`, stopsOf, rounds, words)}
    <tbody class="counts"><tr><th scope="row" class="topic">${words.openBlockers}</th><td></td>${counts}</tr></tbody>`;
}

function findingRows(finding: Finding, rounds: Round[], words: Words): Markup {
  const stopsOf = (role: Role) =>
    rounds.map((_, at) => {
      const stance = finding.votes.findLast((vote) => vote.role === role && vote.at === at)?.stance;
      // Raising a finding upholds it.
      return stance && { label: stanceLabel(stance, words), side: stance === "raised" ? "agree" : stance };
    });
  const topic = html`<a href="#finding-${finding.id}"><b>${finding.id}</b> ${withCode(finding.title)}</a>
    <span class="aside">${words.severity[finding.severity]} · ${statusLabel(finding.status, words)}</span>`;
  return tracks(topic, stopsOf, rounds, words);
}

function tracks(topic: Markup, stopsOf: (role: Role) => Stop[], rounds: Round[], words: Words): Markup {
  const rows = ROLES.map(
    (role, at) => html`<tr>
      ${at === 0 && html`<th scope="rowgroup" rowspan="3" class="topic">${topic}</th>`}
      <th scope="row" class="seat"><b>${SEAT_LETTERS[role]}</b> <span>${words.role[role]}</span></th>
      ${track(stopsOf(role), rounds, words)}
    </tr>`,
  );
  return html`<tbody>${rows}</tbody>`;
}

/** One seat's cells. A line runs from its first position to its last. */
function track(stops: Stop[], rounds: Round[], words: Words): Markup[] {
  const [first, last] = [stops.findIndex(Boolean), stops.findLastIndex(Boolean)];
  return stops.map((stop, at) => {
    const before = stops.slice(0, at).findLast(Boolean);
    const changed = stop && before && stop.side !== before.side;
    const classes = [
      at > first && at <= last && "from",
      at >= first && at < last && "onward",
      changed && "changed",
      opensRevision(rounds, at) && "opens",
    ];
    const spoken = stop ? changed && words.changed : words.noPosition;
    return html`<td class="${classes.filter(Boolean).join(" ")}">
      ${stop?.label}${spoken && html`<span class="spoken"> (${spoken})</span>`}</td>`;
  });
}
