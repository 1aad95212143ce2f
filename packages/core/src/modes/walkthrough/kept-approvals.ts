import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { storePath } from "../../store/paths.js";
import { writeJson } from "../../system/atomic.js";
import { repositoryOf } from "../../system/repository.js";

/**
 * A copy of each walkthrough approval of the last hour, in the store. With them several commits can
 * hold an approval at once, in any work tree. One that is taken back is only renamed, which works on a full disk.
 */

export const VALID_MS = 60 * 60 * 1000;

const Kept = z.object({
  format: z.literal(1),
  /** The linked work tree that wrote it. */
  tree: z.optional(z.string()),
  evidence: z.looseObject({
    commit: z.string(),
    base: z.nullable(z.string()),
    review_id: z.string(),
    evidence_id: z.string(),
  }),
});
type Evidence = z.infer<typeof Kept>["evidence"];

const NAME = /^(\d+)-(\d+)\.(json|revoked)$/;

function namesIn(folder: string): RegExpExecArray[] {
  const names = (existsSync(folder) ? readdirSync(folder) : []).map((name) => NAME.exec(name));
  return names.filter((name) => name !== null).sort((a, b) => Number(a[1]) - Number(b[1]));
}

/** The newest last. A copy that cannot be read approves nothing. */
export function keptApprovals(root: string): { path: string; isRevoked: boolean; tree?: string; evidence: Evidence }[] {
  const folder = storePath(root, "approvals");
  return namesIn(folder).flatMap(([name, , , ending]) => {
    const path = join(folder, name);
    try {
      return { ...Kept.parse(JSON.parse(readFileSync(path, "utf8"))), path, isRevoked: ending === "revoked" };
    } catch {
      return [];
    }
  });
}

export function keepApproval(root: string, evidence: object): void {
  const folder = storePath(root, "approvals");
  const names = namesIn(folder);
  for (const [name, , written] of names) {
    if (Number(written) < Date.now() - VALID_MS) rmSync(join(folder, name), { force: true });
  }
  const name = `${Number(names.at(-1)?.[1] ?? 0) + 1}-${Date.now()}.json`;
  writeJson(join(folder, name), { format: 1, tree: repositoryOf(root).tree, evidence });
}

/** Gives the `evidence_id` of each that it took back. */
export function revokeApprovals(root: string, isOverruled: (evidence: Evidence) => boolean): string[] {
  const overruled = keptApprovals(root).filter(({ isRevoked, evidence }) => !isRevoked && isOverruled(evidence));
  for (const { path } of overruled) renameSync(path, path.replace(/json$/, "revoked"));
  return overruled.map(({ evidence }) => evidence.evidence_id);
}
