import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { CONTEXT_FILE, namedNotes, readProjectFile } from "../subject/notes.js";
import { headOf } from "../system/git.js";
import { decisionsForDocuments } from "./decisions.js";
import { readDocuments, subjectOfDocuments } from "./documents.js";
import { backgroundOfDocuments } from "./documents-background.js";
import { workOfDocuments } from "./documents-work.js";
import { findingsNote, type Gather, pathsIn } from "./mode.js";

export const gather: Gather = async (request, place) => {
  const { root, cwd } = place;
  const documents = await readDocuments(request, place);
  // The evidence hashes one context file, so the first that is named takes the place of CONTEXT.md.
  const [named, ...more] = pathsIn(request.context);
  const path = named ? resolve(cwd, named) : join(root, CONTEXT_FILE);
  const context = named || existsSync(path) ? await readProjectFile(root, path) : null;
  const given = [
    ...(context ? [context.note] : []),
    ...(await namedNotes(cwd, more, "Context from the author")),
    ...(await findingsNote(request, place)),
  ];
  const decided = await decisionsForDocuments(root, documents);
  const subject = subjectOfDocuments("requirements", documents, given, decided);
  const head = headOf(root);
  return {
    subject,
    head,
    base: null,
    branch: place.branch,
    decisions: decided.decisions,
    relations: workOfDocuments(subject, request, place),
    background: (hidden) => backgroundOfDocuments(subject, place, hidden),
    attested: {
      mode: "requirements",
      statement: documents.map((document) => document.text).join("\n\n"),
      context: context && { path: context.path, text: context.exact },
      head,
      branch: place.branch,
    },
  };
};
