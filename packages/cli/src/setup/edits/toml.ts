import { parse, parseDocument, patch, stringify } from "@decimalturn/toml-patch";
import { isObject } from "@xp-gate/core";
import { appendLines, cutLines, type Editor, lineEndOf, newFile } from "./editor.js";

// The library's `patch` puts a new table between another table and its comment, and later removes that comment with it.
// So a table with a header is added and cut here, and `patch` is left the entries of an inline table.

type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table => isObject(value) && !(value instanceof Date);

function parsed(text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    // Its own message quotes the line, which may hold a key.
    throw new Error(`it does not parse (line ${(error as { line?: number }).line ?? "unknown"})`);
  }
}

function tableAt(root: Table, key: string[]): Table | undefined {
  const value = key.reduce<unknown>((table, name) => (isTable(table) ? table[name] : table), root);
  if (value === undefined || isTable(value)) return value;
  throw new Error(`${key.join(".")} is not a table`);
}

/** Sets the table at `key`, or removes it, inside a table that exists. */
function patched(text: string, key: string[], value?: unknown): string {
  const root = parsed(text);
  const [parent, name] = [tableAt(root, key.slice(0, -1)) ?? {}, key.at(-1) ?? ""];
  if (value === undefined) delete parent[name];
  else parent[name] = value;
  return patch(text, root);
}

/** Cuts the table and its sub-tables, each from the blank line before its header to its last value. */
function withoutHeaders(text: string, key: string[]): string {
  const lines = text.split(/(?<=\n)/);
  const startOf = (line: number) => lines.slice(0, line - 1).join("").length;
  let rest = text;
  for (const block of parseDocument(text).cst.toReversed()) {
    if (!("items" in block) || !key.every((name, at) => block.key.item.value[at] === name)) continue;
    const header = block.loc.start.line;
    const first = lines[header - 2]?.trim() === "" ? header - 1 : header;
    const last = block.items.findLast((item) => "key" in item)?.loc.end.line ?? header;
    rest = cutLines(rest, startOf(first), text.slice(0, startOf(last + 1)).replace(/\r?\n$/, "").length);
  }
  return rest;
}

/** One table of a TOML file. The parts of its key are bare words. */
export const tomlTable: Editor = {
  values: (text, key) => [tableAt(parsed(text), key) ?? []].flat(),
  add(text, key, value) {
    const before = text ?? "";
    const isInline = parseDocument(before).cst.some((block) => "equals" in block && block.key.value.join() === key[0]);
    const rows = stringify(value, { inlineTableStart: 0 }).trimEnd();
    const table = `${before && "\n"}[${key.join(".")}]\n${rows}`.replaceAll("\n", lineEndOf(before));
    const added = isInline ? patched(before, key, value) : appendLines(before, table);
    if (!tableAt(parsed(added), key)) throw new Error(`${key.join(".")} cannot be added to it`);
    return { text: added, blanks: newFile(text) };
  },
  remove(text, key) {
    const rest = withoutHeaders(text, key);
    return tableAt(parsed(rest), key) ? patched(rest, key) : rest;
  },
  restore: (text) => (text === "" ? null : text),
};
