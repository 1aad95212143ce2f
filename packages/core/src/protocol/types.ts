import type { ExcerptLine } from "../subject/anchors.js";
import type { Decision } from "../subject/decisions.js";
import type { Role, SeatVerdict, Severity, Stance } from "../terms.js";
import type { Criterion } from "./criteria.js";

/** What the protocol works on. Records store these as they are, and their schema is checked against this file. */

export type { Decision, ExcerptLine };

export interface Vote {
  /** An index into the review's rounds. */
  at: number;
  role: Role;
  stance: "raised" | Stance;
  reason: string;
  /** The finding that the seat calls the same fault. */
  same_as?: string;
}

/** A further place that a finding rests on. */
export interface Citation {
  file: string;
  /** Null when the place was not found, so that the citation is only the seat's word. */
  line: number | null;
  /** As in a `Wording`. */
  file_line?: number | null;
  quote: string;
  excerpt: ExcerptLine[];
}

/** A fault as one seat put it. */
export interface Wording {
  id: string;
  severity: Severity;
  title: string;
  detail: string;
  quote: string;
  fix: string;
  /** The code to put in place of the quoted lines, where that is the whole fix. */
  replacement?: string;
  /** Empty for inline text. On an unanchored finding it is only the seat's word. */
  file: string;
  /** Null when the quote is not in the subject, or in that file, as it is now. */
  line: number | null;
  /** Only in a converted document, where `line` counts in the text that seats read: the line of the file, or null. */
  file_line?: number | null;
  /** Whether the quote was found when the finding was raised. */
  anchored: boolean;
  /** The quote stands in a file of the project, outside the subject. */
  outside?: boolean;
  /** The other lines of the file on which the quote stands, when nothing tells which one the seat meant. */
  also_at?: number[];
  excerpt: ExcerptLine[];
  citations?: Citation[];
  /** The chunks of the subject that a seat needs in order to vote on it. */
  chunks: string[];
  /** The review that first heard it and its id there, by which later reviews know it. */
  origin?: string;
}

/** One fault, in the words of the first seat to raise it and with the highest severity that any gave it. */
export interface Finding extends Wording {
  /** The `key` of the criterion that some seat did not find met. */
  criterion?: string;
  raised_by: Role[];
  /** The other wordings of the fault. Their ids stand for this finding. */
  merged?: (Wording & { role: Role })[];
  status: "upheld" | "disputed" | "withdrawn" | "resolved" | "waived" | "noted";
  /** Oldest first. A blocker that code has found has none. */
  votes: Vote[];
  /** A finding that only one seat calls the same fault. */
  same_as?: string;
  /** The subject is the very text on which this was last upheld, so nothing can have resolved it. */
  text_unchanged?: boolean;
  /** `at` is the first round that can take the waiver into account. */
  waiver?: { reason: string; timestamp: string; at: number; by?: string; decision?: Decision["kind"] };
}

export interface Round {
  /** 1 to 5. Each re-review starts again at 2. */
  number: number;
  /** 0 for the first review, and one more for each re-review. */
  revision: number;
  /** A seat's verdict is `APPROVED` only when it said so and upheld no blocker. */
  seats: { role: Role; verdict: SeatVerdict; confidence: number; resolved_model: string | null }[];
  /** Blockers still open when the round ended. */
  open: number;
  /** The chunks of each part that a seat refused on grounds that lie in another. They do not count as read. */
  refused_chunks?: string[];
  trend: "converging" | "stable" | "diverging";
}

/** Every finding of a review, and the rounds that voted on them. */
export interface Ledger {
  findings: Finding[];
  rounds: Round[];
  /** Only where the subject comes with criteria. */
  criteria?: Criterion[];
}

export interface Specification {
  name: string;
  requirements: {
    description: string;
    priority: string;
    acceptance_criteria: { given: string; when: string; then: string }[];
  }[];
  design_decisions: string[];
}

/** All that the protocol needs to know of a mode. */
export interface ModeRules {
  /** Completes "You review …". */
  subjectName: string;
  /** Completes "Look up …": what has paid for this kind of subject. */
  worthLookingUp: string;
  /** What a seat says when it holds a blocker. */
  refusal: "REQUEST_CHANGES" | "GAPS_FOUND";
  /**
   * A blocker needs a person's answer, not the other seats', so each run is one round, and the rounds are counted
   * across runs. A seat need not take a position on each earlier blocker.
   */
  isOneRoundPerRun: boolean;
  /** The subject is a diff, whose hunks can be judged apart. */
  isDiff: boolean;
  writesSpecification: boolean;
  /** The subject comes with criteria, which the seats look for in the project at one commit. */
  hasCriteria?: boolean;
}
