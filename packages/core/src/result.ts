import type { Channel, DECISIONS, Level, Mode, Role, SeatVerdict, Severity, Verdict } from "./terms.js";

// The library's published types. They are spelled out, so that a field added to a record does not become one of them.

/** One seat's last word, as results and evidence files carry it. */
export interface ExpertRecord {
  id: string;
  expert_id: string;
  role: Role;
  verdict: SeatVerdict;
  confidence: number;
  result_type: "delphi_expert_result";
  requested_model: string;
  resolved_model: string | null;
  channel: Channel;
  round: number;
  mode: Mode;
  critical_issues: string[];
  major_concerns: string[];
  minor_concerns: string[];
}

/** A fault as one seat put it. */
export interface ReportedWording {
  id: string;
  severity: Severity;
  title: string;
  detail: string;
  quote: string;
  fix: string;
  /** Empty for inline text. On an unanchored finding it is only the seat's word. */
  file: string;
  /** Null when the quote is not in the subject, or in that file, as it is now. */
  line: number | null;
  /** The quote stands in the text of a converted document. `line` is where it stands in the file itself, or null. */
  converted?: boolean;
  /** Whether the quote was found when the finding was raised. */
  anchored: boolean;
  /** The quote stands in a file of the project, outside the subject. */
  outside?: boolean;
  /** The other lines on which the quote stands, when nothing tells which one the seat meant. */
  also_at?: number[];
  /** Further places that the finding rests on. A null `line` means that the cited text was not found there. */
  citations?: { file: string; line: number | null; converted?: boolean; quote: string }[];
}

/** One fault, in the words of the first seat to raise it and with the highest severity that any gave it. */
export interface ReportedFinding extends ReportedWording {
  status: "upheld" | "disputed" | "withdrawn" | "resolved" | "waived" | "noted";
  raised_by: Role[];
  /** The other wordings of the fault. Their ids stand for this finding. */
  merged?: (ReportedWording & { role: Role })[];
  /** A finding that only one seat calls the same fault. */
  same_as?: string;
}

/** An entry of `.delphi-decisions.yaml` that the seats were told of. */
export interface AppliedDecision {
  kind: (typeof DECISIONS)[number];
  file: string;
  quote: string;
  title: string;
  severity: Severity;
  reason: string;
  /** The findings that it settled. Empty when no seat raised it again. */
  applied_to: string[];
}

interface Disagreement {
  id: string;
  title: string;
  positions: { role: Role; stance: string; reason: string }[];
}

interface Waiver {
  id: string;
  severity: Severity;
  title: string;
  reason: string;
  /** Present when an entry of `.delphi-decisions.yaml` settled it. */
  decision?: AppliedDecision["kind"];
}

/** One criterion of an acceptance review, with the lines that code found where the seats cited them. */
export interface ReportedCriterion {
  id: string;
  text: string;
  /** `deferred` is a person's word. `unchecked` occurs only in a review that has not finished. */
  status: "met" | "untested" | "missing" | "contradicted" | "deferred" | "unchecked";
  code: { file: string; line: number }[];
  tests: { file: string; line: number }[];
  /** The id of its open or waived blocker. */
  finding?: string;
}

/** What a review returns, and what `--format json` prints. */
export interface ReviewResult {
  schema_version: 1;
  /** Empty on `BLOCKED`: no review was opened. */
  id: string;
  mode: Mode;
  verdict: Verdict;
  input: "complete" | "partial" | "none";
  level: Level;
  /** The subject's main language, in which the text output, the report and `next_step` are written. */
  language: "en" | "zh";
  rounds_used: number;
  consensus_ratio: number;
  issue_agreement: number;
  reused: boolean;
  /** The review whose ledger this one carries on. */
  continues: string | null;
  rounds: { round: number; approving: number; verdict_status: "converging" | "stable" | "diverging" }[];
  experts: ExpertRecord[];
  consensus_report: {
    agreed_items: string[];
    disagreed_items: string[];
    final_verdict: Verdict;
    consensus_ratio: number;
  };
  /** Only in an acceptance review. */
  criteria?: ReportedCriterion[];
  findings: ReportedFinding[];
  /** The blockers that stand in the way of an approval. */
  failed_issues: ReportedFinding[];
  disagreements: Disagreement[];
  waived: Waiver[];
  decisions: AppliedDecision[];
  /** This piece of work has been rejected five times in a row, and a person must decide. */
  escalation_needed: boolean;
  files: { path: string; status: "read" | "left_out"; reason?: string }[];
  /** What each seat read, searched for or listed. Absent when no seat looked anything up. */
  opened?: Record<Role, string[]>;
  /** The panel was the three small models of `--trial`, so the verdict opens and shuts no gate. */
  trial?: boolean;
  /** The review took in work that is not committed, so its approval opens no gate. */
  work?: "staged" | "uncommitted";
  /** The review was of another branch: what `--head` named, or `#N` for `--pr N`. */
  head_ref?: string;
  /**
   * With `--fix`, what the agent does: `continue` to fix the upheld blockers and review again, `done` after an approval,
   * and otherwise the reason to stop and ask.
   */
  fix?: "continue" | "done" | "disputed" | "escalation" | "history";
  warnings: string[];
  next_step: string;
  /** Paths from the project root. */
  evidence: string[];
  report: string | null;
  /** What this run spent. */
  usage: {
    calls: number;
    input_tokens: number;
    cached_tokens: number;
    cache_write_tokens?: number;
    output_tokens: number;
    cost?: number;
  };
  error?: { code: string; message: string };
}
