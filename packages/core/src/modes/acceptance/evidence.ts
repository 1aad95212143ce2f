import type { EvidencePlan } from "../../evidence/write.js";
import { hashedFiles, subjectKeys } from "../design/files.js";
import { ACCEPTANCE_FILE } from "./gate.js";
import type { Source } from "./specification.js";

/** `designReview` is the review of the design in force, if this is its specification. */
export function evidenceOfAcceptance({ documents }: Source, commit: string, designReview?: string): EvidencePlan {
  return {
    file: ACCEPTANCE_FILE,
    subjects: subjectKeys(documents).map((key) => `${commit} ${key}`),
    fieldsOf: ({ experts, criteria }) => ({
      commit,
      files: hashedFiles(documents),
      design_review_id: designReview ?? null,
      criteria,
      experts,
    }),
    consensusFields: { commit },
    // No copy is kept: the evidence holds only for HEAD, and the same review writes it again with no call.
    keep: () => {},
    // Every criterion was met or deferred, and every other blocker on this text was on the ballot.
    blockersInTheWay: () => [],
  };
}
