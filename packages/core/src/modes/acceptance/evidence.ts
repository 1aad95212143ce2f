import type { EvidencePlan } from "../../evidence/write.js";
import { hashedFiles, subjectKeys } from "../design/files.js";
import { ACCEPTANCE_FILE, inTheWayOfAcceptance } from "./gate.js";
import type { Source } from "./specification.js";

/** `designReview` is the review of the design in force, if this is its specification. */
export function evidenceOfAcceptance(
  root: string,
  { documents }: Source,
  commit: string,
  designReview?: string,
): EvidencePlan {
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
    blockersInTheWay: (index) => inTheWayOfAcceptance(root, index).blockers,
  };
}
