import { CONTEXT_OVERFLOW, hasCode, NO_TOOLS } from "../models/faults.js";
import type { Seat } from "../models/model.js";
import { mayBeAccepted } from "../protocol/accepted.js";
import type { Answer } from "../protocol/answer.js";
import { withJudgements } from "../protocol/criteria-proof.js";
import type { Question, SeatAnswer } from "../protocol/ledger.js";
import { afterBareRefusal } from "../protocol/prompts.js";
import type { RoundPorts } from "../protocol/rounds.js";
import { mergeSpecifications, readSpecification } from "../protocol/specification.js";
import type { Decision, ModeRules, Specification } from "../protocol/types.js";
import { type IsAccepted, owingReason, readVote, reasonsForRefusal, unlessOverruled } from "../protocol/vote.js";
import type { FrontEnd } from "../request.js";
import type { LookUpMade } from "../store/turns.js";
import type { Locator } from "../subject/anchors.js";
import type { Chunk } from "../subject/chunks.js";
import { type Language, perRole, ROLES, type Role } from "../terms.js";
import { fromAllSeats } from "./all-seats.js";
import type { Meter } from "./budget.js";
import { type Answered, converse, type Reader } from "./conversation.js";
import { distinctModels } from "./distinct-models.js";
import { TOOLS } from "./lookups.js";
import { askWithinWindow } from "./overflow.js";
import { paidTurns } from "./paid-turns.js";
import { firstKey, type Shared } from "./port.js";
import { listenerOf, seatProgress } from "./progress.js";
import type { Prompt, Prompts, PromptWriter } from "./prompt.js";

export interface PanelInSession {
  ask: RoundPorts["ask"];
  /** One more call for each part of an approved design, to the first seat. */
  specify(parts: Chunk[][]): Promise<Specification>;
  /** What each seat has read, searched for or listed so far. */
  opened(): Record<Role, string[]>;
  /** Every distinct look-up of this run, with a digest of what it found. An approval holds only while they do. */
  lookUpsMade(): LookUpMade[];
  warnings(): string[];
}

interface Setup extends Pick<Shared, "seats" | "store" | "epoch" | "lookUps"> {
  prompts: Prompts;
  rules: ModeRules;
  decisions: Decision[];
  meter: Meter;
  locator: Locator;
  language: Language;
  /** Called as each answer arrives, with all of this round's so far, so that a kill loses no blocker. */
  onAnswer?(soFar: SeatAnswer[]): Promise<void>;
}

/** The seat's reply to one more remark. It is empty where the seat gave none, short of a fault of the call. */
function replyTo(given: Answered<Answer>, words: string): Promise<string> {
  return given
    .followUp(words, (text) => text)
    .then(
      ({ value }) => value,
      (error) => {
        const isNoReply = ["INVALID_CUT_OFF", "INVALID_NO_VOTE", CONTEXT_OVERFLOW].some((code) => hasCode(error, code));
        return isNoReply ? "" : Promise.reject(error);
      },
    );
}

/** Whatever keeps a seat from giving its reason, its refusal stands. */
async function askedWhy(answer: Answer, given: Answered<Answer>, isAccepted: IsAccepted): Promise<Answer> {
  const reasons = reasonsForRefusal(await replyTo(given, afterBareRefusal(answer)), isAccepted);
  return { ...answer, findings: [...answer.findings, ...reasons] };
}

