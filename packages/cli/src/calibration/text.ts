import { counted, plainLine, type ReviewRecord, SEAT_LETTERS, WORDS } from "@xp-gate/core";
import type { Estimate } from "./estimate.js";
import type { Figures, Outcome, Results, Score } from "./figures.js";
import { REVIEWERS } from "./judge.js";
import { SETS, type SetName } from "./sets.js";

/** What is being measured. Both the estimate and the figures open with it. */
export interface Setting {
  cases: number;
  max_rounds: number;
  seats: ReviewRecord["panel"];
  /** Holds the scratch projects, with every answer and verdict. */
  folder: string;
  warnings: string[];
}

const HEADINGS: Record<SetName, string> = {
  in_subject: "Defects that show in the subject",
  in_unchanged_file: "Defects that show only in an unchanged file",
  criteria: "Criteria that lack their code, their test, a real assertion or the right limit",
  without_lookups: "The same, without look-ups",
};

function settingLines({ cases, max_rounds, seats, warnings }: Setting): string[] {
  return [
    `Calibration on ${counted(cases, "model-labelled case")}, each with a planted defect and a clean twin, in up to ${counted(max_rounds, "round")}`,
    ...seats.map(
      ({ role, model, endpoint }) => `  ${SEAT_LETTERS[role]} ${role}: ${plainLine(`${model} at ${endpoint}`)}`,
    ),
    ...warnings.map((warning) => `Warning: ${plainLine(warning)}`),
  ];
}

export function renderEstimate(setting: Setting, estimate: Estimate): string {
  const { reviews, already_finished, one_round, all_rounds, lookups } = estimate;
  const isUnpriced = all_rounds.calls > 0 && all_rounds.cost === undefined;
  const costs = [
    `  if each ends after one round: ${WORDS.en.spending(one_round)}`,
    `  if each takes every round:    ${WORDS.en.spending(all_rounds)}`,
    ...(lookups.reviews > 0
      ? [
          `  Look-ups come on top in ${lookups.reviews} of them: up to ${counted(lookups.turns, "more call")} for each seat in each round.`,
        ]
      : []),
    "  A reasoning model writes more, and a reply that cannot be used is asked for again.",
    ...(isUnpriced ? ['  For the cost in money, give every seat "prices" in the config.'] : []),
  ];
  return [
    ...settingLines(setting),
    ...(already_finished === reviews
      ? [`All ${reviews} reviews are already finished, so no call is needed. --fresh starts over.`]
      : [`Estimate for the ${reviews - already_finished} of ${reviews} reviews that are still to do:`, ...costs]),
  ].join("\n");
}

function findingOf({ twin, judgements, error }: Outcome): string {
  if (!judgements) return `failed (${error?.code})`;
  const { raised, upheld, blocked } = judgements.panel;
  if (twin === "clean") return blocked ? "blocked" : "passed";
  return upheld ? "caught" : raised ? "argued away" : "missed";
}

const twinName = ({ twin, set }: Outcome) => (set === "without_lookups" ? `${twin}, without look-ups` : twin);

export function renderOutcome(outcome: Outcome): string {
  return `${outcome.case}, ${twinName(outcome)}: ${findingOf(outcome)}, ${outcome.verdict} after ${counted(outcome.rounds, "round")}`;
}

const shown = (number?: number) => number?.toLocaleString("en", { maximumFractionDigits: 4 }) ?? "-";

function aligned(rows: string[][]): string[] {
  const widthOf = (at: number) => Math.max(5, ...rows.map((cells) => cells[at]?.length ?? 0));
  return rows.map((cells) =>
    cells.map((cell, at) => (at === 0 ? cell.padEnd(widthOf(at)) : cell.padStart(widthOf(at)))).join("  "),
  );
}

function tableLines({ finished, scores }: Figures, mayLookUp: boolean): string[] {
  const row = (label: string, cell: (score: Score) => number | undefined) => [
    label,
    ...REVIEWERS.map((reviewer) => shown(cell(scores[reviewer]))),
  ];
  const isPriced = REVIEWERS.some((reviewer) => scores[reviewer].usage.cost !== undefined);
  return aligned([
    ["", ...Object.values(SEAT_LETTERS), "Panel"],
    row(`Defects caught, of ${finished.defective}`, ({ caught }) => caught),
    row("  raised in Round 1", ({ raised }) => raised),
    row("  raised, then argued away", ({ argued_away }) => argued_away),
    row(`Clean twins blocked, of ${finished.clean}`, ({ clean_blocked }) => clean_blocked),
    row("  false catches", ({ false_catches }) => false_catches),
    row(`Pairs right, of ${finished.pairs}`, ({ pairs_right }) => pairs_right),
    row("Failed reviews", ({ failed }) => failed),
    ...(mayLookUp ? [row("Look-ups", ({ looked_up }) => looked_up)] : []),
    row("Calls", ({ usage }) => usage.calls),
    row("Input tokens", ({ usage }) => usage.input_tokens),
    row("  cached", ({ usage }) => usage.cached_tokens),
    row("Output tokens", ({ usage }) => usage.output_tokens),
    ...(isPriced ? [row("Cost", ({ usage }) => usage.cost)] : []),
  ]);
}

