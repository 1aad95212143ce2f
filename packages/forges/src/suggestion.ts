import { digestOf, type Finding, MASK_MARKER, maskSecrets, plainCode } from "@xp-gate/core";
import type { Diff } from "./diff.js";
import type { DiffLines } from "./forge.js";

/** Code that a reader can apply with one click, in place of some lines of the request. */
export interface Suggestion {
  lines: DiffLines;
  /** Of the lines' text. */
  digest: string;
  code: string;
}

const LONGEST = 2000;
/** A mention, a slash command or a marker, which code cannot be rid of, and what is left of a diff's marks and numbers. */
const SUSPECT = /@[\w-]+|^[ \t]*\/\w+|<!-- xp-gate|^[+-]|^\d/gm;

const squeezed = (text: string) => text.replace(/\s/g, "");
const filled = (lines: string[]) => lines.map(squeezed).filter(Boolean);
const indentOf = (text: string) => /^[ \t]*/.exec(text)?.[0] ?? "";

/** The lines of the diff that the finding quotes whole, if the seat saw them as they are and they stand only there. */
function quotedLines({ file, quote, excerpt, also_at }: Finding, diff: Diff): DiffLines | undefined {
  const rows = excerpt.filter(({ quoted, line }) => quoted && line !== null);
  const [shown, quoted] = [filled(rows.map(({ text }) => text.slice(1))), filled(quote.split("\n"))];
  if (also_at || shown.length !== quoted.length || shown.some((text, at) => !quoted[at]?.endsWith(text)))
    return undefined;
  const inDiff = diff(file);
  const lines = rows.flatMap(
    (row) => inDiff.find(({ line, text }) => line === row.line && text.trimEnd() === row.text.slice(1).trimEnd()) ?? [],
  );
  return lines[0] && lines.length === rows.length ? [lines[0], ...lines.slice(1)] : undefined;
}

/** Applying a suggestion writes its text into the file, so in any doubt there is none. */
export function suggestionFor(finding: Finding, diff: Diff): Suggestion | undefined {
  const lines = finding.replacement ? quotedLines(finding, diff) : undefined;
  if (!finding.replacement || !lines) return undefined;
  const old = lines.map(({ text }) => text.trimEnd()).join("\n");
  const given = finding.replacement.replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
  // Models leave out the indentation. Only a single line can be given it back without a guess.
  const code = given.includes("\n") ? given : indentOf(old) + given.trimStart();
  const known = new Set(old.match(SUSPECT));
  const isFit =
    code !== old &&
    code.length <= LONGEST &&
    indentOf(code) === indentOf(old) &&
    code === plainCode(code) &&
    !/```|~~~/.test(code) &&
    !code.includes(MASK_MARKER) &&
    maskSecrets(code, finding.file).text === code &&
    [given, code].flatMap((text) => text.match(SUSPECT) ?? []).every((found) => known.has(found));
  return isFit ? { lines, digest: digestOf(old).slice(0, 12), code } : undefined;
}
