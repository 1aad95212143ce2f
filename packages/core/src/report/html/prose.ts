import { blocksIn, spansIn } from "../markdown-code.js";
import { type Content, html } from "./markup.js";

/** A line of someone else's text, with what stands between backticks as code. Nothing else in it is markup. */
export function withCode(text: string): Content {
  return spansIn(text).map((part) => (part.isCode ? html`<code>${part.text}</code>` : part.text));
}

/** The same for a longer text, which may hold fenced blocks. */
export function prose(text: string): Content {
  return blocksIn(text).map((part) =>
    part.isCode ? html`<pre><code>${part.text}</code></pre>` : html`<p class="prose">${withCode(part.text)}</p>`,
  );
}
