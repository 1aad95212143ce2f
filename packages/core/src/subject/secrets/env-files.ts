import type { Span } from "./span.js";

export const ENV_VALUE = ".env value";

/** `.env`, `.env.local`, `prod.env` and `.envrc`, but not code such as `.env.ts`. */
export function isEnvFile(path: string): boolean {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  return /^\.env(?:rc)?(?:$|[._-])|\.env$/i.test(name) && !/\.(?:[cm]?[jt]sx?|py|rb|php|md)$/i.test(name);
}

const NAME =
  /^\ufeff?[ \t]{0,80}(#[# \t]{0,80})?(?:export[ \t]{1,80})?([\p{L}_][\p{L}\w.-]{0,200})(?:[ \t]{0,80}=|:(?= ))[ \t]*/u;

function closes(text: string, quote: string): boolean {
  for (let at = 0; at < text.length; at++) {
    if (text[at] === quote) return true;
    if (text[at] === "\\") at++;
  }
  return false;
}

/** Where the value starts on a line, if it has one, and the quote that is still open at the line's end. */
function readLine(line: string, open: string, isScript: boolean): { value?: number; open: string } {
  if (open) return { value: 0, open: closes(line, open) ? "" : open };
  const [lead, comment, name = ""] = NAME.exec(line) ?? [];
  // What is neither a setting nor a comment is the rest of a value whose start is out of sight.
  if (!lead) return isScript || line.trimStart().startsWith("#") ? { open } : { value: 0, open };
  if (comment && !lead.includes("=")) return { open };
  const value = line.slice(lead.length);
  const isPaddedBase64 = /^=?["']?$/.test(value) && /^(?=.*[a-z])(?=.*[A-Z])[^_]{8,}$/.test(name);
  if (isPaddedBase64) return { value: 0, open };
  if (value === '""' || value === "''") return { open };
  const quote = /^["'`]/.exec(value)?.[0];
  return { value: lead.length, open: quote && !comment && !closes(value.slice(1), quote) ? quote : "" };
}

function* linesOf(text: string): Generator<[line: string, start: number]> {
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) yield [line.trimEnd(), index];
}

/** Every value of a `.env` file, commented out or not. */
export function findEnvValues(text: string, path: string): Span[] {
  const spans: Span[] = [];
  let open = "";
  for (const [line, start] of linesOf(text)) {
    const read = readLine(line, open, path.endsWith(".envrc"));
    open = read.open;
    if (read.value === undefined || read.value === line.length) continue;
    spans.push({ start: start + read.value, end: start + line.length, kind: ENV_VALUE });
  }
  return spans;
}

const FILE_HEADER = /^(?:diff --git .* |--- |\+\+\+ )"?([^\t"]*)/;

/** The values of the `.env` files inside a diff. Each side of the diff has its own open quote. */
export function findEnvValuesInDiff(text: string): Span[] {
  const spans: Span[] = [];
  let path: string | undefined;
  let open = { old: "", new: "" };
  for (const [line, start] of linesOf(text)) {
    const named = FILE_HEADER.exec(line.slice(0, 1000))?.[1];
    const heading = /^@@ [-+\d, ]{1,60} @@ ?/.exec(line)?.[0];
    if (named !== undefined) {
      if (isEnvFile(named)) path = named;
      else if (!line.startsWith("+++")) path = undefined;
    } else if (line.startsWith("```")) path = undefined;
    if (named !== undefined || heading) open = { old: "", new: "" };
    const mark = heading ?? /^[+ -]/.exec(line)?.[0];
    if (path === undefined || named !== undefined || mark === undefined) continue;
    const read = readLine(line.slice(mark.length), mark === "-" ? open.old : open.new, path.endsWith(".envrc"));
    if (!heading) open = { old: mark === "+" ? open.old : read.open, new: mark === "-" ? open.new : read.open };
    if (read.value === undefined || mark.length + read.value === line.length) continue;
    spans.push({ start: start + mark.length + read.value, end: start + line.length, kind: ENV_VALUE });
  }
  return spans;
}
