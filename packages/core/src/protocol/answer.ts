import { isObject } from "../json.js";
import type { SeatVerdict, Severity, Stance } from "../terms.js";
import type { Judgement } from "./criteria.js";
import { type Broken, type JsonObject, scanReply } from "./reply-json.js";
import { retractionIn } from "./reply-prose.js";
import { isRefusal, severityIn, stanceIn, verdictIn } from "./reply-words.js";

/** A place as a seat gives it. The line only tells which copy of the quote is meant. */
export interface Cited {
  file: string;
  quote: string;
  line?: number;
}

export interface Raised extends Cited {
  severity: Severity;
  title: string;
  detail: string;
  fix: string;
  replacement?: string;
  cites?: Cited[];
}

export interface Position {
  id: string;
  stance: Stance;
  reason: string;
  sameAs: string;
  /** The seat gave it for the item that holds this id, which it did not split. */
  isOfItem?: boolean;
}

/** A seat's valid reply. */
export interface Answer {
  verdict: SeatVerdict;
  confidence: number;
  findings: Raised[];
  positions: Position[];
  /** What the reply has under this key, and what that comes to once code has checked the proof. */
  criteria?: unknown;
  judgements?: Judgement[];
}

/** Why a reply is no answer. `problem` completes "The reply …", for the seat's second try and for the user. */
export interface Fault {
  fault: string;
  problem: string;
}

export const CUT_OFF: Fault = { fault: "INVALID_CUT_OFF", problem: "stopped before it was complete" };

export function isFault(read: unknown): read is Fault {
  return isObject(read) && "fault" in read;
}

const LONGEST_TEXT = 4000;
const MOST_CITES = 4;
const LISTS = ["findings", "issues", "blockers", "gaps", "gaps_found"];
const WRAPPER = /^(?:review|result|response|answer|reply)$/;
const NOTHING = /^(none|n\/a|no issues?( found)?|无|没有|暂无|-)?[.。]?$/i;

/** A model's value as bounded text. */
export function textIn(value: unknown): string {
  if (value === undefined || value === null) return "";
  return (typeof value === "string" ? value : JSON.stringify(value)).trim().slice(0, LONGEST_TEXT).toWellFormed();
}

export function listIn(value: unknown): unknown[] {
  return [value ?? []].flat();
}

export function lowerKeys(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key.trim().toLowerCase(), value]));
}

/** The object itself, or the one inside `{"review": {…}}`. */
function unwrapped(value: JsonObject): JsonObject {
  const object = lowerKeys(value);
  const [[key, inner] = [""], ...others] = Object.entries(object);
  return others.length === 0 && WRAPPER.test(key) && isObject(inner) ? inner : value;
}

/** From a `line` such as 12, "L12" or "第12行", or from a file given as `path:12`. */
function lineIn({ line, file }: JsonObject): { line?: number } {
  const number = Number(/-?\d+/.exec(textIn(line))?.[0] ?? /:L?(\d+)/.exec(textIn(file))?.[1]);
  return number > 0 ? { line: number } : {};
}

export function citedIn(list: unknown): Cited[] {
  return listIn(list).flatMap((value) => {
    const item = isObject(value) ? lowerKeys(value) : { file: value };
    const file = textIn(item.file ?? item.path);
    return file ? { file, quote: textIn(item.quote), ...lineIn({ ...item, file }) } : [];
  });
}

function citesIn(finding: JsonObject): { cites?: Cited[] } {
  const cites = citedIn(finding.cites ?? finding.citations);
  return cites.length > 0 ? { cites: cites.slice(0, MOST_CITES) } : {};
}

/** Code that may be applied as it stands, so it keeps its indentation and is never cut short. */
function replacementIn({ replacement }: JsonObject): { replacement?: string } {
  const isWhole = typeof replacement === "string" && replacement.trim() !== "" && replacement.length <= LONGEST_TEXT;
  return isWhole ? { replacement: replacement.toWellFormed() } : {};
}

