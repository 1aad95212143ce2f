import type { ReviewRecord } from "../../store/record.js";
import type { Words } from "../words/words.js";
import { html, type Markup } from "./markup.js";

/** A longer list starts folded. It is never cut: nothing is left out in silence. */
const UNFOLDED = 20;

/** What the seats were given, and what was left out and why. */
export function files(record: ReviewRecord, words: Words): Markup {
  if (record.files.length === 0) return html`<p class="aside">${words.noFiles}</p>`;
  const read = record.files.filter(({ left_out }) => left_out === null);
  const leftOut = record.files.filter(({ left_out }) => left_out !== null);
  const readHeading = record.verdict === "PROCESS_BLOCK" ? words.filesToRead : words.filesRead;
  return html`<div class="columns">
    ${list(readHeading(read.length), read, words)} ${list(words.filesLeftOut(leftOut.length), leftOut, words)}
  </div>`;
}

function list(heading: string, members: ReviewRecord["files"], words: Words): Markup {
  if (members.length === 0) return html`<p class="files card aside">${heading}</p>`;
  const items = members.map(
    ({ path, left_out }) =>
      html`<li><code>${path}</code>${left_out && html` <span class="aside">${words.leftOut[left_out]}</span>`}</li>`,
  );
  return html`<details class="files card" ${members.length <= UNFOLDED && "open"}>
    <summary>${heading}</summary><ul>${items}</ul>
  </details>`;
}
