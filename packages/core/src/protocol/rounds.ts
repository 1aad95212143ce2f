import type { Finding, Round } from "../records/record.js";
import type { Locate } from "../subject/anchors.js";
import type { Piece } from "../subject/pieces.js";
import type { Mode, Verdict } from "../terms.js";
import { papersFor } from "./ballot.js";
import { enterRound, type Heard, isOpen, type Paper } from "./ledger.js";
import { tally, verdictAfter } from "./verdict.js";

/** Where the panel stands between two rounds. */
export interface Standing {
  findings: Finding[];
  rounds: Round[];
}

/** One review's rounds, as they are fixed before the first call. */
export interface Sitting extends Standing {
  mode: Mode;
  isPartial: boolean;
  revision: number;
  firstRound: number;
  lastRound: number;
  /** What the first round reads. Later rounds read only the parts that an open blocker concerns. */
  parts: Piece[][];
  ballotRoom: number;
  locate: Locate;
}

/** Puts every paper before every seat. It gives all their answers, or throws: no round is counted with a seat missing. */
export type Hear = (round: number, papers: Paper[], standing: Standing) => Promise<Heard[]>;

/** The Delphi method: a blind round, then ballots on the open blockers until the panel agrees or cannot. */
export async function deliberate(
  sitting: Sitting,
  hear: Hear,
  onRound: (standing: Standing) => void,
): Promise<Verdict> {
  const { mode, revision, parts, firstRound } = sitting;
  let { findings, rounds } = sitting;

  for (let number = firstRound; ; number++) {
    const open = findings.filter(isOpen);
    const papers = papersFor(parts, open, number === firstRound || open.length === 0, sitting.ballotRoom);
    const heard = await hear(number, papers, { findings, rounds });

    findings = enterRound(findings, heard, rounds.length, sitting.locate);
    const round = tally({ number, revision, mode }, heard, findings, rounds);
    rounds = [...rounds, round];
    onRound({ findings, rounds });

    const verdict = verdictAfter(round, findings, sitting);
    if (verdict) return verdict;
  }
}