function raisedIn(value: unknown): Raised[] {
  if (!isObject(value) && NOTHING.test(textIn(value))) return [];
  const item = isObject(value) ? lowerKeys(value) : { title: value };
  const detail = textIn(item.detail ?? item.description);
  const [quote, file, fix] = [textIn(item.quote), textIn(item.file), textIn(item.fix)] as const;
  const severity = severityIn(item.severity);
  // Small models fill in the severity alone. It counts like any other finding, but its JSON is no title.
  const isBlank = Object.entries(item).every(([key, field]) => key === "severity" || !textIn(field));
  const fallback = isBlank ? "A finding with no text" : textIn(value);
  const title = textIn(item.title) || (detail || quote || fallback).slice(0, 120).toWellFormed();
  return [{ severity, title, detail, quote, file, fix, ...replacementIn(item), ...lineIn(item), ...citesIn(item) }];
}

function idIn(value: unknown): string {
  return textIn(value)
    .toUpperCase()
    .replace(/^(?=\d)/, "F");
}

function positionIn(value: unknown): Position[] {
  const item = isObject(value) ? lowerKeys(value) : {};
  const stance = stanceIn(item.stance);
  return stance ? [{ id: idIn(item.id), stance, reason: textIn(item.reason), sameAs: idIn(item.same_as) }] : [];
}

/** On the scale of 1 to 10, also from a fraction or a percentage. The middle, when the seat gave none. */
function confidenceIn(value: unknown): number {
  const number = Number.parseFloat(textIn(value));
  if (!Number.isFinite(number)) return 5;
  const scaled = number > 0 && number < 1 ? number * 10 : number > 10 ? number / 10 : number;
  return Math.min(10, Math.max(1, Math.round(scaled)));
}

function answerIn(object: JsonObject): Answer | undefined {
  const verdict = verdictIn(object.verdict);
  const findings = LISTS.flatMap((key) => listIn(object[key]).flatMap(raisedIn));
  const positions = listIn(object.positions).flatMap(positionIn);
  const criteria = "criteria" in object && { criteria: object.criteria };
  return verdict && { verdict, confidence: confidenceIn(object.confidence), findings, positions, ...criteria };
}

/** Without what a model may change when it copies JSON out of a document or a diff. */
function squeeze(text: string): string {
  return text.replace(/^(\d+: ?)?[+-]?/gm, "").replace(/[\s\\]/g, "");
}

/** A little of the seat's own text, on one line, to show it which place is meant. */
function excerpt(text: string): string {
  return `«${text.slice(0, 80).replace(/[\s\p{C}]+/gu, " ")}»`;
}

function invalidJson(text: string, { flaw: { what, at } }: Broken): Fault {
  const before = text.slice(0, at).split("\n");
  const place = `line ${before.length}, column ${(before.at(-1)?.length ?? 0) + 1}`;
  const near = excerpt(text.slice(Math.max(0, at - 20), at + 20));
  return { fault: "INVALID_JSON", problem: `was not valid JSON: ${what}, at ${place}, near ${near}` };
}

function ambiguous(problem: string): Fault {
  return { fault: "INVALID_AMBIGUOUS", problem };
}

function noVerdict(own: JsonObject | undefined, wasCopied: boolean): Fault {
  const problem = own
    ? `gave ${excerpt(textIn(own.verdict))} as its "verdict", which is neither a plain approval nor a refusal`
    : wasCopied
      ? 'only repeated a verdict that stands in the subject (a seat\'s own approval must differ, as by a "summary")'
      : 'had no JSON object with a "verdict" key at its top level';
  return { fault: "INVALID_NO_VERDICT", problem };
}

const NAMES_FAULTS = /critical|major|blocker|issue|concern/i;

function saysSomething(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(saysSomething)
    : Boolean(value) && !NOTHING.test(textIn(value));
}

