import { readDocuments, subjectOfDocuments } from "./documents.js";
import { type Gather, givenContext } from "./mode.js";

export const gather: Gather = async (request, place) => {
  const documents = readDocuments(request, place);
  const inline = documents.filter((document) => document.path === "");
  return {
    subject: subjectOfDocuments("design", documents, givenContext(request, place), place.root),
    attested: {
      mode: "design",
      files: documents.filter((document) => document.path !== ""),
      text: inline.map((document) => document.text).join("\n\n"),
    },
  };
};
