import type { ChangedFile } from "./change.js";

const DEFINITIONS = [
  /\b(?:function\*?|class|interface|enum|struct|trait|type|def|fn|fun|func(?: \([^)]{0,80}\))?|module|define)\s+(\w+)/,
  // A variable matters to other files only at the top level, or when it is exported.
  /^(?:\s*(?:export|pub)\s+)?(?:const|let|var|val|static)\s+(\w+)/,
  /^(?:(?:module\.)?exports\.)?(\w+)\s*(?::[^=]{1,60})?=[^=]/,
  // A method, or a function in the style of C.
  /^\s*(?!(?:return|else|new|await|throw|if|for|while|switch|catch)\b)(?:[\w<>[\],*&:]+\s+){0,5}\*?(\w+)\([^()]*\)[^;=(){]{0,80}\{/,
];
const EVERYWHERE =
  /^(?:main|init|__init__|constructor|test|new|get|set|run|self|this|default|function|extends|the|and|for|that|with)$/;

function definedOn(line: string): string[] {
  const start = line.slice(0, 240);
  if (/^\s*(?:\/\/|\/?\*|#(?!define)|import\b)|\brequire\(/.test(start)) return [];
  const name = DEFINITIONS.map((pattern) => pattern.exec(start)?.[1]).find(Boolean);
  return name && /^[A-Za-z_]\w{2,80}$/.test(name) && !EVERYWHERE.test(name) ? [name] : [];
}

const isProse = (path: string): boolean => /\.(?:md|txt|rst|adoc)$/i.test(path);

/** A name such as `parse`, which unrelated code and plain English use too. */
const isPlainWord = (name: string): boolean => /^[a-z]+$/.test(name);

/** Whether this is a word of a document rather than a use of the name. */
export const isMereWord = (name: string, path: string): boolean => isProse(path) && isPlainWord(name);

/**
 * The names whose definition a file's change touches: removed or altered ones first, then those it edits inside, then
 * new ones. Plain words come last.
 */
export function changedNames({ path, hunks }: ChangedFile): string[] {
  if (isProse(path)) return [];
  const marked = (mark: string) => hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === mark));
  const enclosing = hunks.flatMap(({ heading, lines }) => {
    const above = lines.slice(
      0,
      lines.findIndex((line) => line[0] !== " "),
    );
    return [heading, ...above.map((line) => line.slice(1))].flatMap(definedOn).slice(-1);
  });
  const defined = (mark: string) => marked(mark).flatMap((line) => definedOn(line.slice(1)));
  const names = [...new Set([...defined("-"), ...enclosing, ...defined("+")])];
  return names.sort((a, b) => Number(isPlainWord(a)) - Number(isPlainWord(b)));
}
