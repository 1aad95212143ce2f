import type { Span } from "./span.js";

// Every pattern starts at a fixed word and has bounded repeats, so that no input makes a search quadratic.
const TOKEN_SHAPES: [kind: string, shape: RegExp][] = [
  ["AWS access key", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/],
  ["GitHub token", /gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{22}/],
  ["GitLab token", /gl(?:pat|rt|dt|ptt)-[\w-]{20}/],
  ["Slack token", /(?:xox[abeoprs]|xapp)-\d[\w-]{9}/],
  ["Stripe key", /[sr]k_(?:live|test)_[A-Za-z0-9]{16}|whsec_[A-Za-z0-9]{24}/],
  ["Google key", /AIza[\w-]{30}|GOCSPX-[\w-]{20}|ya29\.[\w-]{20}/],
  ["npm token", /npm_[A-Za-z0-9]{30}/],
  ["PyPI token", /pypi-AgE[\w-]{30}/],
  ["Hugging Face token", /hf_[A-Za-z0-9]{30}/],
  ["cloud access key", /LTAI[A-Za-z0-9]{12}|AKID[A-Za-z0-9]{28}|do[por]_v1_[a-f0-9]{60}/],
  [
    "private key",
    /AGE-SECRET-KEY-1[A-Z0-9]{50}|LS0tLS1CRUdJTi[A-Za-z0-9]{0,14}(?:UFJJVkFU|BSSVZBV|QUklWQVRF)[\w+/=]{0,20000}/,
  ],
  ["JSON web token", /eyJ[\w-]{8,500}\.eyJ[\w-]{4,8000}\.[\w-]{8}/],
  ["API key", /sk-(?:ant|proj|or|svcacct|admin)-[\w-]{20}|sk-(?=[\w-]{0,40}(?:[A-Z]|[a-z0-9]{16}))[\w-]{20}/],
  ["API key", /(?:gsk_|xai-|pplx-|r8_|shpat_|lin_api_)[A-Za-z0-9]{32}|(?:nvapi-|dckr_pat_|hvs\.)[\w-]{24}/],
  ["API key", /SG\.[\w-]{20,30}\.[\w-]{30}/],
];

// A token may follow a diff's minus, an underscore or an escaped line end, but not the rest of a word.
const TOKEN = new RegExp(
  `(?:\\b|_|\\\\[nrt])(?:${TOKEN_SHAPES.map(([, shape]) => `(${shape.source})`).join("|")})([\\w-]*)`,
  "g",
);

function* tokens(text: string): Generator<Span> {
  for (const match of text.matchAll(TOKEN)) {
    const which = TOKEN_SHAPES.findIndex((_, at) => match[at + 1] !== undefined);
    const end = match.index + match[0].length;
    const length = `${match[which + 1]}${match.at(-1)}`.length;
    yield { start: end - length, end, kind: TOKEN_SHAPES[which]?.[0] ?? "token" };
  }
}

