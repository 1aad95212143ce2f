import { resolve } from "node:path";
import { DelphiInputError } from "../../errors.js";
import type { ReviewRequest } from "../../request.js";
import { projectPath } from "../../system/project.js";
import { SPECIFICATION_FILE } from "../design/files.js";
import { verifyBuild } from "../design/gate.js";
import { specificationInForce } from "../design/in-force.js";
import type { Feature } from "../documents/feature.js";
import { type Document, readDocuments } from "../documents/subject.js";
import { NothingToReview, type Project } from "../mode.js";
import { documentsAt, filesOnDisk } from "./files.js";

/** What an acceptance review is of. */
export interface Source {
  documents: Document[];
  /** The specification of the design in force, when `documents` are that design. */
  approvedYaml?: string;
}

async function designInForce(project: Project, feature: Feature): Promise<Source | undefined> {
  const specification = await specificationInForce(project, feature);
  if (!specification) return undefined;
  // The list was drawn up from the design as it was approved.
  const gate = verifyBuild(project.root, feature);
  if (!gate.ok) throw new DelphiInputError(`The design's specification cannot be used. ${gate.reason}`);
  const { yaml, documents: paths } = specification;
  const files = paths.map((path) => resolve(project.root, path));
  // A design that was given as text is not kept, so its specification is all that there is to read.
  const documents = await readDocuments(files.length > 0 ? { files } : { text: yaml }, project);
  return { documents, approvedYaml: yaml };
}

/**
 * The files or the text of the request. With none, or with the sprint's own specification.yaml, the design in force.
 * `otherHead` is the commit under review, when --head or --pr named it.
 */
export async function sourceOf(
  { files = [], text }: ReviewRequest,
  project: Project,
  feature: Feature,
  otherHead?: string,
): Promise<Source> {
  const { root, cwd } = project;
  if (otherHead && files.length > 0) {
    const inline = await readDocuments({ text }, project);
    return { documents: [...(await documentsAt(otherHead, files, project)), ...inline] };
  }
  const named = files.flatMap((name) => filesOnDisk(name, cwd));
  const paths = named.map((name) => projectPath(root, resolve(cwd, name)));
  const isEmpty = named.length === 0 && !text;
  const design = isEmpty || paths.includes(SPECIFICATION_FILE) ? await designInForce(project, feature) : undefined;
  const own = [SPECIFICATION_FILE, ...(design?.documents ?? []).map(({ path }) => path)];
  if (design && !text && paths.every((path) => own.includes(path))) return design;
  if (!isEmpty) return { documents: await readDocuments({ files: named, text }, project) };
  throw new NothingToReview(
    "NO_SUBJECT",
    "There is nothing to review: this branch has no approved design with a specification. Name the specification's file or folder, or have a design approved first.",
  );
}
