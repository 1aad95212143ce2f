import { tryReadJson } from "../../evidence/files.js";
import { keptCopy } from "../../evidence/kept-copy.js";
import { entriesOfKind, isDecided } from "../../store/review-index.js";
import { maskSecrets } from "../../subject/secrets.js";
import type { Note } from "../../subject/subject.js";
import type { Feature } from "../documents/feature.js";
import type { Project } from "../mode.js";
import { REQUIREMENTS_FILE } from "./gate.js";

/** The statement that was approved for this feature, or else last in this work tree. A later commit does not undo it. */
export function approvedRequirements({ root, index }: Project, feature: Feature): Note[] {
  const review = feature.reviewInForce(entriesOfKind(index, { mode: "requirements" }).filter(isDecided));
  const evidence = (review && keptCopy(root, review.id)) ?? tryReadJson(root, REQUIREMENTS_FILE);
  const statement = evidence?.verdict === "APPROVED" ? evidence.requirements_statement : undefined;
  return typeof statement === "string"
    ? [{ label: "The approved requirements", text: maskSecrets(statement).text }]
    : [];
}