const REFERENCE = /^[$%][A-Za-z_(]\w*[%)]?$|[$#]\{|\$\(|\{\{|^[<{[]|^%\(|^(?:env|file|process\.env)[:.]/;
const PLACEHOLDER = /^(?:your|my|the|some)[-_]|placeholder|change[-_]?me|redacted|^(?:x+|[*.…]+)$|\.\.\.$/i;

function standsIn(value: string): boolean {
  return REFERENCE.test(value) || PLACEHOLDER.test(value);
}

/** Each of these ends with the secret, as its only group. */
const IN_CONTEXT: [kind: string, pattern: RegExp][] = [
  [
    "password in a URL",
    /:\/\/[^\s:/?#"'`<>]{0,200}:(?!(?:pass(?:word)?|pwd|secret)@)([^\s/?#"'`<>]{1,500})(?=@[\w[$<{])/g,
  ],
  ["token in a URL", /:\/\/((?=[a-z]{0,99}\d)[\w-]{24,200})(?=@\w)/gi],
  [
    "token in a URL",
    /[?&](?:access_token|api_?key|token|secret|password|sig|key)=((?=[a-z%_-]{0,99}\d)[\w%.~+-]{16,2000})/gi,
  ],
  ["webhook", /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks|\/bot\/v2\/hook)\/([\w/-]{24,200})/g],
  ["authorization header", /\bBearer ((?=[A-Za-z._~+/-]{0,99}\d)[\w.~+/=-]{16,8000})/g],
  ["authorization header", /authorization["']?[:=, ]{1,4}["']?(?:basic|token) ((?![a-z]{1,15}\b)[\w+/=]{12,2000})/gi],
  ["password", /;(?:password|pwd|accountkey|sharedaccesskey)=([^\s;"'`()]{6,200})(?=[;"'`\r\n]|$)/gi],
];

function* inContext(text: string): Generator<Span> {
  for (const [kind, pattern] of IN_CONTEXT) {
    for (const { 0: whole, 1: value = "", index } of text.matchAll(pattern)) {
      const end = index + whole.length;
      if (!standsIn(value)) yield { start: end - value.length, end, kind };
    }
  }
}

const ASSIGNMENT = new RegExp(
  [
    /(?<name>pass(?:word|wd|phrase)|[_.]pass|pwd|secret|token|_auth|密码|密钥|(?:api|access|secret|private|signing|encryption|master|app)[_-]?key(?:[_-]base)?)/,
    /(?:\\?["']\]?)?(?:: ?(?:&?str|string))?(?<sign>[ \t]{0,40}(?::=|=>|[:=：])[ \t]{0,40})/,
    /(?:(?<quote>\\?["'`])(?<quoted>[^\s"'`\\]{6,4000})(?=\k<quote>)|(?<bare>[\w!@#$%^&*+/=.~-]{6,500})(?=[ \t\r\n，。]|$))/,
  ]
    .map((part) => part.source)
    .join(""),
  "gi",
);

const SETTINGS_FILE = /\.(?:ya?ml|ini|cfg|conf|cnf|properties|npmrc|pypirc)$|(?:^|\/)credentials$/i;
/** Names, paths and addresses: words joined by separators, where a secret has digits or symbols among its letters. */
const WORDS = /^[@#:./~_-]{0,3}(?:[A-Za-z]+\d{0,3}[_.:/-]+)+[A-Za-z]+\d?$|^\w+:\/\//;
/** Words in camel case, such as `base64Text` and `Schema.Uint8Array`. */
const IDENTIFIER = /^[A-Za-z][a-z]{2,}\d{0,3}(?:\.?[A-Z][a-z]{2,}\d{0,3})+$/;

function isRandom(value: string): boolean {
  const flips = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || (value.length >= 16 && flips > value.length / 6);
}

/** Whether what is assigned to a secret's name is the secret itself, rather than code, a label or a stand-in. */
function isEvident({ name = "", sign, quoted, bare = "" }: Record<string, string | undefined>, path: string): boolean {
  const value = quoted ?? bare;
  if (standsIn(value) || /[^\x21-\x7e]|\w\(.*\)/.test(value)) return false;
  const isPassword = /pass|pwd|密码/i.test(name);
  const isSetting = SETTINGS_FILE.test(path) || (sign === "=" && /^[A-Z_]+$/.test(name));
  const namesItself = /pass|pwd|secret|token|key/i.test(value);
  if (!isPassword && value.length < 12) return false;
  if (quoted === undefined && !isSetting) {
    return isRandom(value) && !namesItself && !WORDS.test(value) && !IDENTIFIER.test(value);
  }
  if (isPassword && !namesItself) return !/^(?:required|optional|string|hidden|include|undefined)$|^[./~]/i.test(value);
  if (namesItself && !/\d/.test(value)) return false;
  return isRandom(value) && !(WORDS.test(value) && value.length < 32 && !/\d{3}/.test(value));
}

function* assignments(text: string, path: string): Generator<Span> {
  for (const { 0: whole, groups = {}, index } of text.matchAll(ASSIGNMENT)) {
    if (!isEvident(groups, path)) continue;
    const end = index + whole.length;
    yield { start: end - (groups.quoted ?? groups.bare ?? "").length, end, kind: "password or key" };
  }
}

/** Tokens of a well-known shape, and credentials that their surroundings give away. The most telling kinds come first. */
export function findCredentials(text: string, path: string): Span[] {
  return [...tokens(text), ...inContext(text), ...assignments(text, path)];
}
