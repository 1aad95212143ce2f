import type { Finding, Round, Spent } from "../records/record.js";
import type { Channel, Level, Mode, Role, SeatVerdict, Verdict } from "../terms.js";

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

export type ReportedFinding = Omit<Finding, "excerpt" | "votes" | "pieces" | "waiver">;

export interface Disagreement {
  id: string;
  title: string;
  positions: { role: Role; stance: string; reason: string }[];
}

export interface Waiver {
  id: string;
  severity: Finding["severity"];
  title: string;
  reason: string;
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
  rounds_used: number;
  consensus_ratio: number;
  issue_agreement: number;
  reused: boolean;
  /** The review whose ledger this one carries on. */
  continues: string | null;
  rounds: { round: number; approving: number; verdict_status: Round["trend"] }[];
  experts: ExpertRecord[];
  consensus_report: {
    agreed_items: string[];
    disagreed_items: string[];
    final_verdict: Verdict;
    consensus_ratio: number;
  };
  findings: ReportedFinding[];
  /** The blockers that stand in the way of an approval. */
  failed_issues: ReportedFinding[];
  disagreements: Disagreement[];
  waived: Waiver[];
  /** Requirements only: the fifth round has failed, and a person must decide. */
  escalation_needed: boolean;
  files: { path: string; status: "read" | "left_out"; reason?: string }[];
  warnings: string[];
  next_step: string;
  /** Paths from the project root. */
  evidence: string[];
  report: string | null;
  /** What this run spent. */
  usage: Spent;
  error?: { code: string; message: string };
}
