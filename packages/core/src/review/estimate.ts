import { SeatError } from "../models/faults.js";
import type { Seat } from "../models/model.js";
import { questionsOfRound } from "../protocol/rounds.js";
import { forecastLine } from "../report/plan.js";
import type { FrontEnd } from "../request.js";
import { LIKELY_REPLY, sumSpent } from "../seat/budget.js";
import { TOOLS } from "../seat/lookups.js";
import { tokensOfRequest } from "../seat/paid-turns.js";
import { firstKey } from "../seat/port.js";
import { listenerOf } from "../seat/progress.js";
import type { Spent } from "../store/record.js";
import { awaitsAnotherTurn, turnsIn } from "../store/turns.js";
import type { Chunk } from "../subject/chunks.js";
import type { Note } from "../subject/subject.js";
import { amount, counted } from "../system/numbers.js";
import { plainLine } from "../system/plain.js";
import { estimateTokens } from "../system/tokens.js";
import { callOf, forecastOf } from "./forecast.js";
import type { OpenReview } from "./open.js";
import type { Run } from "./run.js";

/** Input tokens of a first round, all seats together. */
const LARGE_REVIEW = 500_000;
/** The same, from which a review needs a person's yes or a budget. */
const RUNAWAY_REVIEW = 3_000_000;
const MOST_NAMED = 5;

const firstQuestions = ({ record, schedule }: OpenReview) => questionsOfRound(schedule, schedule.firstRound, record);

/** What the first round asks, and what each seat would spend on the questions that have no stored answer. */
export function estimateOf(run: Run, open: OpenReview, seats: Seat[], questions = firstQuestions(open)) {
  const { record, schedule, prompts, lookUps, epoch } = open;
  const store = turnsIn(run.store);
  const writePrompt = prompts.ofRound(schedule.firstRound, record);
  const openings: { seat: Seat; tokens: number }[] = [];
  const bySeat = seats.map((seat) => {
    const { role, model, endpoint, channel } = seat;
    const calls = questions.flatMap((question): Spent[] => {
      const prompt = writePrompt(role, question, { isLean: false, tools: lookUps ? TOOLS : [] });
      const stored = store.read(firstKey(epoch, seat, prompt));
      if (stored && !awaitsAnotherTurn(stored)) return [];
      const inputTokens = tokensOfRequest(prompt.request);
      openings.push({ seat, tokens: inputTokens });
      return [callOf(seat, inputTokens, 0, LIKELY_REPLY)];
    });
    return { role, model, endpoint, channel, ...sumSpent(calls) };
  });
  const { rules, isPartial, firstRound, lastRound, ballotRoom } = schedule;
  const laterRounds = rules.isOneRoundPerRun || isPartial ? 0 : Math.max(0, lastRound - firstRound);
  const forecast = forecastOf(openings, { turns: lookUps?.turns ?? 0, laterRounds, ballotRoom });
  return { parts: [...new Set(questions.map(({ part }) => part))], seats: bySeat, ...forecast };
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
export function sizeNotice(run: Run, { parts, seats, ...forecast }: ReturnType<typeof estimateOf>): string | undefined {
  const { calls, input_tokens, cost } = sumSpent(seats);
  if (input_tokens <= LARGE_REVIEW) return undefined;
  const price = cost === undefined ? "" : `, at a cost of about ${amount(cost)}`;
  const remedy = run.rules.isDiff
    ? 'Add what need not be read to "ignore" in the config.'
    : "Leave out what need not be read.";
  return `This is a large review: its openings take about ${counted(input_tokens, "input token")} in ${counted(calls, "call")}${price}. ${forecastLine(forecast)} The largest files are ${largestFiles(parts.flat(), run.subject.given)}. ${remedy}`;
}

/** Before anything is paid or written, tells of a large review. It asks on a terminal, and refuses a runaway without one. */
export async function confirmSize(run: Run, open: OpenReview, seats: Seat[], frontEnd: FrontEnd): Promise<void> {
  const estimate = estimateOf(run, open, seats);
  const text = sizeNotice(run, estimate);
  if (!text) return;
  const isUnbounded = !frontEnd.confirm && (run.request.budget ?? run.config.budget) === undefined;
  if (isUnbounded && sumSpent(estimate.seats).input_tokens > RUNAWAY_REVIEW) {
    const { input_tokens, output_tokens } = estimate.likely;
    const allow = `To send it all, a person gives --budget ${input_tokens + output_tokens}, sets "budget" in the config, or runs it on a terminal.`;
    throw new SeatError("SIZE_DECLINED", `${text} Nothing was sent. ${allow}`);
  }
  listenerOf(frontEnd)({ type: "notice", text });
  if ((await frontEnd.confirm?.("Send it?")) === false) {
    throw new SeatError("SIZE_DECLINED", "The review was not started, and nothing was sent.");
  }
}
