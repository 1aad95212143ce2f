import type { Piece } from "./piece.js";
import { ignoreFile, ignoreRule, type Repository } from "./repository.js";
import type { Scope } from "./scope.js";

/** The owner of these rules in the manifest. */
export const EVIDENCE_RULES = "evidence";

/** Git-ignores the evidence, and a manifest that `init` wrote in the work tree before `git init` was run. */
export function evidenceRules({ manifest }: Scope, repository: Repository): Piece[] {
  const patterns = ["/.sprint-state/", "/.code-walkthrough-result.json*"];
  return [...patterns.map((pattern) => ignoreRule(repository, pattern)), ...ignoreFile(repository, manifest.file)];
}
