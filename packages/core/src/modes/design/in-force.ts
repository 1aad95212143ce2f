import { tryReadJson } from "../../evidence/files.js";
import { keptCopy } from "../../evidence/kept-copy.js";
import { isDecided } from "../../store/review-index.js";
import { readRecord } from "../../store/reviews.js";
import { maskSecrets } from "../../subject/secrets.js";
import type { Note } from "../../subject/subject.js";
import type { Feature } from "../documents/feature.js";
import type { Project } from "../mode.js";
import { DESIGN_FILE } from "./files.js";
import { designReviews } from "./gate.js";
import { specificationYaml } from "./specification.js";

/** The specification of the feature's approved design, as YAML, with the design's files. Other work is not judged by it. */
export async function specificationInForce(
  { root, store, index }: Project,
  feature: Feature,
): Promise<{ yaml: string; documents: string[] } | undefined> {
  const review = feature.reviewInForce(designReviews(index).filter(isDecided));
  if (review?.verdict !== "APPROVED") return undefined;
  // A new sprint puts the last one's evidence away.
  const hasEvidence = keptCopy(root, review.id) || tryReadJson(root, DESIGN_FILE)?.review_id === review.id;
  const specification = hasEvidence ? readRecord(store, review.id)?.specification : undefined;
  return (
    specification && { yaml: await specificationYaml(specification, review.documents), documents: review.documents }
  );
}

export async function specificationNote(project: Project, feature: Feature): Promise<Note[]> {
  const specification = await specificationInForce(project, feature);
  return specification ? [{ label: "The approved specification", text: maskSecrets(specification.yaml).text }] : [];
}
