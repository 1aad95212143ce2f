import type { GateResult } from "../evidence/gate.js";
import type { ReportedFinding } from "../result.js";
import { plainLine } from "../system/plain.js";
import type { Language, Mode } from "../terms.js";
import { CRITERIA_WORDS, type CriteriaCount } from "./criteria.js";
import { findingLine } from "./text.js";
import { WORDS, type Words } from "./words/words.js";

/** Where a project stands, and what `xp-gate status --json` prints. */
export interface Status {
  schema_version: 1;
  /** That of the newest review. */
  language: Language;
  /** Null outside git, and on no branch. */
  branch: string | null;
  /** As `xp-gate verify` gives them. */
  gates: Record<"requirements" | "build" | "push" | "consensus", GateResult> & { acceptance?: GateResult };
  /** By the branch's newest acceptance review. Like that gate, it is absent until there is one. */
  criteria?: CriteriaCount & { review: string };
  blockers: (ReportedFinding & { review: string; mode: Mode; branch: string })[];
  /** Why the config or the team's decisions cannot be read. */
  config_error?: string;
  /** Whether git runs the push hook here. If it does not, a closed push gate stops no push. */
  runs_push_hook: boolean;
  next: keyof Words["standing"]["why"];
  next_step: string;
  /** Null when nothing is waiting. `FILE` and `TEXT` stand for what only the user can give. */
  next_command: string | null;
}

function gateLines({ gates }: Status, words: Words): string[] {
  return Object.entries(gates).flatMap(([name, gate]) => [
    `  ${words.labelled(name, gate.ok ? words.standing.open : words.standing.closed)}`,
    ...(gate.ok ? gate.warnings.map((text) => words.labelled(words.warning, text)) : [gate.reason]).map(
      (line) => `     ${line}`,
    ),
  ]);
}

function blockerLines({ blockers, next }: Status, words: Words): string[] {
  if (blockers.length === 0) return next === "mend" ? [] : [words.standing.noBlockers];
  // Each review numbers its own findings, so an id means nothing without its review.
  const lines = blockers.flatMap((blocker, at) => {
    const kind = plainLine(words.list([words.term("mode", blocker.mode), blocker.branch]));
    const isFirst = blocker.review !== blockers[at - 1]?.review;
    return [
      ...(isFirst ? [`  ${words.reviewLine(blocker.review, kind, null)}`] : []),
      `    ${findingLine(blocker, true, words)}`,
    ];
  });
  return [words.openBlockers, ...lines];
}

export function renderStatus(status: Status): string {
  const { language, branch, criteria, config_error, next_step, next_command } = status;
  const words = WORDS[language];
  const line = (label: string, value?: string | null) => (value ? [words.labelled(label, plainLine(value))] : []);
  const paragraphs = [
    line(words.branch, branch),
    [words.standing.gates, ...gateLines(status, words)],
    line(CRITERIA_WORDS[language].heading, criteria && CRITERIA_WORDS[language].count(criteria)),
    blockerLines(status, words),
    [
      ...line(words.warning, config_error),
      ...line(words.nextStep, next_step),
      ...line(words.standing.command, next_command),
    ],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
