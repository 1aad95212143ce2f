import type { ReviewRecord } from "../../records/record.js";

export function renderHtml(_record: ReviewRecord): string {
  throw new Error("not built");
}
