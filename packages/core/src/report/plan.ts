import { RULES } from "../modes/rules.js";
import type { ReviewResult } from "../result.js";
import type { ReviewRecord, Spent } from "../store/record.js";
import { amount, counted } from "../system/numbers.js";
import { plainLine } from "../system/plain.js";
import { leftOutLines } from "./text.js";
import { WORDS } from "./words/words.js";

/** What `--dry-run` prints. Calls and tokens are estimates for the first round's openings, less the answers that are already stored. */
export interface ReviewPlan extends Spent, Pick<ReviewResult, "mode" | "input" | "level" | "reused" | "continues"> {
  schema_version: 1;
  dry_run: true;
  round: number;
  /** The whole review, with look-ups and ballots: as it is likely to go, and at most. */
  likely: Spent;
  highest: Spent;
  seats: (ReviewRecord["panel"][number] & Spent)[];
  files: ReviewResult["files"];
  /** In a mode that has criteria. Empty while a seat has yet to draw them up. */
  criteria?: { id: string; text: string }[];
  /** The subject and its context, masked, as each call would carry them. */
  parts: string[];
  /** The turns in which each seat may look things up, and what that may send. */
  lookups: { turns: number; notice: string | null };
  warnings: string[];
}

const WINDOWS_NOT_ASKED =
  "No server was asked for its window. One that is smaller than the config's means more parts and calls, and `xp-gate doctor` shows it.";

/** Whole, and with its spacing. Only what a terminal or an agent would act on is taken out. */
const exactLine = (line: string) => line.replace(/[^\p{Zs}\t]+/gu, (word) => plainLine(word));

function criteriaLines({ criteria }: ReviewPlan): string[] {
  if (!criteria) return [];
  if (criteria.length === 0) return ["", "The text lists no criteria, so the first seat would draw them up first."];
  return ["", "Criteria", ...criteria.map(({ id, text }) => `  - ${plainLine(`${id} ${text}`)}`)];
}

function partLines(parts: string[]): string[] {
  return parts.flatMap((part, at) => [
    "",
    `Part ${at + 1} of ${parts.length}`,
    ...part.split("\n").map((line) => `  | ${exactLine(line)}`),
  ]);
}

export function forecastLine({ likely, highest }: Pick<ReviewPlan, "likely" | "highest">): string {
  const figure = ({ input_tokens, output_tokens, cost }: Spent) =>
    counted(input_tokens + output_tokens, "token") + (cost === undefined ? "" : ` (cost ${amount(cost)})`);
  return `With look-ups and ballots, the whole review is likely to take ${figure(likely)}, and at most ${figure(highest)}.`;
}

export function renderPlan(plan: ReviewPlan): string {
  const { mode, level, round, reused, continues, seats, files, parts, lookups, warnings } = plan;
  const course = reused
    ? `The subject is unchanged, so the verdict of ${continues} would be reused with no call.`
    : `Round ${round}${continues ? `, continuing ${continues},` : ""} would open with about ${WORDS.en.spending(plan)}.`;
  return [
    "[DelphiReview]",
    `Dry run (${mode}, ${level}): nothing was sent.`,
    course,
    ...(reused ? [] : [forecastLine(plan)]),
    ...(!reused && RULES[mode].writesSpecification
      ? ["An approval takes one more call a part, for the specification."]
      : []),
    ...(reused ? [] : [WINDOWS_NOT_ASKED]),
    ...(lookups.notice && !reused
      ? [`A seat has ${counted(lookups.turns, "turn")} for look-ups in each round. ${lookups.notice}`]
      : []),
    "",
    "To",
    ...seats.map(
      ({ role, model, endpoint, channel }) => `  ${role}: ${plainLine(`${model} at ${endpoint}`)} (${channel})`,
    ),
    ...(files.length > 0 ? ["", "Files"] : []),
    ...files.flatMap(({ path, status }) => (status === "read" ? `  read: ${plainLine(path)}` : [])),
    ...leftOutLines(plan, Number.POSITIVE_INFINITY, WORDS.en),
    ...criteriaLines(plan),
    ...partLines(parts),
    ...warnings.flatMap((warning) => ["", `Warning: ${plainLine(warning)}`]),
  ].join("\n");
}
