import { SeatError } from "../models/faults.js";
import { type Seat, textOfRequest } from "../models/model.js";
import { questionsFor } from "../protocol/ballot.js";
import { isOpen } from "../protocol/finding.js";
import type { FrontEnd } from "../request.js";
import { costOf, LIKELY_REPLY, sumSpent } from "../seat/budget.js";
import { TOOLS } from "../seat/lookups.js";
import { firstKey } from "../seat/port.js";
import { listenerOf } from "../seat/progress.js";
import type { Spent } from "../store/record.js";
import { awaitsAnotherTurn, turnsIn } from "../store/turns.js";
import type { Chunk } from "../subject/chunks.js";
import type { Note } from "../subject/subject.js";
import { amount, counted } from "../system/numbers.js";
import { plainLine } from "../system/plain.js";
import { estimateTokens } from "../system/tokens.js";
import type { OpenReview } from "./open.js";
import type { Run } from "./run.js";

/** Input tokens of a first round, all seats together. */
const LARGE_REVIEW = 500_000;
const MOST_NAMED = 5;

function firstQuestions({ record, schedule: { parts, ballotRoom, firstRound } }: OpenReview) {
  return questionsFor(parts, firstRound === 1 ? [] : record.findings.filter(isOpen), true, ballotRoom);
}

/** What the first round asks, and what each seat would spend on the questions that have no stored answer. */
export function estimateOf(run: Run, open: OpenReview, seats: Seat[], questions = firstQuestions(open)) {
  const { record, schedule, prompts, lookUps, epoch } = open;
  const store = turnsIn(run.store);
  const wording = prompts.ofRound(schedule.firstRound, record);
  const bySeat = seats.map((seat) => {
    const { role, model, endpoint, channel, prices } = seat;
    const calls = questions.flatMap((question): Spent[] => {
      const prompt = wording(role, question, { isLean: false, tools: lookUps ? TOOLS : [] });
      const stored = store.read(firstKey(epoch, seat, prompt));
      if (stored && !awaitsAnotherTurn(stored)) return [];
      const inputTokens = estimateTokens(textOfRequest(prompt.request) + JSON.stringify(prompt.request.tools));
      const cost = costOf({ inputTokens, cachedTokens: 0, outputTokens: LIKELY_REPLY }, prices);
      return [{ calls: 1, input_tokens: inputTokens, cached_tokens: 0, output_tokens: LIKELY_REPLY, cost }];
    });
    return { role, model, endpoint, channel, ...sumSpent(calls) };
  });
  return { parts: [...new Set(questions.map(({ part }) => part))], seats: bySeat };
}

function largestFiles(chunks: Chunk[], given: Note[]): string {
  const sizes = new Map(given.map(({ label, text }) => [label, estimateTokens(text)]));
  for (const { file, tokens } of chunks) sizes.set(file, (sizes.get(file) ?? 0) + tokens);
  return [...sizes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_NAMED)
    .map(([file, tokens]) => `${plainLine(file || "the text", 200)} (${counted(tokens, "token")})`)
    .join(", ");
}

/** What to tell the user of a review that costs more than they may expect. Nothing for any other. */
export function sizeNotice(run: Run, { parts, seats }: ReturnType<typeof estimateOf>): string | undefined {
  const { calls, input_tokens, cost } = sumSpent(seats);
  if (input_tokens <= LARGE_REVIEW) return undefined;
  const price = cost === undefined ? "" : `, at a cost of about ${amount(cost)}`;
  const remedy = run.rules.isDiff
    ? 'Add what need not be read to "ignore" in the config.'
    : "Leave out what need not be read.";
  return `This is a large review: its first round takes about ${counted(input_tokens, "input token")} in ${counted(calls, "call")}${price}. The largest files are ${largestFiles(parts.flat(), run.subject.given)}. ${remedy}`;
}

/** Before anything is paid or written, tells of a large review, and asks where there is a terminal. */
export async function confirmSize(run: Run, open: OpenReview, seats: Seat[], frontEnd: FrontEnd): Promise<void> {
  const text = sizeNotice(run, estimateOf(run, open, seats));
  if (!text) return;
  listenerOf(frontEnd)({ type: "notice", text });
  if ((await frontEnd.confirm?.("Send it?")) === false) {
    throw new SeatError("SIZE_DECLINED", "The review was not started, and nothing was sent.");
  }
}
