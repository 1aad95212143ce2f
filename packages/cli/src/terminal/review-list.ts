import { amount, counted, grouped, plainLine, type ReviewRecord, type Spent, sumSpent, WORDS } from "@xp-gate/core";
import widthOf from "fast-string-width";

/** `cost` is that of the reviews that have one, and `unpriced` counts those that made calls and have none. */
type Totals = Spent & { reviews: number; unpriced: number };

const HEADS = ["ID", "WHEN (UTC)", "MODE", "VERDICT", "BRANCH", "TOKENS", "COST", "TITLE"];
const RIGHT_ALIGNED = ["TOKENS", "COST"];

function sumOfReviews(all: Spent[]): Totals {
  const { cost } = sumSpent(all.filter(({ cost }) => cost !== undefined));
  const unpriced = all.filter(({ calls, cost }) => calls > 0 && cost === undefined).length;
  return { reviews: all.length, ...sumSpent(all), cost, unpriced };
}

/** A record holds only what its own runs paid: a resumed review keeps its record, and a re-review starts from 0. */
export function totalsOf(records: ReviewRecord[]): Totals {
  return sumOfReviews(records.map(({ usage }) => usage));
}

/** What each model spent, in whichever seat it sat. The dearest comes first. */
export function totalsByModel(records: ReviewRecord[]): (Totals & { model: string })[] {
  const byModel = new Map<string, Spent[]>();
  for (const { panel, usage_by_seat } of records) {
    for (const { role, model } of panel.filter(({ role }) => usage_by_seat[role].calls > 0)) {
      const spent = byModel.get(model) ?? [];
      spent.push(usage_by_seat[role]);
      byModel.set(model, spent);
    }
  }
  return [...byModel]
    .map(([model, spent]) => ({ model, ...sumOfReviews(spent) }))
    .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0));
}

function totalLine(name: string, { reviews, unpriced, ...spent }: Totals): string {
  const gap =
    spent.cost !== undefined && unpriced > 0 ? `, not counting ${counted(unpriced, "review")} with no price` : "";
  return `${plainLine(name, 100)}: ${counted(reviews, "review")}, ${WORDS.en.spending(spent)}${gap}`;
}

function rowOf({ id, started_at, mode, verdict, branch, head_ref, usage, title }: ReviewRecord): string[] {
  const when = started_at.slice(0, 16).replace("T", " ");
  const tokens = grouped(usage.input_tokens + usage.output_tokens);
  const cost = usage.cost === undefined ? "-" : amount(usage.cost);
  return [id, when, mode, verdict, head_ref ?? (branch || "-"), tokens, cost, title].map((cell) => plainLine(cell, 60));
}

export function reviewTable(records: ReviewRecord[]): string {
  const rows = [HEADS, ...records.map(rowOf)];
  const widths = HEADS.map((_, at) => rows.reduce((most, row) => Math.max(most, widthOf(row[at] ?? "")), 0));
  const padded = (cell: string, at: number) => {
    const space = " ".repeat((widths[at] ?? 0) - widthOf(cell));
    return RIGHT_ALIGNED.includes(HEADS[at] ?? "") ? space + cell : cell + space;
  };
  const byModel = totalsByModel(records).map((totals) => totalLine(totals.model, totals));
  return [
    ...rows.map((row) => row.map(padded).join("  ").trimEnd()),
    "",
    ...byModel,
    totalLine("Total", totalsOf(records)),
  ].join("\n");
}
