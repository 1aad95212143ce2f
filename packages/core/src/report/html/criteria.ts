import type { ReviewRecord } from "../../store/record.js";
import { matrixOf, reportedCriteria } from "../criteria.js";
import { type Content, html } from "./markup.js";

const TONES = {
  met: "good",
  untested: "bad",
  missing: "bad",
  contradicted: "bad",
  deferred: "warn",
  unchecked: "mute",
};

/** The matrix of criteria. Nothing for a review that has none. */
export function criteria(record: ReviewRecord): Content {
  const matrix = matrixOf(reportedCriteria(record), record.language);
  if (!matrix) return null;
  const rows = matrix.rows.map(
    ({ status, cells: [id, name, text, ...places] }) => html`<tr>
      <th scope="row">${id}</th><td class="status ${TONES[status]}">${name}</td><td>${text}</td>
      ${places.map((place) => html`<td>${place && html`<code>${place}</code>`}</td>`)}
    </tr>`,
  );
  return html`<section id="criteria"><h2>${matrix.heading} · ${matrix.count}</h2>
    <div class="criteria card" tabindex="0" role="region" aria-label="${matrix.heading}"><table>
      <thead><tr>${matrix.columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table></div>
  </section>`;
}
