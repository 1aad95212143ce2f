import type { ReviewResult } from "./result.js";

export function renderSarif(_result: ReviewResult): string {
  throw new Error("not built");
}
