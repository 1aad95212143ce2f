import { DelphiError, messageOf } from "../errors.js";
import { SeatError } from "../models/faults.js";
import { versionWarnings } from "../models/same-model.js";
import { RULES } from "../modes/rules.js";
import { isBlocker, isOpen, lastVotes, lineInFile, upholds } from "../protocol/finding.js";
import type { Finding, Round, Wording } from "../protocol/types.js";
import { approving } from "../protocol/verdict.js";
import type { ExpertRecord, ReportedFinding, ReviewResult } from "../result.js";
import type { ReviewRecord } from "../store/record.js";
import { reportPath } from "../store/reviews.js";
import { DEFAULT_MODE, MODES, type Mode, ROLES, SEAT_LETTERS, type Severity } from "../terms.js";
import { reportedCriteria } from "./criteria.js";
import { fixStateOf, needsEscalation } from "./fix-step.js";
import { afterStop, nextStepOf } from "./next-step.js";
import { WORDS } from "./words/words.js";

function reportedPlace<T extends Pick<Wording, "line" | "file_line" | "also_at">>(place: T) {
  const { file_line, also_at, ...rest } = place;
  if (file_line === undefined) return { ...rest, ...(also_at && { also_at }) };
  return { ...rest, line: lineInFile(place), converted: true };
}

function reportedWording<T extends Wording>({ excerpt, chunks, origin, citations, ...wording }: T) {
  return {
    ...reportedPlace(wording),
    ...(citations && { citations: citations.map(({ excerpt, ...cited }) => reportedPlace(cited)) }),
  };
}

export function reported({ votes, waiver, criterion, merged, ...finding }: Finding): ReportedFinding {
  return { ...reportedWording(finding), ...(merged && { merged: merged.map(reportedWording) }) };
}

function expertsOf({ findings, panel, mode }: ReviewRecord, round: Round): ExpertRecord[] {
  const standing = findings.filter((finding) => isOpen(finding) || finding.status === "noted");
  return round.seats.flatMap(({ role, verdict, confidence, resolved_model }) => {
    const seat = panel.find((seated) => seated.role === role);
    const held = standing.filter((finding) =>
      (isBlocker(finding) ? lastVotes(finding) : finding.votes).some((vote) => vote.role === role && upholds(vote)),
    );
    const titles = (severity: Severity) =>
      held.flatMap((finding) => (finding.severity === severity ? finding.title : []));
    if (!seat) return [];
    return {
      id: `Expert ${SEAT_LETTERS[role]}`,
      expert_id: SEAT_LETTERS[role],
      role,
      verdict,
      confidence,
      result_type: "delphi_expert_result",
      requested_model: seat.model,
      resolved_model,
      channel: seat.channel,
      round: round.number,
      mode,
      critical_issues: titles("critical"),
      major_concerns: titles("major"),
      minor_concerns: titles("minor"),
    };
  });
}

export function filesOf({ files }: ReviewRecord): ReviewResult["files"] {
  return files.map(({ path, left_out: reason }) =>
    reason ? { path, status: "left_out", reason } : { path, status: "read" },
  );
}

