import type { Message, Tool, TurnRequest } from "../models/model.js";
import { criteriaTask } from "../protocol/criteria-prompts.js";
import type { Question } from "../protocol/ledger.js";
import { minorFindingsFor } from "../protocol/minor.js";
import {
  afterSubject,
  SPECIFICATION_INSTRUCTIONS,
  seatInstructions,
  specificationTask,
  type Task,
  taskOf,
} from "../protocol/prompts.js";
import { answerShapes, specificationShapes } from "../protocol/schemas.js";
import type { Ledger, ModeRules } from "../protocol/types.js";
import type { Chunk } from "../subject/chunks.js";
import type { Layout } from "../subject/layout.js";
import { digestOf } from "../system/hash.js";
import { clipToTokens } from "../system/tokens.js";
import { type Level, type Mode, ROLES, type Role } from "../terms.js";
import { personaOf } from "./personas.js";

/** The start of one conversation. */
export interface Prompt {
  request: TurnRequest;
  /** The subject and its context, as the request shows them. */
  shown: string;
  /** What the seat is asked, without the background: a reworded commit message makes no new question. */
  gist: string;
  question: Question;
}

/** Writes the prompt that puts one question to one seat. A lean prompt leaves the background out. */
export type PromptWriter = (role: Role, question: Question, options: { isLean: boolean; tools: Tool[] }) => Prompt;

export interface Prompts {
  ofRound(round: number, ledger: Ledger): PromptWriter;
  ofSpecification: PromptWriter;
}

interface Review extends Pick<Task, "revision" | "isRevised" | "changedBackground" | "addressed" | "language"> {
  mode: Mode;
  level: Level;
  rules: ModeRules;
  layout: Layout;
  /** How many turns of a conversation may call tools. */
  lookUpTurns?: number;
  newLinesIn?: (part: Chunk[]) => Task["newLines"];
}

const fromUser = (text: string): Message => ({ from: "user", text });
const opening = (text: string): Message => ({ from: "user", text, isOpening: true });

/**
 * The prompts of one review. Round 1 is the seat's instructions and the subject. A ballot is the very same with one
 * more message, because some vendors' caches serve only a request that begins with the whole of an earlier one.
 */
export async function promptsOf(review: Review): Promise<Prompts> {
  const { mode, rules, layout, language } = review;
  const effort = review.level === "light" ? ("medium" as const) : ("high" as const);
  const personas = await Promise.all(ROLES.map((role) => personaOf(role, mode)));
  const addressed = clipToTokens(review.addressed, Math.max(200, layout.ballotRoom / 3));
  return {
    ofRound:
      (round, ledger) =>
      (role, question, { isLean, tools }) => {
        const { part, blockers } = question;
        const { text, fence } = layout.present(part, isLean);
        const system = seatInstructions(
          personas[ROLES.indexOf(role)]?.body ?? "",
          rules,
          tools.length > 0,
          review.lookUpTurns,
        );
        const messages = [opening(`${text}\n\n${afterSubject(language)}`)];
        const newLines = review.newLinesIn?.(part);
        const minors = isLean ? [] : minorFindingsFor(question, ledger.findings, layout.ballotRoom);
        const isPart = layout.chunks.some((chunk, at) => chunk !== part[at]);
        const ballot = taskOf({ ...review, addressed, newLines, role, round, fence, blockers, minors, isPart, ledger });
        const task = [ballot, criteriaTask(question, fence, `${role} ${round}`)].filter(Boolean).join("\n\n");
        if (task) messages.push(fromUser(task));
        const ids = blockers.map(({ id }) => id);
        const subject = part.map(({ lines }) => lines.join("\n"));
        const request = {
          role,
          step: `round-${round}`,
          system,
          messages,
          tools,
          effort,
          subject,
          ...answerShapes(rules, ids),
        };
        return { request, shown: text, gist: digestOf(system, isLean, task.replaceAll(fence, "")), question };
      },
    ofSpecification(role, question, { isLean }) {
      const { text } = layout.present(question.part, isLean);
      const messages = [fromUser(`${text}\n\n${specificationTask(language)}`)];
      const content = { system: SPECIFICATION_INSTRUCTIONS, messages, tools: [] };
      const request = { role, step: "specification", ...content, ...specificationShapes() };
      return { request, shown: text, gist: digestOf(content.system, isLean), question };
    },
  };
}
