import { readFileSync, rmSync } from "node:fs";
import { REVIEW_ID, storePath } from "../store/paths.js";
import { writeJson } from "../system/atomic.js";

/**
 * A work tree has one evidence file for each mode, and may be switched between features. So the evidence for documents
 * is also kept beside its review's record.
 */

const pathOf = (root: string, review: string) => storePath(root, `${review}/evidence.json`);

export function keepCopy(root: string, evidence: { review_id: string }): void {
  writeJson(pathOf(root, evidence.review_id), evidence);
}

/** No schema has checked it. */
export function keptCopy(root: string, review: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(readFileSync(pathOf(root, review), "utf8"));
  } catch {
    return undefined;
  }
}

export function forgetCopy(root: string, review: unknown): void {
  if (typeof review === "string" && REVIEW_ID.test(review)) rmSync(pathOf(root, review), { force: true });
}
