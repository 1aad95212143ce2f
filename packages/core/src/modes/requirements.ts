import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { CONTEXT_FILE, readProjectFile } from "../subject/notes.js";
import { headOf } from "../system/git.js";
import { readDocuments, subjectOfDocuments } from "./documents.js";
import { findingsNote, type Gather } from "./mode.js";

export const gather: Gather = async (request, place) => {
  const { root, cwd } = place;
  const documents = readDocuments(request, place);
  // The evidence hashes one context file, so a named one takes the place of CONTEXT.md.
  const path = request.context ? resolve(cwd, request.context) : join(root, CONTEXT_FILE);
  const context = request.context || existsSync(path) ? readProjectFile(root, path) : null;
  const given = [...(context ? [context.note] : []), ...findingsNote(request, place)];
  return {
    subject: subjectOfDocuments("requirements", documents, given, root),
    attested: {
      mode: "requirements",
      statement: documents.map((document) => document.text).join("\n\n"),
      context: context && { path: context.path, text: context.exact },
      head: headOf(root),
      branch: place.branch,
    },
  };
};
