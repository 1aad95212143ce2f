import { agentCliModels } from "@xp-gate/agent-clis";
import type { ReviewOptions, ReviewRequest, ReviewResult } from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import { reviewWithForge } from "@xp-gate/forges/review";
import { openCodeAgents } from "@xp-gate/opencode-config";

export type { ProgressEvent, ReviewOptions, ReviewRequest, ReviewResult } from "@xp-gate/core";
export { DelphiConfigError, DelphiError, DelphiInputError, DelphiSetupError } from "@xp-gate/core";

/**
 * Runs one Delphi review, as `xp-gate review` does. Input or config that cannot be used throws a `DelphiError`; every
 * other outcome is a result, whose `verdict` says which.
 */
export function review(request: ReviewRequest, { signal, onProgress }: ReviewOptions = {}): Promise<ReviewResult> {
  return reviewWithForge(request, {
    signal,
    onProgress,
    sources: [agentCliModels(), embeddedModels()],
    agents: openCodeAgents,
  });
}
