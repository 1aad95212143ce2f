import { CONTEXT_OVERFLOW, hasCode, NO_TOOLS } from "../models/faults.js";
import type { Seat } from "../models/model.js";
import { mayBeAccepted } from "../protocol/accepted.js";
import { type Answer, readAnswer } from "../protocol/answer.js";
import { isBlocker } from "../protocol/finding.js";
import type { Question, SeatAnswer } from "../protocol/ledger.js";
import { afterBareRefusal } from "../protocol/prompts.js";
import { type IsAccepted, impliedPositions, isBareRefusal, reasonsForRefusal } from "../protocol/refusal.js";
import type { RoundPorts } from "../protocol/rounds.js";
import { mergeSpecifications, readSpecification } from "../protocol/specification.js";
import type { Decision, Finding, ModeRules, Specification } from "../protocol/types.js";
import type { FrontEnd } from "../request.js";
import type { LookUpMade } from "../store/turns.js";
import type { Chunk } from "../subject/chunks.js";
import { perRole, ROLES, type Role } from "../terms.js";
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
  /** The answers that have come in to the last `ask`, whether or not it ended well. */
  answered(): SeatAnswer[];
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
  /** Called as each answer arrives, with all of this round's so far, so that a kill loses no blocker. */
  onAnswer?(soFar: SeatAnswer[]): Promise<void>;
}

/** The answer with a position on every blocker and a reason for any refusal. */
async function completed(
  given: Answered<Answer>,
  role: Role,
  ballot: Finding[],
  isAccepted: IsAccepted,
): Promise<Answer> {
  const answer = {
    ...given.value,
    positions: [...given.value.positions, ...impliedPositions(given.value, role, ballot)],
  };
  if (!isBareRefusal(answer, ballot, isAccepted)) return answer;
  // The seat has read the subject and named its only grounds, and a person has accepted each of them.
  if (answer.findings.some(isBlocker)) return { ...answer, verdict: "APPROVED" };
  const read = (text: string) => reasonsForRefusal(text, isAccepted);
  // Whatever keeps a seat from giving its reason, short of a fault of the call, its refusal stands.
  const { value } = await given.followUp(afterBareRefusal(answer), read).catch((error) => {
    const isNoReason = ["INVALID_CUT_OFF", "INVALID_NO_VOTE", CONTEXT_OVERFLOW].some((code) => hasCode(error, code));
    return isNoReason ? { value: read("") } : Promise.reject(error);
  });
  return { ...answer, findings: [...answer.findings, ...value] };
}

/** Puts the protocol's questions to real seats. */
export function panelInSession(
  { prompts, rules, meter, decisions, ...setup }: Setup,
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

  /** No approval may be copied from anything that the seat was shown, the results of its look-ups included. */
  function answerReader({ question }: Prompt): Reader<Answer> {
    const ballot = rules.isOneRoundPerRun ? [] : question.blockers.map(({ id }) => id);
    return (text, shown) => readAnswer(text, shown, ballot);
  }

  let answered: SeatAnswer[] = [];
  const inSeatOrder = () => ROLES.flatMap((role) => answered.filter((one) => one.role === role));
  return {
    answered: inSeatOrder,
    ask(round, questions, ledger) {
      answered = [];
      const writePrompt = prompts.ofRound(round, ledger);
      const isAccepted: IsAccepted = (raised) => mayBeAccepted(raised, ledger.findings, decisions);
      emit({ type: "round", round, calls: questions.length * seats.length });
      return fromAllSeats(seats, questions, progress, async (seat, whole) => {
        const answers = [];
        for (const given of await askSeat(seat, whole, writePrompt, answerReader)) {
          const { question, model } = given;
          const answer = await completed(given, seat.role, question.blockers, isAccepted);
          answers.push({ role: seat.role, question, answer, model });
        }
        answered.push(...answers);
        await setup.onAnswer?.(inSeatOrder());
        return answers;
      });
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
