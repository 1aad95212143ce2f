import type { Conversion } from "./conversion.js";
import { markdownOf } from "./markdown.js";

/** An HTML page, in UTF-8 whatever its `<meta>` says. */
export async function convert(bytes: Buffer): Promise<Conversion> {
  return {
    text: markdownOf(bytes.toString()),
    remarks: ["Shown as the page's text, without its formatting, comments and scripts."],
  };
}
