import { loadConfig } from "../../config/config.js";
import { readChange } from "../../subject/change/read-change.js";
import { digestOfChange, digestOfChangedLines } from "../../subject/change-digest.js";
import { digestOf } from "../../system/hash.js";
import type { ReviewRecord } from "../record.js";

/**
 * Format 1 knew a change by its lines alone, and not by their place. This reads the same commits again. If they are
 * gone, or are now read otherwise, the digest stays as it was, and the change gets a new review.
 */
export async function presentDigestOf(
  root: string,
  { mode, head, base, digest, context_digest }: ReviewRecord,
): Promise<string> {
  if (mode !== "code-walkthrough" || !head) return digest;
  try {
    const config = loadConfig({ root, cwd: root, env: process.env });
    const change = await readChange(root, config, {
      head,
      base,
      commits: [],
      branch: "",
      isCheckedOut: false,
      warnings: [],
    });
    const isSame = digestOf(mode, digestOfChangedLines(change), context_digest) === digest;
    return isSame ? digestOf(mode, digestOfChange(change), context_digest) : digest;
  } catch {
    return digest;
  }
}