/** The result that a record stands for. What belongs to one run (evidence, reuse, its own usage) is added by the run. */
export function resultOf(record: ReviewRecord): ReviewResult {
  const { id, mode, verdict, input, level, language, findings, continues, usage, error } = record;
  const words = WORDS[language];
  const rounds = record.rounds.filter(({ revision }) => revision === record.revision);
  const last = rounds.at(-1);
  const { isOneRoundPerRun } = RULES[mode];
  const experts = last ? expertsOf(record, last) : [];
  const consensus_ratio = approving(last) / ROLES.length;
  const blockers = findings.filter((finding) => isBlocker(finding) && !finding.waiver);
  const disputed = blockers.filter(({ status }) => status === "disputed");
  const agreed = blockers.filter(({ status }) => status !== "disputed");
  const upheld = blockers.filter(({ status }) => status === "upheld");
  const failed = upheld.length > 0 && !isOneRoundPerRun ? upheld : blockers.filter(isOpen);
  const named = (finding: Finding) => `${finding.id}: ${finding.title} (${finding.status})`;
  const unverified = experts.flatMap(({ role, requested_model, resolved_model }) =>
    resolved_model === null ? words.unverifiedWarning(words.term("role", role), requested_model) : [],
  );
  return {
    schema_version: 1,
    id,
    mode,
    verdict,
    input,
    level,
    language,
    rounds_used: isOneRoundPerRun ? record.revision + rounds.length : (last?.number ?? 0),
    consensus_ratio,
    issue_agreement: blockers.length > 0 ? agreed.length / blockers.length : 1,
    reused: false,
    continues,
    rounds: rounds.map((round) => ({ round: round.number, approving: approving(round), verdict_status: round.trend })),
    experts,
    consensus_report: {
      agreed_items: agreed.map(named),
      disagreed_items: disputed.map(named),
      final_verdict: verdict,
      consensus_ratio,
    },
    ...(record.criteria && { criteria: reportedCriteria(record) }),
    findings: findings.map(reported),
    failed_issues: failed.map(reported),
    disagreements: disputed.map((finding) => ({
      id: finding.id,
      title: finding.title,
      positions: lastVotes(finding).map(({ role, stance, reason }) => ({ role, stance, reason })),
    })),
    waived: findings.flatMap(({ id, severity, title, waiver }) =>
      waiver
        ? { id, severity, title, reason: waiver.reason, ...(waiver.decision && { decision: waiver.decision }) }
        : [],
    ),
    decisions: record.decisions ?? [],
    escalation_needed: needsEscalation(record),
    files: filesOf(record),
    ...(Object.values(record.opened ?? {}).flat().length > 0 && { opened: record.opened }),
    ...(record.trial && { trial: true }),
    ...(record.work && { work: record.work }),
    ...(record.head_ref && { head_ref: record.head_ref }),
    ...(record.fix && { fix: fixStateOf(record) }),
    warnings: [
      ...(record.trial ? [words.trialWarning] : []),
      ...record.warnings,
      ...(record.lasting_warnings ?? []),
      ...unverified,
      ...versionWarnings(experts.map((expert) => ({ asked: expert.requested_model, answered: expert.resolved_model }))),
    ],
    next_step: nextStepOf(record),
    evidence: [],
    report: reportPath(record),
    usage,
    ...(error && { error }),
  };
}

/** The result of a request for which no review was opened: `BLOCKED` when the user can put it right. */
export function blockedResult(error: unknown, mode?: Mode): ReviewResult {
  const verdict = error instanceof DelphiError ? "BLOCKED" : "PROCESS_BLOCK";
  const code = error instanceof DelphiError || error instanceof SeatError ? error.code : "INTERNAL_ERROR";
  return {
    schema_version: 1,
    id: "",
    mode: MODES.find((known) => known === mode) ?? DEFAULT_MODE,
    verdict,
    input: "none",
    level: "light",
    language: "en",
    rounds_used: 0,
    consensus_ratio: 0,
    issue_agreement: 1,
    reused: false,
    continues: null,
    rounds: [],
    experts: [],
    consensus_report: { agreed_items: [], disagreed_items: [], final_verdict: verdict, consensus_ratio: 0 },
    findings: [],
    failed_issues: [],
    disagreements: [],
    waived: [],
    decisions: [],
    escalation_needed: false,
    files: [],
    warnings: [],
    next_step: verdict === "BLOCKED" ? "" : afterStop(code, WORDS.en.step),
    evidence: [],
    report: null,
    usage: { calls: 0, input_tokens: 0, cached_tokens: 0, output_tokens: 0 },
    error: { code, message: messageOf(error) },
  };
}

export function exitCodeOf({ verdict }: Pick<ReviewResult, "verdict">): number {
  return verdict === "APPROVED" ? 0 : verdict === "BLOCKED" ? 2 : verdict === "PROCESS_BLOCK" ? 3 : 1;
}
