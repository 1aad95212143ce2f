import { stripVTControlCharacters } from "node:util";
import { maskName } from "./file-name.js";
import { isPrivateFile, PRIVATE_FILE_REASON } from "./private-files.js";

/** What follows the last file of a diff: the end of a code block, or the next commit of a log or a mailbox. */
const END = /^(?:```|~~~|(?:commit|From) [0-9a-f]{7})/;
const MARKER = "[left out: a file for keys or state]";

/** The names in the header that starts at this line, or undefined if none does. */
function headerAt(lines: string[], at: number): string[] | undefined {
  const [line = "", next = "", third = ""] = lines.slice(at, at + 3);
  if (/^(?:diff -|Index: )/.test(line))
    return line
      .replaceAll('"', "")
      .split(/ (?:[abciwo12]\/)|^Index: /)
      .slice(1);
  if (!(line.startsWith("--- ") && next.startsWith("+++ ") && third.startsWith("@@"))) return undefined;
  return [line, next].map((one) => one.slice(4).replace(/"|\t.*/g, ""));
}

function isRestOfHeader(lines: string[], at: number): boolean {
  const line = lines[at] ?? "";
  return line.startsWith("+++ ") ? headerAt(lines, at - 1) !== undefined : /^(?:new|deleted) file mode /.test(line);
}

/** A text without what any diff in it shows of a private file. The line count stays. */
export function withoutPrivateFiles(text: string): { text: string; remarks: string[] } {
  if (!text.includes("@@") && !text.includes("diff --git")) return { text, remarks: [] };
  const lines = text.split("\n");
  const plain = lines.map((line) => stripVTControlCharacters(line).replace(/\r$/, ""));
  const names = new Set<string>();
  let isPrivate = false;
  for (const [at, line] of plain.entries()) {
    const header = headerAt(plain, at);
    if (header || END.test(line)) {
      const name = header?.findLast(isPrivateFile);
      isPrivate = name !== undefined;
      if (name) names.add(name.replace(/^[ab]\//, ""));
    } else if (isPrivate && line && !isRestOfHeader(plain, at)) {
      lines[at] = line.startsWith("@@") ? MARKER : "";
    }
  }
  const remarks = [...names].map((name) => `It shows ${JSON.stringify(maskName(name))}, which ${PRIVATE_FILE_REASON}.`);
  return { text: lines.join("\n"), remarks };
}
