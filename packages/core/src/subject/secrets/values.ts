import { isRandom, isStandIn, SHORTEST_RANDOM } from "./looks.js";
import type { NameKind } from "./names.js";

// Where a value ends, and whether it is a secret, given the kind of name that stands before it.

const QUOTED = /(\\?["'`])([ -~]{6,4000}?)\1|[“‘「]([!-~]{6,500})[”’」]/y;
/** Up to white space, a quote, a closing tag or the next setting of a query or a connection string. */
export const BARE = /(?:(?!<\/|[&;,][\w-]{1,40}=|["'`\\])[!-~]){6,500}/y;
export const PLAIN = /[\w+/~-][\w+/.~-]{0,4000}={0,2}/y;
export const WORD_WITH_SYMBOLS = /(?<![\w./-])[A-Za-z][\w!@#$%&*]{5,40}(?![\w!@#$%&*(/:+=~-]|\.\w)/y;
/** Words joined by separators or in camel case, as in names and paths. */
const WORDS =
  /^[@#:./~_$-]{0,3}(?:[A-Za-z]+\d{0,3}[_.:/-]+)+[A-Za-z]+\d{0,3}(?:\.\d)?$|^[A-Za-z][a-z]{2,}\d{0,3}(?:\.?[A-Z][a-z]{2,}\d{0,3})+$/;
export const VERSION = /^v?\d+\.\d+\.\d+(?:-|$)/;
const NOT_A_VALUE = new RegExp(
  [
    /^\w+:\/\/|^(?:\.{0,2}|~)\/[\w.-]+\/[a-z]|^(\/|%2F)\/?[a-z]{4,}\1|\.(?:[cm]?js|json|pem|txt|png|jpe?g|svg|html|pdf|zip|csv)$/, // an address or a path
    /^[A-Za-z_$][\w$.]*\([\w$., ()]*\);?$|\.[a-z]{4,40}\(/, // a call
    /\\[bdnstuwx]|\[\^|a-z|\(\?|^\^.*\$$/, // a regular expression or escapes
    /%[ds]\W{1,3}%[ds]/, // a format
    /^[A-Za-z]{1,20}=[\w%.-]{1,40},[A-Za-z]{1,20}=/, // a list of pairs, as `cn=admin,dc=org`
    /^(?:[a-z_]{3,20}(?::[\w,]{1,40})?(?:\||$)){2,}$|^(?:min|max):\d+$/, // rules of validation, as `required|min:8`
    /^GHSA-|^(?:FK|IDX|UNIQ|fk|idx|uniq)_/, // an advisory, or an index of a database
    /^(?:(?:AES|aes|RSA|rsa|SHA|sha|SM|TLS)(?:-?\d|[-/_]|SSA-|ES-)|PBKDF2|Hmac[A-Z]|[Aa]rgon2(?:id?|d)$)[\w/-]{0,30}$/, // an algorithm
    VERSION,
    /^0x[\da-fA-F]{1,16}$/, // a number
    /^MII..[DTjz]CC|^MII...ANBgkq|^AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh)/, // a certificate or a public key
  ]
    .map((part) => part.source)
    .join("|"),
);
/** A member such as `padding.PKCS1v15`, or a type such as `Uint256`. */
const CODE = /^[a-z]{4,40}\.[A-Za-z_]\w{0,40}$|^[\w.]{1,40}\.[a-z]{5,40}$|^[A-Z][a-z]{1,9}(?:128|256|384|512)$/;
const CONSTANT = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
/** A word and a number, with a symbol or a capital, as rules for passwords demand. */
const CHOSEN = /^[A-Za-z]{3,}(?:\d+[!@#$%&*]+|[!@#$%&*]+\d+)$|^[A-Z][a-z][A-Za-z]{2,30}_?\d{3,10}$/;
/** In quotes no code is at stake, so `P@ssw0rd` counts too. */
const CHOSEN_IN_QUOTES = /^(?=.*\d)(?=.*[!@$*])[A-Za-z][\w!@#$%&*]{7,40}$/;
const KEYWORD = /^(?:required|optional|string|hidden|include|undefined|boolean)$/i;

export interface Value {
  text: string;
  start: number;
  isQuoted: boolean;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** A closing quote looks like an opening one, so what stands between two quotes may be the code between two strings. */
function isOneString(text: string): boolean {
  if (/^[\w+/=.~-]+$/.test(text)) return true;
  // Generated symbols, as in WordPress's keys, seldom repeat themselves. Code and prose do.
  const isVaried = new Set(text).size >= 38 && text.length <= 80 && !/[a-z]{7}|["']/.test(text);
  const hasNoOperands = /^(?=.*[#@^])[^ "'`]{32,80}$/.test(text) && isRandom(text);
  return (
    isVaried ||
    hasNoOperands ||
    !/[ "'`]|^[,;:.)\]}]|^(?:\+|&&|\|\||[=!]=)|[(,=[+]$/.test(text.replace(/(?<=\w)==?$/, ""))
  );
}

export function quotedAt(text: string, at: number): Value | undefined {
  const [, quote = "“", straight, curly] = matchAt(QUOTED, text, at) ?? [];
  const inner = straight ?? curly;
  return inner && isOneString(inner) ? { text: inner, start: at + quote.length, isQuoted: true } : undefined;
}

export function bareAt(pattern: RegExp, text: string, at: number): Value | undefined {
  const bare = matchAt(pattern, text, at)?.[0].replace(/[.,;}]$/, "");
  return bare ? { text: bare, start: at, isQuoted: false } : undefined;
}

export const isGenerated = (value: string, lenient: boolean) =>
  value.length >= SHORTEST_RANDOM && isRandom(value, lenient);

/** Whether what is assigned to a name is the secret itself, and not code, a label or a stand-in. */
export function isAssignedSecret({ text, isQuoted }: Value, name: NameKind, isSetting: boolean): boolean {
  const isLiteral = isQuoted || isSetting;
  if (isKnownNonSecret(text, isLiteral)) return false;
  // Outside quotes, brackets and operators are code, which must never be hidden.
  if (!isQuoted && /[()[\]{}<>|;,]|&&/.test(text) && !(isSetting && /[A-Za-z0-9]{16}/.test(text))) return false;
  if (isGenerated(text, name !== "maybe") && (isLiteral || !WORDS.test(text))) return true;
  if (name === "maybe" || (name === "secret" && text.length < 12 && !(isQuoted && CHOSEN.test(text)))) return false;
  // What is left was chosen by a person, such as `hunter2`.
  const isMixed = /\d/.test(text) && /[a-z]/i.test(text);
  const namesItself = /pass|pwd|secret|token|key|credential/i.test(text);
  if (!isLiteral) return isMixed && !namesItself && !WORDS.test(text) && !/[._][a-z]{4}|=./i.test(text);
  if (name === "password" && !namesItself) return !KEYWORD.test(text) && !/^[./~]/.test(text);
  return isMixed && !WORDS.test(text);
}

/** Whether a value that looks like a secret is code, a stand-in or some public thing. */
export function isKnownNonSecret(text: string, isLiteral: boolean): boolean {
  return (!isLiteral && CODE.test(text)) || isStandIn(text) || NOT_A_VALUE.test(text);
}

export function isName(text: string): boolean {
  return (WORDS.test(text) || CONSTANT.test(text)) && !/[A-Za-z0-9]{16}/.test(text);
}

/** A password made by the usual rules, which needs no sign before it to be known. */
export function isTypicalPassword({ text, isQuoted }: Value): boolean {
  return (CHOSEN.test(text) || (isQuoted && CHOSEN_IN_QUOTES.test(text))) && !isKnownNonSecret(text, isQuoted);
}

/** Whether a word that stands by itself under a secret's name, as in a table's cell, is that secret. */
export function isSecretAlone(text: string, name: NameKind): boolean {
  const isPassword = name === "password" && (CHOSEN.test(text) || /^\d{6,}$/.test(text));
  const isPlain = !CONSTANT.test(text) && (name === "password" || isGenerated(text, name === "secret"));
  return isPassword || (isPlain && isAssignedSecret({ text, start: 0, isQuoted: false }, name, false));
}
