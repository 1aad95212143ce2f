import type { Prompt } from "../panel/expert.js";
import type { Paper } from "../protocol/ledger.js";
import {
  SPECIFICATION_INSTRUCTIONS,
  specificationTask,
  standingInstructions,
  type Task,
  taskOf,
} from "../protocol/prompts.js";
import type { Standing } from "../protocol/rounds.js";
import { answerShapes, specificationShapes } from "../protocol/schemas.js";
import type { Layout } from "../subject/layout.js";
import type { Piece } from "../subject/pieces.js";
import { clipToTokens } from "../subject/tokens.js";
import { type Level, type Mode, ROLES, type Role } from "../terms.js";
import { personaOf } from "./personas.js";

/** What every prompt of one review has in common. */
export interface Brief extends Pick<Task, "isRevised" | "addressed" | "language"> {
  mode: Mode;
  level: Level;
  layout: Layout;
  noveltiesIn?: (part: Piece[]) => Task["novelties"];
}

export interface Question {
  prompt: Prompt;
  /** The subject and its context, as the prompt shows them. */
  shown: string;
  paper: Paper;
}

/** Words one paper for one seat. A lean question leaves the background out. */
export type Wording = (role: Role, paper: Paper, isLean: boolean) => Question;

export async function roundWording(brief: Brief, round: number, standing: Standing): Promise<Wording> {
  const { mode, level, layout } = brief;
  const personas = await Promise.all(ROLES.map((role) => personaOf(role, mode)));
  const addressed = clipToTokens(brief.addressed, Math.max(200, layout.ballotRoom / 3));
  return (role, paper, isLean) => {
    const { text, fence } = layout.present(paper.part, level, isLean);
    const { blockers } = paper;
    const system = standingInstructions(personas[ROLES.indexOf(role)]?.body ?? "", mode);
    const novelties = brief.noveltiesIn?.(paper.part);
    const user = `${text}\n\n${taskOf({ ...brief, addressed, novelties, role, round, fence, blockers, standing })}`;
    const ids = blockers.map(({ id }) => id);
    return { prompt: { role, step: `round-${round}`, system, user, ...answerShapes(mode, ids) }, shown: text, paper };
  };
}

export function specificationWording({ level, layout, language }: Brief): Wording {
  return (role, paper, isLean) => {
    const { text } = layout.present(paper.part, level, isLean);
    const words = { system: SPECIFICATION_INSTRUCTIONS, user: `${text}\n\n${specificationTask(language)}` };
    return { prompt: { role, step: "specification", ...words, ...specificationShapes() }, shown: text, paper };
  };
}

export function withFollowUp(question: Question, words: string): Question {
  return { ...question, prompt: { ...question.prompt, user: `${question.prompt.user}\n\n${words}` } };
}
