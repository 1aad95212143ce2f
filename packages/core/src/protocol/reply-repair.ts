// Reads an object that is not quite JSON. A general repair library cannot tell where `"cp "$A" "$B" first"` ends; this
// reader can, because it knows the keys of a reply. It guesses, so only a refusal may be taken from what it returns.

/** The first thing that is wrong, and its offset in the reply. */
export interface Flaw {
  what: string;
  at: number;
}

export interface Repair {
  flaw: Flaw;
  /** Absent when the object is past repair, and without a value when it can be read in two ways. */
  read?: { value?: Record<string, unknown>; end: number };
}

export const DEEPEST = 32;
export const REPLY_KEYS =
  "verdict|confidence|summary|findings|positions|severity|title|detail|description|quote|fix|replacement|file|line|cites|id|stance|reason|same_as";

const GAP = "\\s{0,200}";
const SPACE = /(?:\s|\/\/[^\n]{0,500}|\/\*.{0,500}?\*\/){0,2000}/sy;
const KEY = /(["'“”]?)([\p{L}_][\p{L}\w -]{0,40}?)["'”]?\s{0,9}([:：])/uy;
const BARE_VALUE = /[\p{L}\w.+/-]{1,60}/uy;
const LITERALS: Record<string, unknown> = { true: true, false: false, null: null, none: null };

const KNOWN_KEY = `["'“](?:${REPLY_KEYS})["'”]${GAP}[:：]`;
const NEXT_KEY = `[,，]${GAP}(?://[^\\n]{0,500}${GAP})?(?:["'“][\\p{L}\\w -]{1,40}["'”]|${REPLY_KEYS})${GAP}[:：]|${KNOWN_KEY}`;
const AFTER_INNER = `${GAP}(?:[,，]${GAP}(?:[{\\]}"'“]|\\w{1,40}:)|[\\]}{]|${KNOWN_KEY}|$)`;
const follows = (source: string) => new RegExp(`${GAP}(?:${source})`, "iuy");
/** What comes after the quote that ends a string, by where the string stands. */
const AFTER_STRING = {
  top: follows(`${NEXT_KEY}|,?${GAP}\\}(?!${GAP}["',\\]}])|(?:\`\`\`${GAP})?$`),
  inner: follows(`${NEXT_KEY}|,?${GAP}\\}${AFTER_INNER}`),
  list: follows(`[,，]${GAP}["'“{]|,?${GAP}\\]${AFTER_INNER}`),
};
type PlaceOfString = keyof typeof AFTER_STRING;
const ANY_REPLY_KEY = new RegExp(KNOWN_KEY, "iy");
const SEVERITY_KEY = /["'“]severity["'”]\s{0,9}[:：]/iy;
const END_OF_REPLY = follows(`(?:\`\`\`${GAP})?$`);
/** A quote after one of these opens a quotation, whereas the one in `a 5" disk` does not. */
const BEFORE_QUOTATION = /[\s([{<=:,$@`"'+|\P{ASCII}]/u;

const ESCAPE = /\\(?:u[\da-fA-F]{4}|.)/gs;
const IS_JSON_ESCAPE = /^\\(?:u.{4}|["\\/bfnrt])$/;

/** A backslash that JSON does not know is the model's text, as in `\d+`. Then so are those of `\bword` and `C:\new`. */
function unescaped(raw: string, isLiteral: boolean): string {
  return raw.replace(/\b[A-Za-z]:\\(?!\\)[^\s"]*[^\s"\\]|\\(?:u[\da-fA-F]{4}|.)/gs, (found) => {
    if (found[0] !== "\\") return isLiteral ? found : found.slice(0, 2) + unescaped(found.slice(2), false);
    if (found === "\\'") return "'";
    return IS_JSON_ESCAPE.test(found) && !(isLiteral && /^\\[bf]/.test(found)) ? JSON.parse(`"${found}"`) : found;
  });
}

/** One attempt. With `inPairs`, a string cannot end while a quotation inside it is open. */
function attempt(text: string, start: number, inPairs: boolean): Repair {
  let at = start;
  let flaw: Flaw | undefined;
  const note = (what: string, where = at) => {
    if (!flaw || where < flaw.at) flaw = { what, at: where };
  };
  function giveUp(what: string): never {
    // What ends the reading matters more than the slips that were read past, unless a stray quote led to it.
    if (!flaw?.what.includes("escaped")) flaw = { what, at };
    throw new SyntaxError(what);
  }
  function peek(pattern: RegExp, from = at): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(text);
  }
  function skipSpace(): string {
    at += peek(SPACE)?.[0].length ?? 0;
    return text.charAt(at);
  }

  function string(place: PlaceOfString): string {
    const quotes = text[at] === "'" ? "'" : '"“”';
    if (text[at] !== '"') note("a string is not in straight double quotes");
    const from = ++at;
    let isOpen = false;
    for (; at < text.length; at++) {
      const char = text.charAt(at);
      if (char === "\\") at++;
      if (!quotes.includes(char)) continue;
      if (char !== "“" && !(inPairs && isOpen) && peek(AFTER_STRING[place], at + 1)) break;
      // To read on would turn the next field, or a whole finding, into text.
      if (peek(inPairs ? SEVERITY_KEY : ANY_REPLY_KEY)) giveUp("a string is not closed");
      if (char === '"') note('a " inside a string is not escaped as \\", or a comma is missing after it');
      isOpen = !isOpen && char !== "”" && (char === "“" || BEFORE_QUOTATION.test(text.charAt(at - 1)));
    }
    if (at >= text.length) giveUp("a string is not closed");
    if (text[at] === "”") note("a string is not in straight double quotes");
    const raw = text.slice(from, at++);
    const unknown = [...raw.matchAll(ESCAPE)].find(([found]) => !IS_JSON_ESCAPE.test(found));
    if (unknown) note("a backslash is not written as \\\\", from + unknown.index);
    return unescaped(raw, unknown !== undefined);
  }

  /** Reads the items up to `closer`. */
  function items(closer: string, readItem: () => void, mayStayOpen = () => false): void {
    at++;
    while (skipSpace() !== closer) {
      readItem();
      if (mayStayOpen() && peek(END_OF_REPLY)) {
        note(`the last ${closer} is missing`);
        return;
      }
      const next = skipSpace();
      if (next !== "," && next !== closer) note(`a comma or ${closer} is missing`);
      if (next === "," || next === "，") at++;
    }
    at++;
  }

  function object(depth: number): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    function readEntry() {
      const [whole, quote, name = "", colon] = peek(KEY) ?? giveUp("a key and its colon are missing");
      const key = name.trim().toLowerCase();
      if (entries.has(key) || key === "__proto__") giveUp(`the key "${key}" stands twice`);
      if (quote !== '"' || colon !== ":") note('a key is not written as "key":');
      at += whole.length;
      entries.set(key, value(depth, depth === 1 ? "top" : "inner"));
    }
    // Once its findings are complete, a reply that lacks the last brace lacks nothing else.
    items("}", readEntry, () => depth === 1 && entries.has("findings"));
    return Object.fromEntries(entries);
  }

  function value(depth: number, place: PlaceOfString): unknown {
    if (depth > DEEPEST) giveUp("it is nested too deeply");
    const char = skipSpace();
    if (char === "{") return object(depth + 1);
    if (char === "[") {
      const list: unknown[] = [];
      items("]", () => list.push(value(depth + 1, "list")));
      return list;
    }
    if (/["'“]/.test(char)) return string(place);
    const [word] = peek(BARE_VALUE) ?? giveUp("a value is missing");
    if (!/^(?:true|false|null|-?\d+(?:\.\d+)?)$/.test(word)) note("a value is not in double quotes");
    at += word.length;
    return Object.hasOwn(LITERALS, word.toLowerCase()) ? LITERALS[word.toLowerCase()] : word;
  }

  let read: Repair["read"];
  try {
    read = { value: object(1), end: at };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return { flaw: flaw ?? { what: "the object cannot be read", at: start }, read };
}

/** The object that opens at `start`, as its writer most likely meant it. */
export function repairObject(text: string, start: number): Repair {
  const paired = attempt(text, start, true);
  const unpaired = attempt(text, start, false).read;
  if (!paired.read) return { ...paired, read: unpaired };
  const isClear = !unpaired || JSON.stringify(unpaired) === JSON.stringify(paired.read);
  return isClear ? paired : { ...paired, read: { end: paired.read.end } };
}
