import { isObject } from "../json.js";
import type { Locate, Locator } from "../subject/anchors.js";
import { fold } from "../subject/fold.js";
import { clipToTokens } from "../system/tokens.js";
import type { Language } from "../terms.js";
import { type Answer, type Cited, citedIn, isFault, listIn, lowerKeys, readAnswer, textIn } from "./answer.js";
import { JUDGEMENTS, type Judgement } from "./criteria.js";
import type { Question } from "./ledger.js";
import type { Citation } from "./types.js";

/** Code checks the proof: `met` needs a line of code and a line of a test that are really there. */

const MOST_CITED = 6;
/** A shorter quote could be found in almost any file, and so proves nothing. */
const SHORTEST_QUOTE = 8;
const PROSE = /\.(?:md[cx]?|markdown|txt|rst|adoc|org)$/i;

const LACKS = {
  en: {
    answer:
      "The seat gave no usable answer for it. If it is built, say so with --addressed, and the seat is asked again.",
    code: "The seat called it met, but cited no code that is in the project.",
    tests: "The seat called it met, but cited no test that is in the project.",
  },
  zh: {
    answer: "该席位未对此条给出可用的回答。若已实现，请用 --addressed 说明，该席位会被再次询问。",
    code: "该席位称已满足，但引用的代码在项目中不存在。",
    tests: "该席位称已满足，但引用的测试在项目中不存在。",
  },
};

const QUOTED: Record<Language, (quotes: string) => string> = {
  en: (quotes) => ` It quoted ${quotes}.`,
  zh: (quotes) => `它引用的是 ${quotes}。`,
};

interface Claim {
  status?: Judgement["status"];
  reason: string;
  code: Cited[];
  tests: Cited[];
}

/** Where a seat answers twice for one criterion, the worse answer counts. */
function claimFor(id: string, { criteria }: Answer): Claim | undefined {
  const claims = listIn(criteria)
    .flatMap((entry) => (isObject(entry) ? [lowerKeys(entry)] : []))
    .filter((entry) => fold(textIn(entry.id)) === fold(id))
    .map((entry) => ({
      status: JUDGEMENTS.find((known) => known === fold(textIn(entry.status))),
      reason: textIn(entry.reason),
      code: citedIn(entry.code).slice(0, MOST_CITED),
      tests: citedIn(entry.tests).slice(0, MOST_CITED),
    }));
  return claims.find(({ status }) => status !== "met") ?? claims[0];
}

/** The specification's own words prove nothing, so only a quote outside the subject counts. */
function found(cited: Cited[], locate: Locate): Citation[] {
  return cited.flatMap(({ quote, ...hint }) => {
    const anchor = fold(quote).length >= SHORTEST_QUOTE ? locate(quote, { ...hint, isOnlyThere: true }) : null;
    return anchor?.outside ? { file: anchor.file, line: anchor.line, quote, excerpt: anchor.excerpt } : [];
  });
}

/** Why a seat's word does not count, with the quotes that it gave in vain. */
function reasonFor(lacks: NonNullable<Judgement["lacks"]>, claim: Claim | undefined, language: Language): string {
  const given = lacks === "answer" ? [] : (claim?.[lacks] ?? []);
  const quotes = given.flatMap(({ file, quote }) => (quote ? `"${clipToTokens(quote, 40)}" (${file})` : []));
  return LACKS[language][lacks] + (quotes.length > 0 ? QUOTED[language](quotes.join(", ")) : "");
}

async function check(ids: string[], answer: Answer, locator: Locator, language: Language): Promise<Judgement[]> {
  const claims = ids.map((id) => ({ id, claim: claimFor(id, answer) }));
  const cited = claims.flatMap(({ claim }) => (claim ? [...claim.code, ...claim.tests] : []));
  const locate = await locator(cited.map(({ file }) => file));
  return claims.map(({ id, claim }): Judgement => {
    const tests = found(claim?.tests ?? [], locate).filter(({ file }) => !PROSE.test(file));
    const isTest = ({ file, line }: Citation) => tests.some((test) => test.file === file && test.line === line);
    const code = found(claim?.code ?? [], locate).filter((one) => !isTest(one));
    if (claim?.status && (claim.status !== "met" || (code.length > 0 && tests.length > 0))) {
      return { id, status: claim.status, reason: claim.reason, code, tests };
    }
    const lacks = !claim?.status ? "answer" : code.length === 0 ? "code" : "tests";
    return {
      id,
      status: lacks === "tests" ? "untested" : "missing",
      reason: reasonFor(lacks, claim, language),
      code,
      tests,
      lacks,
    };
  });
}

function askForProof(lacking: Judgement[]): string {
  const faults = lacking.map(({ id, lacks }) => {
    const fault =
      lacks === "answer" ? 'has no entry with a valid "status"' : `has no quote in "${lacks}" that was found`;
    return `- ${JSON.stringify(id)} ${fault}`;
  });
  return `These criteria do not count as met:\n${faults.join("\n")}\nA quote must be a whole line, copied exactly from the file that you name. The specification is no proof, and one line cannot be both code and test. Reply again with the JSON object, with entries for these criteria alone: give the proof, or the true status.`;
}

interface Proving {
  locator: Locator;
  language: Language;
  /** Gives the seat's next reply in the same conversation, or "" if it has none. */
  askAgain(words: string): Promise<string>;
}

/** The answer with a judgement on every criterion of its question. A seat that owes proof is asked for it once. */
export async function withJudgements(answer: Answer, { criteria }: Question, proving: Proving): Promise<Answer> {
  if (!criteria) return answer;
  const { locator, language } = proving;
  const ids = criteria.map(({ criterion }) => criterion.id);
  const first = await check(ids, answer, locator, language);
  const lacking = first.filter(({ lacks }) => lacks);
  if (lacking.length === 0) return { ...answer, judgements: first };
  const again = readAnswer(await proving.askAgain(askForProof(lacking)), "", []);
  if (isFault(again)) return { ...answer, judgements: first };
  const second = await check(ids, again, locator, language);
  // The second reply can supply what was owed, and can take back a "met". It cannot take back an objection.
  const judgements = first.map((one, at) => {
    const next = second[at] as Judgement;
    const takesBack = one.status === "met" && next.status !== "met" && !next.lacks;
    return takesBack || (one.lacks && next.lacks !== "answer") ? next : one;
  });
  const verdict = answer.verdict === "APPROVED" ? again.verdict : answer.verdict;
  return { ...answer, verdict, findings: [...answer.findings, ...again.findings], judgements };
}
