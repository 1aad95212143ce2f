import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type Blank, type Editor, lineEndOf, splice } from "./editor.js";

// jsonc-parser's own `modify` formats the lines around an edit, which could not be undone. These edits only insert.

const COMMENTS = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;
const endOf = (node: Node) => node.offset + node.length;

function treeOf(text: string): Node | undefined {
  if (text.trim() === "") return undefined;
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  if (!errors[0]) return tree;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw new Error(`it does not parse (${printParseErrorCode(errors[0].error)} on line ${line})`);
}

function nodeAt(text: string, key: string[], type?: "object" | "array"): Node | undefined {
  const tree = key.length === 0 ? treeOf(text) : nodeAt(text, key.slice(0, -1), "object");
  // Of two members with one name, the last counts, as it does for the host.
  const member = tree?.children?.findLast(({ children }) => children?.[0]?.value === key.at(-1));
  const node = key.length === 0 ? tree : member?.children?.[1];
  if (node && type && node.type !== type) throw new Error(`${key.join(".") || "its top level"} is not an ${type}`);
  return node;
}

/** Where the first comma between two offsets stands, comments aside; -1 if there is none. */
function commaIn(text: string, from: number, to: number): number {
  const at = text
    .slice(from, to)
    .replace(COMMENTS, (comment) => " ".repeat(comment.length))
    .indexOf(",");
  return at < 0 ? -1 : from + at;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

/** Adds a last member to an object or a list, laid out like the others. */
function append(text: string, parent: Node, label: string, value: unknown): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const trailingComma = last && commaIn(text, endOf(last), close) >= 0 ? "," : "";
  const oneLine = !text.slice(parent.offset, close).includes("\n");

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = lineEndOf(text) + indentAt(text, parent.offset);
  const inner = last && indentAt(text, last.offset) ? lineEndOf(text) + indentAt(text, last.offset) : outer + unit;
  const spread = inner + label + JSON.stringify(value, null, unit).replaceAll("\n", inner);

  if (at === parent.offset + 1) return splice(text, at, close, spread + outer);
  const added = splice(text, at, at, (oneLine ? ` ${label}${JSON.stringify(value)}` : spread) + trailingComma);
  return trailingComma || !last ? added : splice(added, endOf(last), endOf(last), ",");
}

function cut(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(member) + step]);
  const next = commaIn(text, endOf(member), after?.offset ?? endOf(member.parent ?? member));
  const lead = text.slice(0, member.offset).trimEnd();
  // What follows must not be drawn up into a line comment.
  const comments = lead.slice(before ? endOf(before) : member.parent?.offset).match(COMMENTS);
  const wouldJoin = comments?.at(-1)?.startsWith("//") && lead.endsWith(comments.at(-1)?.trimEnd() ?? "");
  const rest = (next < 0 ? text : splice(text, next, next + 1)).slice(endOf(member));
  const without = (wouldJoin && !/^[ \t]*\r?\n/.test(rest) ? text.slice(0, member.offset) : lead) + rest;
  if (next >= 0 || !before) return without;
  const comma = commaIn(text, endOf(before), member.offset);
  return splice(without, comma, comma + 1);
}

function emptyText(text: string, node: Node | undefined): string | undefined {
  const own = node && text.slice(node.offset, endOf(node));
  return own && /^[[{]\s*[\]}]$/.test(own) ? own : undefined;
}

/** Adds a member to the container at `key`, which is made first if it is absent. */
function insert(text: string | null, key: string[], name: string | null, value: unknown): ReturnType<Editor["add"]> {
  const parent = text === null ? undefined : nodeAt(text, key, name === null ? "array" : "object");
  if (text !== null && parent) {
    const was = emptyText(text, parent);
    const label = name === null ? "" : `${JSON.stringify(name)}: `;
    return { text: append(text, parent, label, value), blanks: was ? [{ key, was }] : [] };
  }
  const empty = name === null ? [] : {};
  const last = key.at(-1);
  const made =
    last === undefined
      ? { text: JSON.stringify(empty) + (text ?? "\n"), blanks: [] }
      : insert(text, key.slice(0, -1), last, empty);
  const blank: Blank = { key, was: last === undefined && text !== null ? "" : null };
  return { text: insert(made.text, key, name, value).text, blanks: [...made.blanks, blank] };
}

function restore(text: string, { key, was }: Blank): string | null {
  const node = nodeAt(text, key);
  if (!node || !emptyText(text, node)) return text;
  if (was !== null) return splice(text, node.offset, endOf(node), was);
  if (node.parent) return cut(text, node.parent);
  return text.trim().length === node.length ? null : text;
}

/** One value at a key of a JSON or JSONC file. */
export const jsonKey: Editor = {
  values: (text, key) => [nodeAt(text, key)].flatMap((node) => (node ? [getNodeValue(node)] : [])),
  add: (text, key, value) => insert(text, key.slice(0, -1), key.at(-1) ?? "", value),
  remove(text, key) {
    const property = nodeAt(text, key)?.parent;
    return property ? cut(text, property) : text;
  },
  restore,
};

/** One item of the list at a key of a JSON or JSONC file. */
export const jsonItem: Editor = {
  values: (text, key) => nodeAt(text, key, "array")?.children?.map(getNodeValue) ?? [],
  add: (text, key, value) => insert(text, key, null, value),
  remove(text, key, index) {
    const item = nodeAt(text, key, "array")?.children?.[index];
    return item ? cut(text, item) : text;
  },
  restore,
};