/** Whether a part of a reply that is not read has a blocking severity, or anything under a key that names faults. */
function holdsFinding(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, inner]) => {
    if (/^severity$/i.test(key)) return !NOTHING.test(textIn(inner)) && severityIn(inner) !== "minor";
    return NAMES_FAULTS.test(key) ? saysSomething(inner) : holdsFinding(inner);
  });
}

/** What else in the reply speaks against its approving objects. */
function doubtAboutApproval(
  approvals: JsonObject[],
  others: { object: JsonObject; source: string }[],
  broken: Broken[],
  prose: string,
): Fault | undefined {
  const retraction = retractionIn(
    prose,
    [...others, ...broken].map(({ source }) => source),
  );
  if (retraction) return ambiguous(`approved in its JSON, but said ${excerpt(retraction)} outside it`);
  const unread = approvals.flatMap(Object.entries).filter(([key]) => key !== "positions" && !LISTS.includes(key));
  // A misplaced quote can leave valid JSON, with the findings inside a key.
  const [garbled] = unread.find(([key]) => /[{}[\]",\n]/.test(key)) ?? [];
  if (garbled) return { fault: "INVALID_JSON", problem: `had a misplaced quote, which made ${excerpt(garbled)} a key` };
  const hasStray =
    others.some(({ object }) => "severity" in object || "findings" in object) ||
    holdsFinding(Object.fromEntries(unread));
  return hasStray ? ambiguous('approved, but had a finding outside its list of "findings"') : undefined;
}

/**
 * Reads a seat's reply. `shown` is the text that it was given, from which no approval may be copied, and `ballot` the
 * blockers on which it must take a position.
 */
export function readAnswer(text: string, shown: string, ballot: string[]): Answer | Fault {
  if (text.trim() === "") return { fault: "INVALID_EMPTY", problem: "was empty" };
  const { objects, broken, prose, unfinished } = scanReply(text);
  if (unfinished) return CUT_OFF;
  const brokenAnswers = broken.filter(({ source }) => /verdict|severity|findings/i.test(source));
  // Broken JSON is read by guesswork, which may cost a subject a round but must never let one through.
  const unusable = brokenAnswers.find(({ guess = {} }) => !isRefusal(lowerKeys(unwrapped(guess)).verdict));
  if (unusable) return invalidJson(text, unusable);

  const all = [...objects, ...brokenAnswers.map(({ guess = {}, source }) => ({ value: guess, source }))].map(
    ({ value, source }) => {
      const inner = unwrapped(value);
      return { source: inner === value ? source : JSON.stringify(inner), object: lowerKeys(inner) };
    },
  );
  const stated = all.filter(({ object }) => "verdict" in object);
  const several = ambiguous(`held ${stated.length} JSON objects with a "verdict", where one is wanted`);
  if (stated.length > 8) return several;
  const shownJson = /verdict/i.test(shown) && stated.length > 0 ? squeeze(shown) : "";
  const own = stated
    .filter(({ object, source }) => verdictIn(object.verdict) !== "APPROVED" || !shownJson.includes(squeeze(source)))
    .map(({ object }) => object);
  const answers = own.map(answerIn);
  if (new Set(answers.map((answer) => JSON.stringify(answer))).size > 1) return several;

  const [answer] = answers;
  if (!answer) return noVerdict(own[0], stated.length > 0);
  const others = all.filter(({ object }) => !("verdict" in object));
  const doubt = answer.verdict === "APPROVED" && doubtAboutApproval(own, others, broken, prose);
  if (doubt) return doubt;

  const missing = ballot.filter((id) => !answer.positions.some((position) => position.id === id));
  if (missing.length === 0) return answer;
  const problem = `took no position on ${missing.join(", ")} (each needs an entry in "positions" whose "stance" is "agree", "disagree" or "resolved")`;
  return { fault: "INVALID_MISSING_POSITIONS", problem };
}
