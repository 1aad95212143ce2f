import { isRandom } from "./looks.js";
import { ABOUT_A_SECRET, isWholeWord, kindOfName, type NameKind, secretWordsIn, type Word } from "./names.js";
import type { Span } from "./span.js";
import {
  BARE,
  bareAt,
  isAssignedSecret,
  isGenerated,
  isKnownNonSecret,
  isName,
  isSecretAlone,
  isTypicalPassword,
  matchAt,
  PLAIN,
  quotedAt,
  type Value,
  VERSION,
  WORD_WITH_SYMBOLS,
} from "./values.js";

// The general rule: a value that looks like a secret, shortly after a secret's name. It knows no language's syntax.

export const kind = "password or key";
/** The most characters between a name and its value. */
const REACH = 100;

/** It goes on past a dot only where it is assigned to, as in `jwt.secret.prod=…`. */
const REST_OF_NAME = /[\w-]{0,40}(?:(?:\.[\w-]{1,20}){1,3}(?=["']?(?: ?=(?!=)|:[ "'])))?/y;
const GOES_ON = /(?<=[\w-]{40})\w{4}|[/+]|@[\da-f]{40}|\.[a-z]{2,6}\//y;
/** As in `key: "Via", value: …`, where only the quoted name can say that the value is a secret. */
const NAMES_A_PAIR = /key["']? ?[:=] ?["'][A-Za-z_.-]{1,40}["'],?\s{0,40}["']?value/iy;
/** A constant such as `KEY_VIN`, handed to a call, names an entry of a map. */
const NAMES_AN_ENTRY = /\bKEY_[A-Z\d_]{1,40},/y;
/** What a declaration puts between a name and its sign: an array's brackets, or a property's accessors. */
const DECLARATOR = /\[\w{0,30}\](?= ?=)| \{ ?get;[\w ;]{0,30}\}(?= ?=)/y;
/** Between a name and the value that is assigned to it: closing quotes or markup, perhaps a type, and a sign. */
const SIGN =
  /(?<=cookie): [\w-]{1,40}=|(?:\\?["'`]\]?|\*\*)?(?:: ?(?:&?str|string))?[ \t]{0,40}(?::[=-]|=>|=(?!=)|:(?!:)|：|[是为為][:：]?)(?:\*\*)?[ \t]{0,40}|>(?=[^\s<]{6,500}<\/)|(?<=password|identified by) (?=')/iy;
/** Before a setting's default: `getenv("NAME", "…")`, `define('NAME', '…')` and `env.NAME || "…"`. */
const BEFORE_DEFAULT =
  /(?<=(?:env\w{0,20}|define|[gs]etProperty|env(?:iron)?\.\w{3,10})\(\s{0,20}["'][\w.]{1,60})["'],\s{0,20}(?:default ?= ?)?(?=["'])|(?:["'][)\]])? ?(?:\|\||\?\?|\?:| or) ?(?=["'`])/iy;
/** From a name in a heading to a value that is alone on a line below it, perhaps in a fence. */
const UNDER_HEADING =
  /(?<=(?:^|\n)\+?(?:#{1,6} |\*\*)[^\n]{0,60})(?: ?[(（][^\n]{1,30}[)）]| for [\w -]{1,30})?[*:： \t\r]{0,9}\n(?:\+?[ \t\r]{0,9}\n){0,3}(?:\+?(?:```|~~~)\w{0,12}\r?\n)?\+?[ \t]{0,9}`?(?=([!-_a-~]{6,500})`?[ \t\r]{0,9}(?:\n|$))/y;

const LONG_STRETCH = /[\w+/.~=:?-]{200,4000}/y;
/** Characters that can neither begin a value nor end the search for one. */
const FILLER = /[^\w+/~;\n"'`\\“‘「-]{1,100}/y;

const SETTINGS_FILE = /\.(?:ya?ml|ini|cfg|conf|cnf|properties|npmrc|pypirc)$|(?:^|\/)credentials$/i;
const PROGRAM = /\.(?:[ch](?:pp)?|cc|cs|java|[cm]?[jt]sx?|rs|dart)$/;
const STATEMENT_END = /(?<= = )[A-Za-z_]\w{0,40};\r?(?:\n|$)/y;
/** Where `password: "Wachtwoord"` is a label. */
const TRANSLATIONS = /(?:^|\/)(?:lang(?:uage)?s?|locales?|i18n|l10n|translations?)\//i;
/** A hash that the words before it call a commit's. */
const COMMIT =
  /(?<=(?:\b(?:commit|rev|revision|(?:fixed|removed|added|introduced|reverted) in)|提交)[ :：`]{1,3})[\da-f]{7,40}\b/iy;
/** What people call a "GPG key" is its fingerprint. */
const FINGERPRINT = /(?<=(?:gpg|pgp)[ _-]?keys?\W{1,4})(?:[\da-f]{40}|[\da-f]{16})\b/iy;

/** The words by which a setting holds or describes its value, as in `name: PASSWORD` and `value: …`. */
const OF_THE_VALUE = /\w*value|\w*default|type|str|string|sensitive|required/;
/** Another setting begins here. */
const OTHER_SETTING = new RegExp(
  String.raw`(?!(?:\w{1,20}:)?(?:${OF_THE_VALUE.source})\b)[\w-]{1,40}["']?(?:[ \t]{0,40}=(?!=)|:(?!:))`,
  "iy",
);
/** A value may be on a later line if this one leaves it open (`) {` does not), or that one calls it the value. */
const CONTINUES =
  /(?<=(?:[:=(,[|>+\\：]|(?<!\) ?)\{|[|>]-)(?:\s{0,6}```\w{0,12})?\s{0,9})\n|\n[+ \t-]{0,80}["']?(?:value|default)\b/iy;

/** Such as `--recv-keys`, `ParseID` or `VALUES`, which say better than an earlier name what comes next. */
function namesNoSecret(word: string): boolean {
  return kindOfName(word) === "other" || /[a-z](?:ID|Id|UUID)$|^VALUES$/.test(word);
}

/** The first generated or chosen value after `from`, if it comes before the next setting or statement. */
function valueNear(text: string, from: number, name: NameKind, isSure: boolean): Value | undefined {
  for (let at = from; at < Math.min(from + REACH, text.length); ) {
    if (text[at] === ";" || (text[at] === "\n" && !matchAt(CONTINUES, text, at))) return undefined;
    const commit = matchAt(COMMIT, text, text[at] === "`" ? at + 1 : at);
    if (commit) {
      at = commit.index + commit[0].length;
      continue;
    }
    const gap = text.slice(from, at);
    // After a call, a word such as `Http404` is code.
    const mayBeBare = name === "password" && !/(?:^|\w)\(/.test(gap);
    const quoted = quotedAt(text, at);
    const word = quoted ?? (mayBeBare ? bareAt(WORD_WITH_SYMBOLS, text, at) : undefined);
    if (word && name !== "maybe" && isTypicalPassword(word)) return word;
    const value = quoted && (quoted.text.length >= 40 || /\w{12}/.test(quoted.text)) ? quoted : undefined;
    const plain = bareAt(PLAIN, text, at);
    const candidate = value ?? plain;
    const isNext = gap === " " || gap === " is ";
    const isCall = !value && plain && text[at + plain.text.length] === "(";
    if (candidate && !isCall && isGenerated(candidate.text, isSure && (candidate.isQuoted || isNext))) {
      // What follows one of these marks is the rest of a path, a closing tag or an escape.
      const isFragment = !candidate.isQuoted && /(?:[.%]|::).$|<\/$/.test(gap + text[at]);
      return isFragment || isName(candidate.text) || isKnownNonSecret(candidate.text, candidate.isQuoted)
        ? undefined
        : candidate;
    }
    if (plain && (VERSION.test(plain.text) || namesNoSecret(plain.text.slice(-40)) || matchAt(OTHER_SETTING, text, at)))
      return undefined;
    at += plain?.text.length ?? matchAt(FILLER, text, at)?.[0].length ?? 1;
  }
  return undefined;
}

/** Words of syntax, and calls that only wrap a value. */
const GLUE = new RegExp(String.raw`[\w.]+\(|\b(?:\w+:\w*value|${OF_THE_VALUE.source}|or|key|b)\b`, "gi");

/** Whether what stands between a doubtful name and a value ties them together: prose, or syntax with no name in it. */
function joins(gap: string): boolean {
  const isProse = !/[[\]{}<>=_]|\w\(|["')],/.test(gap);
  return isProse || !/[a-z]|\),/i.test(gap.replace(GLUE, ""));
}

function defaultAt(text: string, nameEnd: number, name: NameKind): Value | undefined {
  const lead = matchAt(BEFORE_DEFAULT, text, nameEnd)?.[0];
  const value = lead ? quotedAt(text, nameEnd + lead.length) : undefined;
  // After `||` a plain word is as often a label, as in `password || "(none)"`.
  const isTelling = value && (lead?.includes(",") || /\d/.test(value.text));
  return isTelling && isAssignedSecret(value, name, false) ? value : undefined;
}

function valueUnderHeading(text: string, nameEnd: number, name: NameKind): Value | undefined {
  const [lead = "", value] = matchAt(UNDER_HEADING, text, nameEnd) ?? [];
  // Under a comment, which looks like a heading, a line such as `PORT=3000` is code.
  if (!value || /=[^=]/.test(value) || !isSecretAlone(value, name)) return undefined;
  return { text: value, start: nameEnd + lead.length, isQuoted: false };
}

function secretAfter(text: string, word: Word, isSettingsFile: boolean): Value | undefined {
  const wordEnd = word.start + word.text.length;
  const before = text.slice(Math.max(0, word.start - 20), word.start);
  if (!isWholeWord(before, word.text, text.slice(wordEnd, wordEnd + 2))) return undefined;
  const rest = /[a-z]$/i.test(word.text) ? (matchAt(REST_OF_NAME, text, wordEnd)?.[0] ?? "") : "";
  // The word is part of a path or a host's name, or turned up by chance in base64.
  if (matchAt(GOES_ON, text, wordEnd + rest.length) || (/^[A-Za-z0-9+/]{20}$/.test(before) && isRandom(before)))
    return undefined;
  // As in `credentials.retrieve(id)`, which is given the id of a secret, and in `secrets.GPG_KEY` and `keys()`.
  if (/s$/i.test(word.text) && /^(?:\.\w+\(|\.[A-Z]+_|\(\))/.test(text.slice(wordEnd, wordEnd + 20))) return undefined;
  // A closing tag says nothing of what follows it.
  if (/<\/\w*$/.test(before)) return undefined;
  const name = kindOfName(before + word.text);
  if (matchAt(NAMES_AN_ENTRY, text, word.start)) return undefined;
  if (name === "other" || ABOUT_A_SECRET.test(rest) || matchAt(NAMES_A_PAIR, text, word.start)) return undefined;

  const nameEnd = wordEnd + rest.length + (matchAt(DECLARATOR, text, wordEnd + rest.length)?.[0].length ?? 0);
  // In `a ? "password" : "text"` the colon assigns nothing, nor does it after a quoted sentence.
  const isSentence = /^\w*(?: \w*){3,}$/.test(before) && /["']/.test(text.charAt(nameEnd));
  const sign = isSentence || /\? ?["']\w*$/.test(before) ? undefined : matchAt(SIGN, text, nameEnd)?.[0];
  if (sign) {
    const at = nameEnd + sign.length;
    const assigned = quotedAt(text, at) ?? bareAt(BARE, text, at);
    const isSetting = isSettingsFile || sign === ">" || (sign === "=" && /^[A-Z]+$/.test(word.text));
    if (assigned && isAssignedSecret(assigned, rest ? "maybe" : name, isSetting)) return assigned;
  }
  const placed = rest ? undefined : (defaultAt(text, nameEnd, name) ?? valueUnderHeading(text, nameEnd, name));
  if (placed) return placed;
  const isSure = name !== "maybe" && !rest;
  const near = valueNear(text, nameEnd, name, isSure);
  return near && (isSure || sign || joins(text.slice(nameEnd, near.start))) ? near : undefined;
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** A fingerprint, a GUID in braces, or a row of a table of ids whose name is that of a product such as `LastPass`. */
function isId(text: string, word: Word, { text: value, start }: Value): boolean {
  if (matchAt(FINGERPRINT, text, start)) return true;
  const count = (part: string) => part.match(UUID)?.length ?? 0;
  if (count(value) === 1 && text.slice(start - 1, start + value.length).includes("{")) return true;
  return (
    word.text.startsWith("Pass") && count(value) === 1 && count(text.slice(Math.max(0, start - 200), start + 240)) > 2
  );
}

/** In `password = buffer1;`, a program assigns a variable. */
function isVariable(text: string, path: string, { text: value, start }: Value): boolean {
  return PROGRAM.test(path) && matchAt(STATEMENT_END, text, start) !== null && !isGenerated(value, true);
}

/** Values that look like secrets and follow a secret's name, in code, settings or prose. */
export function* findNamedValues(text: string, path: string): Generator<Span> {
  const isSettingsFile = SETTINGS_FILE.test(path);
  const isLabel = (value: string) => TRANSLATIONS.test(path) && !/\d/.test(value) && !isGenerated(value, false);
  let resumeAt = 0;
  for (const word of secretWordsIn(text)) {
    if (word.start < resumeAt) continue;
    const value = secretAfter(text, word, isSettingsFile);
    // Without the jump, each further name in a long stretch would have the same stretch read again.
    resumeAt = value
      ? value.start + value.text.length
      : word.start + (matchAt(LONG_STRETCH, text, word.start)?.[0].length ?? 0) - REACH;
    if (!value || isLabel(value.text) || isId(text, word, value) || isVariable(text, path, value)) continue;
    yield { start: value.start, end: resumeAt, kind };
  }
}
