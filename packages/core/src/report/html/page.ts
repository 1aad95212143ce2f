import { createHash } from "node:crypto";
import type { ReviewRecord } from "../../store/record.js";
import { WORDS } from "../words/words.js";
import { account } from "./account.js";
import { criteria } from "./criteria.js";
import { decisions } from "./decisions.js";
import { files } from "./files.js";
import { findings } from "./findings.js";
import { timeLabel } from "./labels.js";
import { html } from "./markup.js";
import { movement } from "./movement.js";
import { STYLE } from "./style.js";
import { summary } from "./summary.js";

/** Each key is the section's anchor, and its heading among the words. */
const SECTIONS = [
  ["movement", movement],
  ["findings", findings],
  ["decisions", decisions],
  ["subject", files],
  ["panel", account],
] as const;

/** One review as a page that loads nothing and runs nothing, in the language of its subject. */
export function renderHtml(record: ReviewRecord): string {
  const words = WORDS[record.language];
  const styleHash = createHash("sha256").update(STYLE.toString()).digest("base64");
  const shown = SECTIONS.filter(([name]) => name !== "decisions" || record.decisions?.length);
  const sections = shown.map(
    ([name, section]) => html`<section id="${name}"><h2>${words[name]}</h2>${section(record, words)}</section>`,
  );
  return html`<!doctype html>
    <html lang="${words.tag}">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${words.verdict[record.verdict]} · ${record.title}</title>
      <style>${STYLE}</style>
    </head>
    <body>
      <header>
        <p><b>xp-gate</b> · ${words.mode[record.mode]} · ${timeLabel(record.started_at)}</p>
        <nav aria-label="${words.sections}">${shown.map(([name]) => html`<a href="#${name}">${words[name]}</a>`)}</nav>
      </header>
      <main>${summary(record, words)}${criteria(record)}${sections}</main>
    </body>
    </html>
  `.toString();
}
