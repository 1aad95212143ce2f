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
  resultOf,
} from "@xp-gate/core";
import { type Format, printJson, printResult } from "../terminal/output.js";

const WRITE_FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EISDIR: "it is a folder",
  EACCES: "you may not write there",
};

/** Lists the reviews, or shows one. Reading a rejection is a success, so the exit code is never the verdict's. */
export async function reportCommand(
  id: string | undefined,
  { html, format = "text" }: { html?: string; format?: Format },
): Promise<number> {
  const root = projectRoot(process.cwd());
  if (id === undefined && html === undefined && format !== "sarif") {
    printList(root, format);
    return 0;
  }
  const record = id === undefined ? listReviews(root)[0] : findReview(root, id);
  if (!record) throw new DelphiInputError(noReviews(root));
  if (html !== undefined) writePage(html, record);
  if (html !== undefined && format === "text") console.log(plainLine(`Wrote review ${record.id} to ${resolve(html)}`));
  else printResult(resultOf(record), format);
  return 0;
}

function noReviews(root: string): string {
  return `No review is on record in ${plainLine(root)}. Run \`xp-gate review\` first.`;
}

function printList(root: string, format: Format): void {
  const records = listReviews(root);
  const reviews = records.map(({ id, started_at, mode, verdict, title }) => ({ id, started_at, mode, verdict, title }));
  if (format === "json") printJson({ schema_version: 1, reviews });
  else console.log(records.length === 0 ? noReviews(root) : listAsTable(records));
}

/** The title comes last and unpadded: it is the one cell that can hold characters of double width. */
function listAsTable(records: ReviewRecord[]): string {
  const heads = ["ID", "WHEN (UTC)", "MODE", "VERDICT", "TITLE"];
  const rows = records.map(({ id, started_at, mode, verdict, title }) =>
    [id, started_at.slice(0, 16).replace("T", " "), mode, verdict, title].map((cell) => plainLine(cell, 60)),
  );
  const widths = heads
    .slice(0, -1)
    .map((head, at) => Math.max(head.length, ...rows.map((row) => row[at]?.length ?? 0)));
  return [heads, ...rows].map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ")).join("\n");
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
