import { encodingRemarks } from "../../system/decode.js";
import { withoutPrivateFiles } from "../private-files-in-diff.js";
import { maskSecrets } from "../secrets.js";
import type { DocumentText } from "./document.js";
import type { View } from "./edits.js";
import { withoutEncodedData } from "./encoded-data.js";
import { notebookView } from "./notebook.js";

/** A document may be a notebook under any name. A file of the project is one only under a notebook's name. */
type Purpose = "document" | "code";

/** A notebook is shown as its cells, so the text that seats read need not stand in its bytes. */
export const NOTEBOOK_NAME = /\.ipynb$/i;

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\//;

/** A file as seats read it, in a subject, in context and in a look-up alike. `mask` takes the secrets out. */
export function readable(file: DocumentText, path: string, purpose: Purpose, mask: (text: string) => string): View {
  const notebook = purpose === "document" || NOTEBOOK_NAME.test(path) ? notebookView(file.text) : undefined;
  const whole = notebook?.text ?? file.text;
  // In source code, lines that only look like a diff must hide nothing.
  const isDiffRead = purpose === "document" || /\.(?:diff|patch)$/i.test(path);
  const sendable = isDiffRead ? withoutPrivateFiles(whole) : { text: whole, remarks: [] };
  const { text, remarks } = withoutEncodedData(mask(sendable.text));
  const pointer = LFS_POINTER.test(text) ? ["A Git LFS pointer. The content that it stands for was not read."] : [];
  const conversion = (notebook ?? file.converted)?.remarks ?? [];
  return { text, remarks: [...encodingRemarks(file), ...conversion, ...sendable.remarks, ...remarks, ...pointer] };
}

/** A document as seats read it, with the kinds of secret that were masked in it. */
export function readableDocument(file: DocumentText, path: string): View & { secrets: string[] } {
  const secrets = new Set(file.converted?.secrets);
  const view = readable(file, path, "document", (text) => {
    const masked = maskSecrets(text, path);
    for (const kind of masked.kinds) secrets.add(kind);
    return masked.text;
  });
  return { ...view, secrets: [...secrets] };
}

/** One warning for each remark, which names every file that it is about. */
export function warningsOf(files: Iterable<[name: string, remarks: string[]]>): string[] {
  const names = new Map<string, Set<string>>();
  for (const [name, remarks] of files) {
    for (const remark of remarks) names.set(remark, (names.get(remark) ?? new Set<string>()).add(name));
  }
  return [...names].map(([remark, all]) => `${[...all].join(", ")}: ${remark}`);
}
