import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { DelphiInputError } from "../../errors.js";
import { textsAt } from "../../subject/change/texts-at.js";
import { isPrivateFile } from "../../subject/private-files.js";
import { changedPaths } from "../../system/commits.js";
import { git } from "../../system/git.js";
import { plainLine } from "../../system/plain.js";
import { projectPath } from "../../system/project.js";
import { type Document, readDocuments } from "../documents/subject.js";
import type { Project } from "../mode.js";

/** Finds and reads the files of a specification. */

/** The files of a feature's folder in which spec-kit, OpenSpec and Kiro say what is to be built. */
const SPECIFICATION_PATH = /^(?:specs[\\/](?:.*[\\/])?)?(?:spec\.md|requirements\.md|specification\.ya?ml)$/;

function specificationsAmong(paths: string[], folder: string): string[] {
  const found = paths.filter((path) => SPECIFICATION_PATH.test(path)).sort();
  if (found.length > 0) return found;
  throw new DelphiInputError(
    `${folder} is a folder with no spec.md, requirements.md or specification.yaml, nor one under specs/. Name one feature's folder, or the files.`,
  );
}

/** A file's own name, or the names of the specification's files in a folder. */
export function filesOnDisk(name: string, cwd: string): string[] {
  const [folder, specs] = [resolve(cwd, name), resolve(cwd, name, "specs")];
  const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
  if (!isFolder(folder)) return [name];
  const inSpecs = isFolder(specs) ? readdirSync(specs, { recursive: true, encoding: "utf8" }) : [];
  const paths = [...readdirSync(folder), ...inSpecs.map((path) => join("specs", path))];
  return specificationsAmong(paths, name).map((path) => join(name, path));
}

/** Another branch is not checked out, and its specification comes with it. A file that it lacks is read from disk. */
export async function documentsAt(commit: string, names: string[], project: Project): Promise<Document[]> {
  const { root, cwd } = project;
  const tracked = git(root, ["ls-tree", "-r", "-z", "--name-only", commit]).split("\0");
  const documents: Document[] = [];
  for (const name of names) {
    const path = projectPath(root, resolve(cwd, name));
    const inside = tracked.flatMap((one) => (one.startsWith(`${path}/`) ? one.slice(path.length + 1) : []));
    const paths = inside.length > 0 ? specificationsAmong(inside, name).map((one) => `${path}/${one}`) : [path];
    const texts = await textsAt(
      root,
      commit,
      paths.filter((one) => !isPrivateFile(one)),
    );
    if (texts.size === paths.length)
      documents.push(...paths.map((one) => ({ text: "", ...texts.get(one), path: one })));
    else documents.push(...(await readDocuments({ files: filesOnDisk(name, cwd) }, project)));
  }
  return [...new Map(documents.map((document) => [document.path, document])).values()];
}

/** A colleague's branch is judged by its own version of a specification, which may ask for less than the base's. */
export function editedSince(root: string, base: string | null, head: string, documents: Document[]): string[] {
  const changed = base ? changedPaths(root, base, head) : [];
  const names = documents.flatMap(({ path }) => (changed.includes(path) ? plainLine(path, 200) : []));
  return names.length > 0
    ? [`The work under review writes its own specification. Read what it changes in ${names.join(", ")}.`]
    : [];
}
