import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { DelphiError, DelphiInputError } from "../errors.js";
import { type Decoded, decodePlain, isGuess, unixLines } from "../system/decode.js";
import { DECISIONS_FILE } from "../system/project.js";
import { DECISIONS, SEVERITIES } from "../terms.js";
import { fold } from "./fold.js";
import { realProjectFile } from "./notes.js";
import { readUserBytes } from "./read-file.js";
import { maskSecrets } from "./secrets.js";
import type { Note } from "./subject.js";

/** An entry of `.delphi-decisions.yaml`: a finding that the team has settled for as long as its quote stands. */
export interface Decision {
  kind: (typeof DECISIONS)[number];
  file: string;
  quote: string;
  title: string;
  severity: (typeof SEVERITIES)[number];
  reason: string;
}

const words = (what: string) => z.string(`must be ${what}`).check(z.trim(), z.minLength(1, `must be ${what}`));
const oneOf = <T extends string>(choices: readonly [T, ...T[]]) =>
  z.pipe(
    z.string(`must be one of ${choices.join(", ")}`).check(z.trim(), z.toLowerCase()),
    z.enum(choices, `must be one of ${choices.join(", ")}`),
  );

const LINE_SUFFIX = /(?::L?|#L)\d+(?:[-:]L?\d+)?$/;
/** In these a `#` may be part of the text, as in "ticket #123", where YAML would drop it and all that follows. */
const FREE_TEXTS = ["quote", "title", "reason"];

const Entry = z.looseObject(
  {
    kind: oneOf(DECISIONS),
    file: words("a path from the project's root").check(
      z.refine(
        (path) => !LINE_SUFFIX.test(path),
        "must be the path alone, with no line number: the quote gives the place",
      ),
    ),
    quote: words("the text that the finding is about"),
    title: words("the finding's title"),
    severity: oneOf(SEVERITIES),
    reason: words("the reason for the decision"),
  },
  "must have kind, file, quote, title, severity and reason",
);

const File = z.strictObject(
  {
    format: z.literal("1", "must be 1. A later format needs a later xp-gate"),
    decisions: z.optional(z.union([z.literal(""), z.array(z.unknown())], "must be a list")),
  },
  "must have the keys format and decisions, and no others",
);

/** `where` completes "In …". Every value is read as text, so that a quote such as `404` or `true` stays one. */
export async function parseDecisions(saved: string, where = DECISIONS_FILE): Promise<Decision[]> {
  const { LineCounter, parseDocument, isNode, isScalar } = (await import("yaml")).default;
  const text = unixLines(saved);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, schema: "failsafe", prettyErrors: false });
  const refusal = (offset: number, fault: string) =>
    new DelphiInputError(`In ${where}, line ${lineCounter.linePos(offset).line}: ${fault}. Mend it, and commit it.`);
  const [slip] = document.errors;
  if (slip) throw refusal(slip.pos[0], `this is not YAML (${slip.message}). Put a text with : or # in quotes`);
  if (document.contents === null) return [];

  function checked<T>(schema: z.ZodMiniType<T>, value: unknown, at: PropertyKey[]): T {
    const { data, error } = schema.safeParse(value);
    const [issue] = error?.issues ?? [];
    if (!issue) return data as T;
    const path = [...at, ...issue.path, ...("keys" in issue ? issue.keys.slice(0, 1) : [])];
    const nodes = path.map((_, cut) => document.getIn(path.slice(0, path.length - cut), true));
    const name = issue.path.at(-1) ?? (at.length > 0 ? "each decision" : "the file");
    throw refusal(nodes.find(isNode)?.range?.[0] ?? 0, `${String(name)} ${issue.message}`);
  }

  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw refusal(Math.max(0, text.search(/[:-] \*/)), `${String(error)}. Put a text that starts with * in quotes`);
  }
  return (checked(File, content, []).decisions || []).map((entry, at) => {
    for (const key of FREE_TEXTS) {
      const node = document.getIn(["decisions", at, key], true);
      const end = isScalar(node) && node.type === "PLAIN" ? node.range?.[1] : undefined;
      if (end !== undefined && /^[ \t]*#/.test(text.slice(end))) {
        throw refusal(end, `${key} would end at the #. Put the text in quotes, or the comment on a line of its own`);
      }
    }
    const { kind, file, quote, title, severity, reason } = checked(Entry, entry, ["decisions", at]);
    const masked = (said: string) => maskSecrets(said).text;
    const path = file.replaceAll("\\", "/").replace(/^\.\//, "");
    return { kind, file: path, quote: masked(quote), title: masked(title), severity, reason: masked(reason) };
  });
}

/** The text of a decisions file. A guessed encoding could garble its paths and quotes, and for good once written back. */
export function decisionsText(file: Decoded | null): string {
  if (file && !isGuess(file)) return file.text;
  throw new DelphiInputError(`${DECISIONS_FILE} is not UTF-8 text. Save it as UTF-8, and commit it.`);
}

/** The decisions file as it is on the disk, with its line ends. Empty when there is none. */
export function readDecisionsFile(root: string): string {
  const path = join(root, DECISIONS_FILE);
  if (!existsSync(path)) return "";
  return decisionsText(decodePlain(readUserBytes(realProjectFile(root, path), DECISIONS_FILE).bytes));
}

/** Why a review would refuse the file as it is on the disk, if it would. */
export async function faultOfDecisions(root: string): Promise<string | undefined> {
  try {
    const text = readDecisionsFile(root);
    if (text) await parseDecisions(text);
    return undefined;
  } catch (error) {
    if (error instanceof DelphiError) return error.message;
    throw error;
  }
}

/** An entry lapses when its quote is gone. `texts` has the present text of the entries' files. */
export function stillStanding(decisions: Decision[], texts: Map<string, string>): Decision[] {
  const folded = new Map([...texts].map(([path, text]) => [path, fold(maskSecrets(text, path).text)]));
  return decisions.filter(({ file, quote }) => fold(quote) !== "" && folded.get(file)?.includes(fold(quote)));
}

export function decisionsOn(decisions: Decision[], files: { path: string }[]): Decision[] {
  return decisions.filter(({ file }) => files.some(({ path }) => path === file));
}

export function noteOfDecisions(decisions: Decision[]): Note[] {
  const label = "The team's decisions. These findings are settled and do not block: do not raise them";
  return decisions.length > 0
    ? [{ label, text: decisions.map((decision) => JSON.stringify(decision)).join("\n") }]
    : [];
}

/**
 * The file's text with these entries at its end. One that an entry `covers` already gives that entry its kind and reason.
 * Comments and line ends stay.
 */
export async function withEntries(
  text: string,
  added: Decision[],
  covers: (entry: Decision, added: Decision) => boolean,
): Promise<string> {
  const present = await parseDecisions(text);
  const { parseDocument, isSeq } = (await import("yaml")).default;
  const document = parseDocument(unixLines(text));
  if (!document.has("format")) document.set("format", 1);
  if (!isSeq(document.get("decisions"))) document.set("decisions", document.createNode([]));
  const list = document.get("decisions");
  for (const decision of added) {
    const covering = [...present.entries()].filter(([, entry]) => covers(entry, decision));
    for (const [at, { kind, reason }] of covering) {
      if (kind !== decision.kind) document.setIn(["decisions", at, "kind"], decision.kind);
      if (reason !== decision.reason) document.setIn(["decisions", at, "reason"], decision.reason);
    }
    if (!isSeq(list) || covering.length > 0) continue;
    present.push(decision);
    list.flow = false;
    list.add(document.createNode(decision));
  }
  const written = document.toString({ lineWidth: 0 });
  return text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written;
}
