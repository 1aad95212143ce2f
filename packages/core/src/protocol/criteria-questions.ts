import { type Chunk, runsBy } from "../subject/chunks.js";
import { questionsFor } from "./ballot.js";
import { blockerOf, type Criterion, isDeferred, unmetCriteria } from "./criteria.js";
import { isOpen } from "./finding.js";
import type { Question } from "./ledger.js";
import type { Schedule } from "./rounds.js";
import type { Ledger } from "./types.js";

/** Questions of the `usual` size are added until a seat has as many as it takes `atOnce`. Then they grow, up to `most`. */
const CRITERIA_PER_QUESTION = { usual: 10, most: 25, atOnce: 8 };

/** Batches of about one size, which split a requirement only if it is larger than a batch. */
function batchesOf(criteria: Criterion[]): Criterion[][] {
  const { usual, most, atOnce } = CRITERIA_PER_QUESTION;
  const { length } = criteria;
  const count = Math.min(Math.ceil(length / usual), Math.max(atOnce, Math.ceil(length / most)));
  const batches = Array.from({ length: count }, (): Criterion[] => []);
  let before = 0;
  for (const requirement of runsBy(criteria, (a, b) => a.file === b.file && a.requirement === b.requirement)) {
    const isSplit = requirement.length > length / count;
    for (const [at, criterion] of requirement.entries()) {
      batches[Math.floor(((before + (isSplit ? at : 0)) * count) / length)]?.push(criterion);
    }
    before += requirement.length;
  }
  return batches.filter((batch) => batch.length > 0);
}

const holds = (chunk: Chunk, { file, line }: Criterion) =>
  line !== null && chunk.file === file && line >= chunk.line && line < chunk.line + chunk.lines.length;

/** The requirements that these criteria stand in, and their files' openings, where terms are defined. */
function textFor(batch: Criterion[], part: Chunk[]): Chunk[] {
  if (batch.some(({ line }) => line === null)) return part;
  const sections = part.flatMap((chunk) => (batch.some((criterion) => holds(chunk, criterion)) ? chunk.section : []));
  const isOpening = ({ file, line }: Chunk) => line === 1 && batch.some((criterion) => criterion.file === file);
  return part.filter((chunk) => sections.includes(chunk.section) || isOpening(chunk));
}

/**
 * The questions of one round on a subject that has criteria. Each unsettled criterion is in exactly one. While the text
 * is unread, one question for each part also shows the whole list, so that the seats can tell what it leaves out.
 */
export function questionsOnCriteria(schedule: Schedule, round: number, ledger: Ledger): Question[] {
  const { parts, ballotRoom, firstRound, isListChecked } = schedule;
  const { criteria = [], findings, rounds } = ledger;
  const isBlind = round === 1;
  const checksList = round === firstRound && !isListChecked;
  // The blocker of a criterion that has left the list is voted on like any other.
  const keys = new Set<string | undefined>(criteria.map(({ key }) => key));
  const others = isBlind ? [] : findings.filter((finding) => isOpen(finding) && !keys.has(finding.criterion));
  const onText = questionsFor(parts, others, checksList, ballotRoom, rounds.at(-1)?.refused_chunks);
  // A deferred criterion is judged once for these files, and goes to no ballot.
  const unsettled = unmetCriteria(ledger).filter((one) => one.status === "unchecked" || !isDeferred(one, findings));
  const homeOf = (criterion: Criterion) =>
    parts.find((part) => part.some((chunk) => holds(chunk, criterion))) ?? parts[0];

  const questions = parts.flatMap((part): Question[] => {
    const batches = batchesOf(unsettled.filter((criterion) => homeOf(criterion) === part));
    const whole = onText.filter((question) => question.part === part);
    return Array.from({ length: Math.max(batches.length, whole.length) }, (_, at) => {
      const batch = batches[at] ?? [];
      return {
        ...(whole[at] ?? { part: textFor(batch, part), blockers: [] }),
        criteria: batch.map((criterion) => ({
          criterion,
          blocker: isBlind ? undefined : blockerOf(criterion, findings),
          isDeferred: isDeferred(criterion, findings),
        })),
        ...(whole[at] && { restOfList: criteria.filter((criterion) => !batch.includes(criterion)) }),
      };
    });
  });
  // A waiver approves nothing, so the seats vote even when no criterion is left.
  return questions.length > 0 ? questions : [{ part: parts[0]?.slice(0, 1) ?? [], blockers: [], criteria: [] }];
}

/** Shares a question's criteria among the shorter questions that it was split into. */
export function withCriteriaOf({ criteria, restOfList }: Question, shorter: Question[]): Question[] {
  if (!criteria) return shorter;
  const size = Math.ceil(criteria.length / shorter.length);
  return shorter.map((question, at) => {
    const mine = criteria.slice(at * size, (at + 1) * size);
    const moved = criteria.flatMap((asked) => (mine.includes(asked) ? [] : asked.criterion));
    return { ...question, criteria: mine, restOfList: restOfList && [...moved, ...restOfList] };
  });
}
