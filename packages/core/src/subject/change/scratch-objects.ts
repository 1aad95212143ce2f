import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratchObjects } from "../../system/git.js";

/** Runs `task` so that the git objects that it makes of uncommitted work go to a temporary folder, and not into `.git`. */
export async function withScratchObjects<Result>(task: () => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-objects-"));
  try {
    return await scratchObjects.run(folder, task);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