function caseLines(reviews: Outcome[]): string[] {
  const headings = { missed: "Missed", "argued away": "Argued away", blocked: "Clean twin blocked" };
  return Object.entries(headings).flatMap(([finding, heading]) => {
    const ids = reviews.filter((outcome) => findingOf(outcome) === finding).map((outcome) => outcome.case);
    return ids.length > 0 ? `${heading}: ${ids.join(", ")}` : [];
  });
}

/** Each fault once, since one bad seat fails many reviews in the same words. */
function failureLines(reviews: Outcome[], untried: number, stop: Outcome["error"]): string[] {
  const failed = reviews.filter(({ error }) => error);
  if (failed.length + untried === 0) return [];
  const messages = [...failed.map(({ error }) => error), stop].flatMap((error) => error?.message.split("\n") ?? []);
  return [
    "",
    `Not finished, and not counted as caught, missed or blocked: ${failed.length} failed, ${untried} still to do.`,
    ...(failed.length > 0 ? [`Failed: ${failed.map((one) => `${one.case} (${twinName(one)})`).join(", ")}`] : []),
    ...[...new Set(messages)].map((line) => `  ${plainLine(line)}`),
    "Run the command again, without --fresh, to go on. Answers that are stored are not paid for twice.",
  ];
}

function setLines(name: SetName, figures: Figures): string[] {
  const { finished, rounds, reviews } = figures;
  const count = finished.defective + finished.clean;
  const mean = count > 0 ? `, ${(rounds / count).toFixed(2)} a review` : "";
  return [
    "",
    HEADINGS[name],
    ...tableLines(figures, name === "in_unchanged_file" || name === "criteria"),
    `Rounds: ${rounds} in ${counted(count, "finished review")}${mean}`,
    ...caseLines(reviews),
  ];
}

/** The panel's two sets side by side, or the way to get them. */
function comparisonLines({ in_unchanged_file: on, without_lookups: off }: Results["sets"]): string[] {
  if (!on) return [];
  if (!off) return ["", "To see what look-ups gain on this panel, run: xp-gate calibrate --compare-lookups"];
  const row = (label: string, cell: (score: Score, figures: Figures) => string) => [
    label,
    ...[off, on].map((figures) => cell(figures.scores.panel, figures)),
  ];
  return [
    "",
    ...aligned([
      ["What look-ups gain", "Without", "With"],
      row("Defects caught", ({ caught }, { finished }) => `${caught} of ${finished.defective}`),
      row("Clean twins blocked", ({ clean_blocked }, { finished }) => `${clean_blocked} of ${finished.clean}`),
      row("Pairs right", ({ pairs_right }, { finished }) => `${pairs_right} of ${finished.pairs}`),
      row("Calls", ({ usage }) => shown(usage.calls)),
      row("Input tokens", ({ usage }) => shown(usage.input_tokens)),
      ...(on.scores.panel.usage.cost === undefined ? [] : [row("Cost", ({ usage }) => shown(usage.cost))]),
    ]),
  ];
}

function gainLines({ beyond_best_seat: gain, scores }: Results): string[] {
  if (!gain) return [];
  const [panel, seat] = [scores.panel.usage, scores[gain.best_seat].usage];
  const difference = (count: number, noun: string) =>
    counted(Math.abs(count), `${count < 0 ? "fewer" : "more"} ${noun}`);
  const bill = ({ cost, input_tokens, output_tokens }: Score["usage"]) =>
    panel.cost === undefined ? counted(input_tokens + output_tokens, "token") : `a cost of ${shown(cost)}`;
  return [
    "",
    `Beyond its best seat (${SEAT_LETTERS[gain.best_seat]}, in Round 1), the panel caught ${difference(gain.caught, "defect")} and blocked ${difference(gain.clean_blocked, "clean twin")}, for ${bill(panel)} against that seat's ${panel.cost === undefined ? bill(seat) : shown(seat.cost)} over all rounds.`,
  ];
}

/** `total` is the number of reviews that the run should have finished. */
export function renderResults(setting: Setting, results: Results, total: number, stop: Outcome["error"]): string {
  const { sets } = results;
  const reviews = SETS.flatMap((name) => sets[name]?.reviews ?? []);
  return [
    ...settingLines(setting),
    ...SETS.flatMap((name) => (sets[name] ? setLines(name, sets[name]) : [])),
    ...comparisonLines(sets),
    ...gainLines(results),
    "",
    "A catch is a blocker that is upheld at the end, and quotes the lines at fault or the unchanged file that shows the",
    "defect. A false catch is the same on the clean twin, so it shows how many catches are chance. A pair is right when",
    "it is caught and its twin approved.",
    ...failureLines(reviews, total - reviews.length, stop),
    "",
    `The reviews are in ${plainLine(setting.folder)}; --format json gives the folder of each.`,
  ].join("\n");
}
