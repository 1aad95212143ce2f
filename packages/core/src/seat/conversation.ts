import { isObject } from "../json.js";
import { SeatError } from "../models/faults.js";
import type { Seat } from "../models/model.js";
import { type Fault, isFault } from "../protocol/answer.js";
import { afterFault } from "../protocol/prompts.js";
import { agentLoop } from "./agent-loop.js";
import { modelLoop } from "./model-loop.js";
import type { Remark, Reply, Shared } from "./port.js";
import type { Prompt } from "./prompt.js";
import { holdsUnmadeCall } from "./unmade-call.js";

/** Takes a seat's answer out of its reply. `shown` is all that the seat has been given to read. */
export type Reader<T> = (text: string, shown: string) => T | Fault;

export interface Answered<T> {
  value: T;
  model: string | null;
  /** Asks one more thing in the same conversation. */
  followUp<U>(words: string, read: Reader<U>): Promise<Answered<U>>;
}

const UNMADE_CALL: Fault = { fault: "INVALID_NO_CALL", problem: "spoke of a look-up, but made no tool call" };

const FIXES: Record<string, string> = {
  INVALID_CUT_OFF: "Raise the seat's max_tokens",
  INVALID_NO_CALL: "Switch on tool calling at its server, or seat another model",
};

function noAnswer({ fault, problem }: Fault): SeatError {
  const fix = FIXES[fault] ?? "If it happens again, seat another model";
  return new SeatError(fault, `It was asked twice and gave no valid answer: its reply ${problem}. ${fix}.`);
}

/** A seat that gave no verdict may have meant to look something up, so it is never told that it must not. */
function correctionOf(fault: Fault, mayLookUp: boolean): Remark {
  const unusable = `Your last reply could not be used: it ${fault.problem}.`;
  if (mayLookUp && fault === UNMADE_CALL) {
    const words = `${unusable} Nothing was read. Make the call now, as a real tool call and not as text.`;
    return { words, mustAnswer: false };
  }
  if (mayLookUp && fault.fault === "INVALID_NO_VERDICT") {
    const words = `${unusable} To look something up, make a real tool call. Otherwise reply with exactly one complete JSON object.`;
    return { words, mustAnswer: true };
  }
  return { words: afterFault(fault), mustAnswer: true };
}

/** Puts one prompt to one seat of any kind, and gives its valid answer. Two invalid replies in a row fail the seat. */
export function converse<T>(shared: Shared, seat: Seat, prompt: Prompt, read: Reader<T>): Promise<Answered<T>> {
  /** The seat has spoken of a look-up, and has read nothing since. Until it does, it cannot approve. */
  let owesLookUp = false;
  let hasRead = false;
  const onLookUp: Shared["onLookUp"] = (_, result) => {
    if (result.opened) [owesLookUp, hasRead] = [false, true];
    shared.onLookUp(seat, result);
  };
  const conversation = (seat.runsOwnToolLoop ? agentLoop : modelLoop)({ ...shared, onLookUp }, seat, prompt);

  function valueIn<U>({ text, fault }: Reply, reader: Reader<U>): U | Fault {
    if (fault) return fault;
    const shown = conversation.messages().flatMap((message) => (message.from === "model" ? [] : message.text));
    const value = reader(text, shown.join("\n"));
    const approves = isObject(value) && value.verdict === "APPROVED";
    if (approves && owesLookUp) return UNMADE_CALL;
    // Beside an approval that follows look-ups, such words tell of what was done.
    const isInDoubt = approves ? !hasRead : isFault(value) && !/"verdict"/i.test(text);
    const mayLookUp = conversation.turnsLeft() > 0;
    return isInDoubt && mayLookUp && holdsUnmadeCall(text, prompt.request.tools) ? UNMADE_CALL : value;
  }

  async function answer<U>(reader: Reader<U>, remark?: Remark): Promise<Answered<U>> {
    let reply = await conversation.reply(remark);
    let value = valueIn(reply, reader);
    while (isFault(value)) {
      const [first, turnsBefore] = [reply, conversation.turnsLeft()];
      if (value === UNMADE_CALL && !hasRead) owesLookUp = true;
      // A kill can leave an invalid second reply behind, and no run may fail a seat that it has not asked.
      const isValid = (stored: Reply) => !isFault(valueIn(stored, reader));
      reply = await conversation.reply(correctionOf(value, turnsBefore > 0), isValid);
      value = valueIn(reply, reader);
      if (isFault(value) && conversation.turnsLeft() === turnsBefore) {
        // If they were kept, the two invalid replies would fail every later run in the same way.
        for (const { key } of [first, reply]) shared.store?.forget(key);
        throw noAnswer(value);
      }
    }
    return { value, model: reply.model, followUp: (words, next) => answer(next, { words, mustAnswer: true }) };
  }

  return answer(read);
}
