import type { ReviewRecord } from "../../records/record.js";

export function nextStepOf(record: ReviewRecord): string {
  return record.verdict;
}
