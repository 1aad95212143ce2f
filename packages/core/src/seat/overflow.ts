import { CONTEXT_OVERFLOW, hasCode, SeatError } from "../models/faults.js";
import { blockersByPart } from "../protocol/ballot.js";
import { withCriteriaOf } from "../protocol/criteria-questions.js";
import type { Question } from "../protocol/ledger.js";
import { halve } from "../subject/chunks.js";
import type { Prompt } from "./prompt.js";

interface Asking<T> {
  promptOf(question: Question, isLean: boolean): Prompt;
  ask(question: Question, isLean: boolean): Promise<T>;
  /** Notes that a prompt was answered in parts, so that a resumed run goes straight to those. */
  markTooLong(prompt: Prompt): void;
}

/** The same work as shorter questions: without its background where that is much of it, else in halves. */
function shorter(prompt: Prompt, lean: Prompt): Question[] {
  const { part, blockers, criteria = [] } = prompt.question;
  const saving = 1 - lean.shown.length / prompt.shown.length;
  const halves = saving < 0.3 && halve(part);
  if (halves) return blockersByPart(halves, blockers).map((mine, at) => ({ part: halves[at] ?? [], blockers: mine }));
  if (saving > 0) return [prompt.question];
  const middle = Math.ceil(blockers.length / 2);
  return blockers.length > 1 || criteria.length > 1
    ? [0, middle].map((at) => ({ part, blockers: blockers.slice(at, at + middle) }))
    : [];
}

/** A seat's answers to a question: one, or several where its window proved too small and the question was split. */
export async function askWithinWindow<T>(asking: Asking<T>, question: Question, isLean = false): Promise<T[]> {
  try {
    return [await asking.ask(question, isLean)];
  } catch (error) {
    if (!hasCode(error, CONTEXT_OVERFLOW)) throw error;
    const prompt = asking.promptOf(question, isLean);
    const questions = withCriteriaOf(question, shorter(prompt, asking.promptOf(question, true)));
    if (questions.length === 0) {
      const fix = "Give the model a larger window, or set the seat's context_tokens to the one that it has.";
      throw new SeatError(CONTEXT_OVERFLOW, `${error.message} The subject cannot be split further. ${fix}`);
    }
    const answers = [];
    for (const smaller of questions) answers.push(...(await askWithinWindow(asking, smaller, true)));
    // Only now, so that a window that was too small for anything is tried again once the user has raised it.
    asking.markTooLong(prompt);
    return answers;
  }
}
