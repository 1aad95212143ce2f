import { matrixOf, type ReviewRecord, resultOf, WORDS } from "@xp-gate/core";
import { inert } from "./inert.js";
import type { Words } from "./words.js";

/** The characters that the table may take of a comment. */
const ROOM = 15_000;
const LONGEST_CELL = 160;

/** The count and the matrix of criteria, as paragraphs of a summary. None for a review that has no criteria. */
export function criteriaParagraphs(record: ReviewRecord, words: Words): string[] {
  const matrix = matrixOf(resultOf(record).criteria, record.language);
  if (!matrix) return [];
  // A bar ends a cell even in a code span, so one that looks like it takes its place.
  const cell = (text: string) => inert(text.replaceAll("|", "¦"), LONGEST_CELL);
  const row = (cells: string[]) => `| ${cells.join(" | ")} |`;
  let left = ROOM;
  const rows = matrix.rows
    .map(({ cells }) => row(cells.map(cell)))
    .filter(({ length }) => {
      left -= length;
      return left >= 0;
    });
  const unlisted = matrix.rows.length - rows.length;
  return [
    `### ${matrix.heading}${words.colon}${matrix.count}`,
    [row(matrix.columns), row(matrix.columns.map(() => "---")), ...rows].join("\n"),
    ...(unlisted > 0 ? [WORDS[record.language].moreInReport(unlisted)] : []),
  ];
}