/** Puts the protocol's questions to real seats. */
export function panelInSession(
  { prompts, rules, meter, decisions, locator, language, ...setup }: Setup,
  frontEnd: FrontEnd,
): PanelInSession {
  const { seats, store, epoch, lookUps } = setup;
  const emit = listenerOf(frontEnd);
  const progress = seatProgress(emit);
  const opened = perRole(() => new Set<string>());
  const made = new Map<string, LookUpMade>();
  const withoutTools = new Set<Seat>();
  const pay = paidTurns(meter, progress, frontEnd);
  const shared: Shared = {
    ...setup,
    paidTurn(seat, request, toolLoop) {
      if (request.tools.length > 0) lookUps?.prepare();
      return pay(seat, request, toolLoop);
    },
    checkDistinct: distinctModels((key) => store?.forget(key)),
    onLookUp(seat, { opened: what, read }) {
      if (read) made.set(JSON.stringify(read), read);
      if (!what) return;
      opened[seat.role].add(what);
      progress.note(seat, what);
    },
  };

  function askSeat<T>(
    seat: Seat,
    question: Question,
    writePrompt: PromptWriter,
    readerOf: (prompt: Prompt) => Reader<T>,
  ) {
    const promptOf = (asked: Question, isLean: boolean) =>
      writePrompt(seat.role, asked, { isLean, tools: lookUps && !withoutTools.has(seat) ? TOOLS : [] });
    async function ask(asked: Question, isLean: boolean): Promise<Answered<T> & { question: Question }> {
      const prompt = promptOf(asked, isLean);
      try {
        return { ...(await converse(shared, seat, prompt, readerOf(prompt))), question: asked };
      } catch (error) {
        if (!hasCode(error, NO_TOOLS) || prompt.request.tools.length === 0) throw error;
        withoutTools.add(seat);
        return ask(asked, isLean);
      }
    }
    const markTooLong = (prompt: Prompt) => store?.write(firstKey(epoch, seat, prompt), { too_long: true });
    return askWithinWindow({ promptOf, ask, markTooLong }, question);
  }

  return {
    async ask(round, questions, ledger) {
      const answered: SeatAnswer[] = [];
      const inSeatOrder = () => ROLES.flatMap((role) => answered.filter((one) => one.role === role));
      const writePrompt = prompts.ofRound(round, ledger);
      const isAccepted: IsAccepted = (raised) => mayBeAccepted(raised, ledger.findings, decisions);
      emit({ type: "round", round, calls: questions.length * seats.length });
      const conversations = new Map<SeatAnswer, Answered<Answer>>();
      const all = await fromAllSeats(seats, questions, progress, async (seat, whole) => {
        const { role } = seat;
        const readerOf =
          ({ question }: Prompt): Reader<Answer> =>
          (text, shown) =>
            readVote(text, shown, { role, question, rules, isAccepted });
        const answers: SeatAnswer[] = [];
        for (const given of await askSeat(seat, whole, writePrompt, readerOf)) {
          const { question, value, model } = given;
          const askAgain = (words: string) => replyTo(given, words);
          const judged = await withJudgements(value, question, { locator, language, askAgain });
          const one = { role, question, answer: unlessOverruled(judged, question, isAccepted), model };
          conversations.set(one, given);
          answers.push(one);
        }
        answered.push(...answers);
        await setup.onAnswer?.(inSeatOrder());
        return answers;
      });
      const owing = owingReason(all, round, isAccepted);
      const unexplained = seats.filter(({ role }) => owing.some((one) => one.role === role));
      await fromAllSeats(unexplained, owing, progress, async (seat, one) => {
        if (one.role !== seat.role) return [];
        one.answer = await askedWhy(one.answer, conversations.get(one) as Answered<Answer>, isAccepted);
        await setup.onAnswer?.(inSeatOrder());
        return [];
      });
      return all;
    },
    async specify(parts) {
      emit({ type: "specification" });
      const written = await fromAllSeats(seats.slice(0, 1), parts, progress, (seat, part) =>
        askSeat(seat, { part, blockers: [] }, prompts.ofSpecification, () => readSpecification),
      );
      return mergeSpecifications(written.map(({ value }) => value));
    },
    opened: () => perRole((role) => [...opened[role]].sort()),
    lookUpsMade: () => [...made.values()],
    warnings: () =>
      seats
        .filter((seat) => withoutTools.has(seat))
        .map(
          ({ role, model }) =>
            `The ${role} seat (${model}) takes no tools, so it reviewed from the prompt alone and looked nothing up.`,
        ),
  };
}
