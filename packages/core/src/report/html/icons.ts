import { html, type Markup } from "./markup.js";

/** Drawn, not typed, so that they look the same whatever fonts the reader has. */
const SHAPES = {
  diamond: html`<path class="solid" d="M8 2.5 13.5 8 8 13.5 2.5 8z"/>`,
  disc: html`<circle class="solid" cx="8" cy="8" r="4.5"/>`,
  ring: html`<circle cx="8" cy="8" r="4.5"/>`,
  tick: html`<path d="m3 8.5 3.5 3.5L13 4.5"/>`,
  cross: html`<path d="m4 4 8 8m0-8-8 8"/>`,
  fork: html`<path d="M8 14V9L3.5 3M8 9l4.5-6"/>`,
  pause: html`<path d="M5.5 3.5v9m5-9v9"/>`,
  alert: html`<path d="M8 3v6m0 3.9v.1"/>`,
};

export type Shape = keyof typeof SHAPES;

/** Hidden from screen readers: a word always stands beside it. */
export function icon(shape: Shape): Markup {
  return html`<svg viewBox="0 0 16 16" aria-hidden="true">${SHAPES[shape]}</svg>`;
}
