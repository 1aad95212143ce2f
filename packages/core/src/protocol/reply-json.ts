import { parse, visit } from "jsonc-parser";

export type JsonObject = Record<string, unknown>;

/** What a reply holds outside its reasoning. */
interface Scanned {
  objects: { value: JsonObject; source: string }[];
  /** Things that open like an object and cannot be read as one, or hold a key twice. */
  broken: string[];
  prose: string;
  /** An object or a reasoning block never ends. */
  unfinished: boolean;
}

const TAGS = "think|thinking|thought|reasoning|reflection|analysis|scratchpad|seed:think";
const CLOSING_TAG = `</(?:${TAGS})>|◁/think▷|\\[/THINK\\]`;
const LANDMARK = `(?<close>${CLOSING_TAG})|(?<open><(?:${TAGS})>|◁think▷|\\[THINK\\])|\\{\\s{0,200}["']`;
const DEEPEST = 32;
/** Each restart may have scanned to the end of the reply, so their number bounds the time. */
const MOST_RESTARTS = 8;
/** A reply with more is a model that repeats itself. */
const MOST_OBJECTS = 1000;

/** The offset after the object that opens at `start`, or -1. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length && depth <= DEEPEST; at++) {
    const char = text[at];
    if (inString) {
      if (char === "\\") at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "{" || char === "[") depth++;
    else if ((char === "}" || char === "]") && --depth === 0) return at + 1;
  }
  return -1;
}

/** Trailing commas, comments and raw line breaks in strings are let through. A repeated key could hide a finding. */
function readObject(source: string): JsonObject | null {
  const text = source.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/gs, (string) =>
    string.replace(/[\n\r\t]/g, (char) => JSON.stringify(char).slice(1, -1)),
  );
  const keys: Set<string>[] = [];
  const spoil = () => {
    throw new SyntaxError();
  };
  try {
    const visitor = {
      onObjectBegin: () => void keys.push(new Set()),
      onObjectEnd: () => void keys.pop(),
      onObjectProperty(name: string) {
        const key = name.trim().toLowerCase();
        if (keys.at(-1)?.has(key) || key === "__proto__") spoil();
        keys.at(-1)?.add(key);
      },
      onError: spoil,
    };
    visit(text, visitor, { allowTrailingComma: true });
  } catch {
    return null;
  }
  return parse(text, [], { allowTrailingComma: true });
}

/** One pass over a reply. A tag inside an object's string is text, and what comes before a closing tag is reasoning. */
export function scanReply(text: string): Scanned {
  const blank = (): Scanned => ({ objects: [], broken: [], prose: "", unfinished: false });
  const landmark = new RegExp(LANDMARK, "gi");
  const closingTag = new RegExp(CLOSING_TAG, "gi");
  const afterClosingTag = (from: number) => {
    closingTag.lastIndex = from;
    return closingTag.test(text) ? closingTag.lastIndex : -1;
  };
  let scanned = blank();
  let restarts = 0;
  let opened = 0;
  let nextClose = afterClosingTag(0);
  for (let at = 0; ; ) {
    landmark.lastIndex = at;
    const found = landmark.exec(text);
    scanned.prose += ` ${text.slice(at, found?.index)}`;
    if (!found) return scanned;
    at = landmark.lastIndex;
    if (nextClose >= 0 && nextClose <= at) nextClose = afterClosingTag(at);
    if (found.groups?.close) {
      scanned = blank();
      continue;
    }
    if (found.groups?.open) {
      if (nextClose < 0) return { ...scanned, unfinished: true };
      at = nextClose;
      continue;
    }
    if (++opened > MOST_OBJECTS) return { ...scanned, unfinished: true };
    const end = endOfObject(text, found.index);
    const source = end < 0 ? "" : text.slice(found.index, end);
    const value = source ? readObject(source) : null;
    if (value) scanned.objects.push({ value, source });
    else if (nextClose >= 0) {
      // A half-written object, in reasoning that has only its closing tag.
      if (++restarts > MOST_RESTARTS) return { ...scanned, unfinished: true };
      at = nextClose;
      scanned = blank();
      continue;
    } else if (end < 0) return { ...scanned, unfinished: true };
    else scanned.broken.push(source);
    at = end;
  }
}
