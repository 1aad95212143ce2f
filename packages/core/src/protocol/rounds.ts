import type { Locator } from "../subject/anchors.js";
import type { Chunk } from "../subject/chunks.js";
import type { Verdict } from "../terms.js";
import { questionsFor } from "./ballot.js";
import { criteriaAfter, deferredByTeam } from "./criteria.js";
import { questionsOnCriteria } from "./criteria-questions.js";
import { isOpen } from "./finding.js";
import { enterRound, filesNamedIn, lastNumberIn, type Question, type SeatAnswer } from "./ledger.js";
import { withoutUncheckedMinors } from "./minor.js";
import type { Decision, Ledger, ModeRules } from "./types.js";
import { tally, verdictAfter } from "./verdict.js";

/** The rounds of one run, as they are fixed before the first call. */
export interface Schedule {
  rules: ModeRules;
  isPartial: boolean;
  revision: number;
  firstRound: number;
  lastRound: number;
  /** What the first round reads. Later rounds read only the parts that an open blocker concerns. */
  parts: Chunk[][];
  /** The tokens that one question has for its blockers. */
  ballotRoom: number;
  decisions: Decision[];
  /** The ids of blockers on which no position counts. The seats still see them, and so do not raise them anew. */
  uncounted?: string[];
  /** An earlier review has held the list of criteria against this very text. */
  isListChecked?: boolean;
}

/** All that the rounds need from outside. */
export interface RoundPorts {
  /** Puts every question to every seat. It gives all their answers, or throws: no round counts with a seat missing. */
  ask(round: number, questions: Question[], ledger: Ledger): Promise<SeatAnswer[]>;
  locator: Locator;
  onRound(ledger: Ledger): void;
}

export function questionsOfRound(schedule: Schedule, number: number, ledger: Ledger): Question[] {
  if (ledger.criteria) return questionsOnCriteria(schedule, number, ledger);
  // Round 1 is blind, also to blockers that another panel left. With none to vote on, the seats can only be asked
  // about the subject as a whole again.
  const open = number === 1 ? [] : ledger.findings.filter(isOpen);
  const isUnread = number === schedule.firstRound || open.length === 0;
  return questionsFor(schedule.parts, open, isUnread, schedule.ballotRoom, ledger.rounds.at(-1)?.refused_chunks);
}

/** The Delphi method: a blind round, then ballots on the open blockers until the panel agrees or cannot. */
export async function holdRounds(schedule: Schedule, start: Ledger, ports: RoundPorts): Promise<Verdict> {
  const { rules, revision, firstRound, decisions, uncounted } = schedule;
  let { findings, rounds, criteria } = start;
  if (criteria)
    findings = [...findings, ...deferredByTeam(start, decisions, await ports.locator([]), lastNumberIn(findings))];
  const earlierRounds = rounds.filter((round) => round.revision < revision).length;

  for (let number = firstRound; ; number++) {
    const questions = questionsOfRound(schedule, number, { findings, rounds, criteria });
    const answers = await ports.ask(number, questions, { findings, rounds });

    // Positions become votes, and new findings enter the ledger with their quotes checked.
    const locate = await ports.locator(filesNamedIn(answers));
    findings = enterRound(findings, answers, { at: rounds.length, locate, decisions, uncounted });
    findings = withoutUncheckedMinors(findings, earlierRounds);
    const round = tally({ number, revision }, answers, { findings, rounds }, rules);
    rounds = [...rounds, round];
    criteria &&= criteriaAfter(criteria, answers);
    ports.onRound({ findings, rounds, ...(criteria && { criteria }) });

    const verdict = verdictAfter(round, findings, schedule);
    if (verdict) return verdict;
  }
}
