import { isDecided } from "../../store/review-index.js";
import { readRecord } from "../../store/reviews.js";
import { maskSecrets } from "../../subject/secrets.js";
import type { Note } from "../../subject/subject.js";
import type { Feature } from "../documents/feature.js";
import type { Project } from "../mode.js";
import { designReviews, hasEvidence } from "./gate.js";
import { specificationYaml } from "./specification.js";

/** The specification of the feature's approved design, as YAML, with the design's files. Other work is not judged by it. */
export async function specificationInForce(
  { root, store, index }: Project,
  feature: Feature,
): Promise<{ yaml: string; documents: string[] } | undefined> {
  const review = feature.reviewInForce(designReviews(index).filter(isDecided));
  if (review?.verdict !== "APPROVED") return undefined;
  const specification = hasEvidence(root, review.id) ? readRecord(store, review.id)?.specification : undefined;
  return (
    specification && { yaml: await specificationYaml(specification, review.documents), documents: review.documents }
  );
}

export async function specificationNote(project: Project, feature: Feature): Promise<Note[]> {
  const specification = await specificationInForce(project, feature);
  return specification ? [{ label: "The approved specification", text: maskSecrets(specification.yaml).text }] : [];
}
