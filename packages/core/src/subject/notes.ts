import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { DelphiError, DelphiInputError } from "../errors.js";
import { isInside, projectPath } from "../system/project.js";
import { maskName } from "./file-name.js";
import { readUserFile } from "./read-file.js";
import type { DocumentText } from "./readable/document.js";
import { readableDocument, warningsOf } from "./readable/readable.js";
import { maskedWarning } from "./secrets.js";
import type { Note } from "./subject.js";

export const CONTEXT_FILE = "CONTEXT.md";

/** A file as a note. `path` says what kind of file it is, and `name` is what the user knows it by. */
export function noteOf(file: DocumentText, label: string, path: string, name = path): Note {
  const { text, remarks, secrets } = readableDocument(file, path);
  const warnings = [...maskedWarning(maskName(name), secrets), ...warningsOf([[maskName(name), remarks]])];
  return { label: maskName(label), text, warnings };
}

/** Where a file of the project really is. A clone can bring a link to any file on this machine, so links must stay inside. */
export function realProjectFile(root: string, path: string): string {
  const name = projectPath(root, path);
  const real = existsSync(path) ? realpathSync(path) : path;
  if (existsSync(real) && !(isInside(root, real) && statSync(real).isFile())) {
    throw new DelphiInputError(
      `${name} must be a regular file inside the project once links are resolved, and it is ${real}. Copy the text into the project.`,
    );
  }
  return real;
}

/** Reads a file of the project. */
export async function readProjectFile(
  root: string,
  path: string,
): Promise<{ path: string; exact: string; note: Note }> {
  const [name, real] = [projectPath(root, path), realProjectFile(root, path)];
  const file = await readUserFile(real, name);
  const inside = isInside(root, path) ? name : projectPath(root, real);
  return { path: inside, exact: file.bytes.toString("utf8"), note: noteOf(file, inside, real, inside) };
}

/** A file that the project may or may not have. One that cannot be used stops nothing, but is named. */
export async function optionalNote(root: string, path: string, label: string): Promise<Note[]> {
  if (!existsSync(join(root, path))) return [];
  try {
    return [{ ...(await readProjectFile(root, join(root, path))).note, label }];
  } catch (error) {
    if (error instanceof DelphiError) return [{ label, text: "", warnings: [`${error.message} It was not sent.`] }];
    throw error;
  }
}

/** The files that the user named with a flag, which may be anywhere. */
export async function namedNotes(cwd: string, paths: string[], label: string): Promise<Note[]> {
  const labelOf = (path: string) => (paths.length > 1 ? `${label}, ${JSON.stringify(basename(path))}` : label);
  const notes: Note[] = [];
  for (const path of paths) notes.push(noteOf(await readUserFile(resolve(cwd, path), path), labelOf(path), path));
  return notes;
}
