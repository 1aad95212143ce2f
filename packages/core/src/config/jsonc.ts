import { readFileSync, statSync } from "node:fs";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { DelphiConfigError, DelphiSetupError, errnoOf } from "../errors.js";
import { decodeText } from "../system/decode.js";
import { plainLine } from "../system/plain.js";

export type KeyPath = (string | number)[];

export interface Jsonc {
  value: unknown;
  /** `file:line` of a key, or of the nearest thing around it that is there. */
  placeOf(keys: KeyPath): string;
  /** Keys that an object has twice. The later one counts. */
  repeated: KeyPath[];
}

const LARGEST_FILE = 1 << 20;
const DEEPEST_SETTING = 6;

/** A name from a file, fit for a message. The file may be a stranger's. */
export function shown(name: string): string {
  return plainLine(name, 200);
}

export function spell(keys: KeyPath): string {
  return shown(keys.map((key, at) => (typeof key === "number" ? `[${key}]` : at > 0 ? `.${key}` : key)).join(""));
}

/** The text of a config or key file, or null when there is no such file. */
export function readSmallFile(path: string, { mayBePipe = false } = {}): string | null {
  let bytes: Buffer | undefined;
  try {
    const stat = statSync(path);
    // A pipe or a device could be read for ever, so only the user's own `--config <(…)` may be one.
    if ((mayBePipe && stat.isFIFO()) || (stat.isFile() && stat.size <= LARGEST_FILE)) bytes = readFileSync(path);
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return null;
    throw new DelphiSetupError(
      `${shown(path)} cannot be read (${errnoOf(error)}). Check the path and its permissions.`,
    );
  }
  if (!bytes) throw new DelphiConfigError(`${shown(path)} is a folder, a device or over 1 MB. Name a small text file.`);
  // A wrong guess at the encoding would change a name in `ignore`, and send what it was to hide.
  const text = decodeText(bytes);
  if (text !== null) return text;
  throw new DelphiConfigError(`${shown(path)} is not UTF-8 text, and its encoding is not guessed. Save it as UTF-8.`);
}

const SYNTAX: Record<string, string> = {
  CommaExpected: "a comma is missing before this. Add it",
  ColonExpected: "a colon is missing after the key. Add it",
  ValueExpected: "a value is missing here. Add it, or remove the stray comma",
  PropertyNameExpected: "a key in double quotes is expected here. Add it, or remove what is stray",
  CloseBraceExpected: "a { is never closed. Add the }",
  CloseBracketExpected: "a [ is never closed. Add the ]",
  EndOfFileExpected: "there is more after the last }. Remove it, or the } that came too early",
  UnexpectedEndOfString: 'a text is not closed on its line. Add the "',
  UnexpectedEndOfComment: "a /* comment is never closed. Add the */",
  InvalidEscapeCharacter: "a backslash stands alone. Double it, or write the path with /",
  InvalidUnicode: "a backslash stands alone. Double it, or write the path with /",
  InvalidCharacter: "a text holds a tab or a control character. Remove it",
};

/** The line itself is never quoted: it may hold a key. */
function syntaxFault(text: string, { error, offset, length }: ParseError): string {
  const token = printParseErrorCode(error) === "InvalidSymbol" ? text.slice(offset, offset + length) : "";
  if (/^[“”‘’'＂]/.test(token)) return 'these are single or curly quotes. Use straight double quotes (")';
  if (/^[，：｛｝［］]/.test(token)) return `${token[0]} is a full-width mark. Use ${token.normalize("NFKC")[0]}`;
  if (token.startsWith("#")) return "a comment starts with //, not with #. Change it";
  if (token.startsWith("`")) return "this is a Markdown code fence. Remove it";
  return SYNTAX[printParseErrorCode(error)] ?? "this is not JSON. Put keys and text in double quotes";
}

/** Text copied from a web page is indented with spaces that JSON does not know. */
function plainSpaces(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/g, (found) =>
    found.length === 1 && found !== '"' ? " " : found,
  );
}

function repeatedKeys(node: Node | undefined, at: KeyPath, found: KeyPath[]): KeyPath[] {
  const seen = new Set<string | number>();
  for (const [index, child] of node?.children?.entries() ?? []) {
    const [name, value] = child.type === "property" ? (child.children ?? []) : [undefined, child];
    const key = name ? name.value : index;
    if (seen.has(key)) found.push([...at, key]);
    seen.add(key);
    if (at.length < DEEPEST_SETTING) repeatedKeys(value, [...at, key], found);
  }
  return found;
}

/** Parses JSON that may have comments and trailing commas. A file with neither keys nor braces is `{}`. */
export function parseJsonc(written: string, path: string): Jsonc {
  const text = plainSpaces(written);
  const linesTo = (offset: number) => text.slice(0, offset).split("\n");
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) {
      const lines = linesTo(errors[0].offset);
      const place = `${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
      throw new DelphiConfigError(`${place}: ${syntaxFault(text, errors[0])}.`);
    }
    const placeOf = (keys: KeyPath): string => {
      if (!tree || keys.length === 0) return path;
      const node = findNodeAtLocation(tree, [...keys]);
      return node ? `${path}:${linesTo(node.offset).length}` : placeOf(keys.slice(0, -1));
    };
    return { value: tree ? getNodeValue(tree) : {}, placeOf, repeated: repeatedKeys(tree, [], []) };
  } catch (error) {
    if (error instanceof RangeError) throw new DelphiConfigError(`${path} is nested too deeply to be a config.`);
    throw error;
  }
}
