import { decisionsForDocuments } from "../decisions.js";
import { backgroundOfDocuments } from "../documents/background.js";
import { featureOf } from "../documents/feature.js";
import { placeOfDocuments, readDocuments, subjectOfDocuments } from "../documents/subject.js";
import { workOfDocuments } from "../documents/work.js";
import { type Gather, givenContext } from "../mode.js";
import { approvedRequirements } from "../requirements/in-force.js";
import { evidenceOfDesign } from "./evidence.js";

/** A design may show a patch, but then under a heading or in a code block. */
function isPatch(text: string): boolean {
  const start = text.search(/^(?:\W\[[\d;]*m)*(?:diff --git |@@ -\d+(?:,\d+)? \+\d)/m);
  return start >= 0 && !/^(?:#{1,6} |```|~~~)/m.test(text.slice(0, start));
}

export const gather: Gather = async (request, project) => {
  const { root } = project;
  const documents = await readDocuments(request, project);
  const decided = await decisionsForDocuments(root, documents);
  const subject = subjectOfDocuments("design", documents, await givenContext(request, project), decided);
  const feature = featureOf(root);
  const isAside = documents.every((document) => isPatch(document.text));
  return {
    subject,
    head: null,
    base: null,
    place: placeOfDocuments(root, subject, feature),
    decisions: decided.decisions,
    relations: workOfDocuments(root, subject, feature),
    background: (hidden) => backgroundOfDocuments(subject, project, hidden, approvedRequirements(project, feature)),
    ...(isAside ? { aside: true } : { evidence: evidenceOfDesign(root, documents, feature) }),
  };
};
