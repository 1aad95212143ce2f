import { normalised } from "../../system/decode.js";
import { readable, warningsOf } from "../readable/readable.js";
import type { Note } from "../subject.js";
import { maskSecretsAndKeys } from "./hidden.js";
import { type StoredFiles, visitFiles } from "./stored-files.js";

/** Each of `paths` that is among the files, read as a document. One that is not text has a warning in its place. */
export async function documentNotes(files: StoredFiles, paths: string[], keys: string[]): Promise<Map<string, Note>> {
  const found = new Map<string, Note>();
  await visitFiles(files, paths, (path, blob) => {
    const mask = (text: string) => maskSecretsAndKeys(text, path, keys);
    const { text, remarks } = blob
      ? readable(normalised(blob), path, "document", mask)
      : { text: "", remarks: ["Binary or over 8 MB, so it was not sent."] };
    found.set(path, { label: path, text, warnings: warningsOf([[path, remarks]]) });
  });
  return found;
}
