import mammoth from "mammoth";
import { shortList } from "../../../system/numbers.js";
import type { Conversion } from "./conversion.js";
import { markdownOf } from "./markdown.js";

export async function convert(buffer: Buffer): Promise<Conversion> {
  const { value, messages } = await mammoth.convertToHtml(
    { buffer },
    // A file's own style map could hide any of its paragraphs.
    { includeEmbeddedStyleMap: false, convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  const skipped = messages.flatMap(({ message }) => /element was ignored: .*?\b(\w{1,40})$/.exec(message)?.[1] ?? []);
  const names = [...new Set(skipped.map((name) => (name.startsWith("oMath") ? "equations" : name)))];
  return {
    text: markdownOf(value),
    remarks: [
      "Shown as the Word file's text with tracked changes accepted, without its images, comments, headers and footers.",
      ...(names.length > 0 ? [`These parts of it could not be read: ${shortList(names, 8)}.`] : []),
    ],
  };
}
