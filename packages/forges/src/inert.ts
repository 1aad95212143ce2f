import { asParagraph, blocksIn, codeBlock, codeSpan, joinSpans, plainCode, plainLine, spansIn } from "@xp-gate/core";

/**
 * Forges look for mentions, references, emoji and `[[images]]` in the rendered text, where a backslash is gone, and
 * bots look in the raw text. A word joiner, which shows as nothing, breaks the pattern for both.
 */
const JOINER = "\u2060";
const TRIGGERS = /@|[#!&$%~](?=["\w])|\bGH-(?=\d)|:(?=[\w+-]+:|\/\/)|\[(?=\[)|www(?=\.)/gi;
/** What a bot acts on even in code: a mention, and a slash command at the start of a line. */
const TRIGGERS_IN_CODE = /@|^[ \t]*\/(?=\w)/gm;
const ADDRESS = /(https?:\/\/[!#-&*-;=?-_a-z~]*[\w/])/;

function prose(text: string): string {
  return text
    .replace(TRIGGERS, `$&${JOINER}`)
    .replace(/[\\*_[\]<>|&!#~${}]/g, "\\$&")
    .replaceAll("`", "&grave;");
}

/** Someone else's text as one code span. */
export function code(text: string, limit: number): string {
  return codeSpan(plainLine(text, limit).replaceAll("@", `@${JOINER}`));
}

function inertLine(text: string, limit: number): string {
  const pieces = spansIn(plainLine(text, limit)).flatMap((part) =>
    part.isCode
      ? code(part.text, limit)
      : part.text.split(ADDRESS).map((piece, at) => (at % 2 === 0 ? prose(piece) : code(piece, limit))),
  );
  return asParagraph(joinSpans(pieces));
}

/**
 * Someone else's text as one line of Markdown that does nothing: it mentions nobody, links and loads nothing, and
 * starts no list or slash command. Its code stays code, and an address becomes code.
 */
export function inert(text: string, limit: number): string {
  const parts = blocksIn(text).map((part) => (part.isCode ? codeSpan(plainLine(part.text)) : part.text));
  return inertLine(parts.join(" "), limit);
}

/** The same as paragraphs, in which a fenced block keeps its lines. `label` is our own Markdown, and comes first. */
export function inertParagraphs(text: string, limit: number, label = ""): string[] {
  const parts = blocksIn(text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text);
  const paragraphs = parts.map((part) =>
    part.isCode
      ? codeBlock(plainCode(part.text).replace(TRIGGERS_IN_CODE, `$&${JOINER}`))
      : inertLine(part.text, limit),
  );
  const opening = parts[0]?.isCode ? "" : (paragraphs.shift() ?? "");
  return [(label + opening).trimEnd(), ...paragraphs].filter(Boolean);
}

/** An address that the forge gave, as a link's destination. */
export function destination(url: string): string {
  return `<${url.replace(/[\s<>\\]/g, encodeURIComponent)}>`;
}
