import type { ReviewRecord } from "../../store/record.js";
import type { Words } from "../words/words.js";
import { html, type Markup } from "./markup.js";
import { prose, withCode } from "./prose.js";

/** What the team had already decided, and which findings that settled. */
export function decisions({ decisions = [] }: ReviewRecord, words: Words): Markup {
  const cards = decisions.map(({ kind, file, title, reason, applied_to }) => {
    const links = applied_to.map((id) => html` <a href="#finding-${id}">${id}</a>`);
    return html`<div class="model card">
      <h3>${withCode(title)}</h3>
      <p class="aside">${words.decision[kind]} · <code>${file}</code> ·
        ${links.length > 0 ? html`${words.settles("")}${links}` : words.notRaisedAgain}</p>
      ${prose(reason)}
    </div>`;
  });
  return html`<p class="aside">${words.decisionsNote}</p><div class="columns">${cards}</div>`;
}
