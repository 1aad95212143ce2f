import { REQUIREMENTS_FILE, tryReadJson } from "../evidence/files.js";
import { maskSecrets } from "../subject/secrets.js";
import type { Note } from "../subject/subject.js";
import { decisionsForDocuments } from "./decisions.js";
import { readDocuments, subjectOfDocuments } from "./documents.js";
import { backgroundOfDocuments } from "./documents-background.js";
import { workOfDocuments } from "./documents-work.js";
import { type Gather, givenContext } from "./mode.js";

/** The statement that the last requirements review approved. A later commit does not make it less true. */
function approvedRequirements(root: string): Note[] {
  const { verdict, requirements_statement: statement } = tryReadJson(root, REQUIREMENTS_FILE) ?? {};
  const isApproved = verdict === "APPROVED" && typeof statement === "string";
  return isApproved ? [{ label: "The approved requirements", text: maskSecrets(statement).text }] : [];
}

/** A design may show a patch, but then under a heading or in a code block. */
function isPatch(text: string): boolean {
  const start = text.search(/^(?:\W\[[\d;]*m)*(?:diff --git |@@ -\d+(?:,\d+)? \+\d)/m);
  return start >= 0 && !/^(?:#{1,6} |```|~~~)/m.test(text.slice(0, start));
}

export const gather: Gather = async (request, place) => {
  const { root, branch } = place;
  const documents = await readDocuments(request, place);
  const inline = documents.filter((document) => document.path === "");
  const decided = await decisionsForDocuments(root, documents);
  const subject = subjectOfDocuments("design", documents, await givenContext(request, place), decided);
  const files = documents.filter((document) => document.path !== "");
  const text = inline.map((document) => document.text).join("\n\n");
  const isAside = documents.every((document) => isPatch(document.text));
  return {
    subject,
    head: null,
    base: null,
    branch,
    decisions: decided.decisions,
    relations: workOfDocuments(subject, request, place),
    background: (hidden) => backgroundOfDocuments(subject, place, hidden, approvedRequirements(root)),
    ...(isAside ? { aside: true } : { attested: { mode: "design", files, text } }),
  };
};
