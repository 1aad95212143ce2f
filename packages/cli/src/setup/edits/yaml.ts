import { isSeq, type ParsedNode, parseDocument, stringify, type YAMLSeq } from "yaml";
import { appendLines, cutLines, type Editor, lineEndOf, newFile, splice } from "./editor.js";

function parse(text: string) {
  // The library would read such a file as one line, and so perhaps as one comment.
  if (/\r(?!\n)/.test(text)) throw new Error("it does not parse (a line ends in a carriage return alone)");
  const document = parseDocument(text, { logLevel: "silent" });
  const [error] = document.errors;
  if (error) throw new Error(`it does not parse (${error.code} on line ${error.linePos?.[0].line})`);
  if (document.contents && !isSeq(document.contents)) throw new Error("its top level is not a list");
  return { list: document.contents as YAMLSeq.Parsed<ParsedNode> | null, values: (document.toJS() ?? []) as unknown[] };
}

const lineStart = (text: string, offset: number) => text.lastIndexOf("\n", offset) + 1;

function withItem(text: string, value: unknown): string {
  const { list } = parse(text);
  const last = list?.items.at(-1);
  if (list?.flow && last) return splice(text, last.range[1], last.range[1], `, ${JSON.stringify(value)}`);
  const indent = list ? (/^ */.exec(text.slice(lineStart(text, list.range[0])))?.[0] ?? "") : "";
  const lines = stringify([value], { lineWidth: 0 })
    .trimEnd()
    .replaceAll("\n", lineEndOf(text) + indent);
  return list?.flow ? splice(text, list.range[0], list.range[1], lines) : appendLines(text, indent + lines);
}

/** One item of a YAML file whose top level is a list. */
export const yamlItem: Editor = {
  values: (text) => parse(text).values,
  add(text, _key, value) {
    const added = withItem(text ?? "", value);
    // An end-of-document mark, for one, would leave the new item outside the list.
    if (parse(added).values.length !== parse(text ?? "").values.length + 1)
      throw new Error("its list cannot be added to");
    return { text: added, blanks: text !== null && !parse(text).list ? [{ key: [], was: "" }] : newFile(text) };
  },
  remove(text, _key, index) {
    const { list } = parse(text);
    const item = list?.items[index];
    if (!list || !item) return text;
    const end = text.slice(0, item.range[1]).trimEnd().length;
    if (list.flow) {
      const before = list.items[index - 1];
      if (before) return splice(text, before.range[1], end);
      return splice(text, item.range[0], list.items[1]?.range[0] ?? list.range[1] - 1);
    }
    const dash = text.lastIndexOf("-", item.range[0] - 1);
    return list.items.length === 1 ? splice(text, dash, end, "[]") : cutLines(text, lineStart(text, dash), end);
  },
  restore(text, { was }) {
    const { list } = parse(text);
    if (!list || list.items.length > 0) return text;
    const rest = cutLines(text, list.range[0], list.range[1]);
    return was === null && rest === "" ? null : rest;
  },
};
