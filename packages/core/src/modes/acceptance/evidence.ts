import type { EvidencePlan } from "../../evidence/write.js";
import { fileHash, textHash } from "../design/files.js";
import { ACCEPTANCE_FILE } from "./gate.js";
import type { Source } from "./specification.js";

/** `designReview` is the review of the design in force, if this is its specification. */
export function evidenceOfAcceptance({ documents }: Source, commit: string, designReview?: string): EvidencePlan {
  const files = documents.filter(({ path }) => path !== "");
  return {
    file: ACCEPTANCE_FILE,
    subjects: documents.flatMap(({ path, text }) =>
      [...(path ? [`file:${path}`] : []), `text:${textHash(text)}`].map((key) => `${commit} ${key}`),
    ),
    fieldsOf: ({ experts, criteria }) => ({
      commit,
      files: files.map(({ path, text, bytes }) => ({ path, sha256: bytes ? fileHash(bytes) : textHash(text) })),
      design_review_id: designReview ?? null,
      criteria,
      experts,
    }),
    consensusFields: { commit },
    // It holds for the commit that is checked out alone, and the same review writes it again with no call.
    keep: () => {},
    // Every criterion was met or deferred, and every other blocker on this text was on the ballot.
    blockersInTheWay: () => [],
  };
}
