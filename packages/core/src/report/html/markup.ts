/** Markup that is safe to send. Only this file makes it, so every other string that reaches a page is escaped. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Markup };

/** `false`, `null` and `undefined` leave nothing, so that a part can hang on a condition. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

// biome-ignore lint/suspicious/noControlCharactersInRegex: these would hide or reorder the text that a reader judges
const UNSEEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content)
    .replace(UNSEEN, (unseen) => `‹U+${unseen.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`)
    .replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

/** Values are escaped for text and for quoted attributes. The template's own indentation is dropped. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(template.map((part, at) => part.replace(/\n\s+/g, "\n") + sourceOf(values[at])).join(""));
}

/** Markup with no values in it, and so nothing to escape: the style sheet. */
export function css(template: TemplateStringsArray): Markup {
  return html(template);
}
