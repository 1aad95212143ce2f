import { statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  DelphiInputError,
  errnoOf,
  findReview,
  listReviews,
  messageOf,
  plainLine,
  projectRoot,
  type ReviewRecord,
  renderHtml,
  reportPathFrom,
  resultOf,
} from "@xp-gate/core";
import { type Format, printJson, printResult } from "../terminal/output.js";
import { reviewTable, totalsByModel, totalsOf } from "../terminal/review-list.js";

const MOMENT = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

const WRITE_FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EISDIR: "it is a folder",
  EACCES: "you may not write there",
};

/** Lists the reviews, or shows one. Reading a rejection is a success, so the exit code is never the verdict's. */
export async function reportCommand(
  id: string | undefined,
  { html, since, format = "text" }: { html?: string; since?: string; format?: Format },
): Promise<number> {
  const root = projectRoot(process.cwd());
  if (id === undefined && html === undefined && format !== "sarif") {
    printList(root, format, since);
    return 0;
  }
  if (since !== undefined) {
    throw new DelphiInputError(
      "--since shortens the list, and an id, --html or SARIF gives one review. Leave one out.",
    );
  }
  const record = id === undefined ? listReviews(root)[0] : findReview(root, id);
  if (!record) throw new DelphiInputError(noReviews(root));
  if (html !== undefined) writePage(html, record);
  if (html !== undefined && format === "text") console.log(plainLine(`Wrote review ${record.id} to ${resolve(html)}`));
  else printResult({ ...resultOf(record), report: reportPathFrom(root, record) }, format);
  return 0;
}

function noReviews(root: string): string {
  return `No review is on record in ${plainLine(root)}. Run \`xp-gate review\` first.`;
}

/** A day, or a day and a time, in UTC like the list unless it names its own offset; or so many days ago. */
function momentOf(since: string): number {
  const days = since.trim().match(/^(\d{1,5})\s*(?:d|days?)$/i)?.[1];
  if (days) return Date.now() - Number(days) * 86_400_000;
  const [, year, month = "", day = "", time = "00:00", zone = "Z"] = since.trim().toUpperCase().match(MOMENT) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const moment = Date.parse(`${date}T${time}${zone}`);
  // `Date.parse` takes 30 February for a day in March.
  if (!Number.isNaN(moment) && new Date(date).toISOString().startsWith(date)) return moment;
  throw new DelphiInputError(
    `--since is "${since}". It must be a date such as 2026-03-01, a time such as 2026-03-01T09:00+08:00, or an age such as 7d.`,
  );
}

function printList(root: string, format: Format, since?: string): void {
  const from = since === undefined ? undefined : new Date(momentOf(since)).toISOString();
  const all = listReviews(root);
  const records = all.filter(({ started_at }) => from === undefined || started_at >= from);
  if (format === "json") {
    const reviews = records.map(({ id, started_at, mode, verdict, title, branch, head_ref, usage }) => {
      return { id, started_at, mode, verdict, title, branch, head_ref, usage };
    });
    printJson({ schema_version: 1, since: from, reviews, totals: totalsOf(records), models: totalsByModel(records) });
  } else if (records.length > 0) console.log(reviewTable(records));
  else console.log(all.length > 0 ? `No review has begun since ${from?.replace(/\.\d+/, "")}.` : noReviews(root));
}

function writePage(path: string, record: ReviewRecord): void {
  const page = renderHtml(record);
  try {
    // `--html design.md` is an easy slip for "the page about design.md", and must not cost the design.
    const present = statSync(path, { throwIfNoEntry: false });
    if (present?.isFile() && present.size > 0 && !/\.html?$/i.test(path)) {
      throw new Error("it would replace a file that is not HTML");
    }
    writeFileSync(path, page);
  } catch (error) {
    const cause = WRITE_FAULTS[errnoOf(error) ?? ""] ?? messageOf(error);
    throw new DelphiInputError(`Cannot write the page to "${path}": ${cause}. Give --html another file name.`);
  }
}
