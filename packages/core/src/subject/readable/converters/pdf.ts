import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { shortList } from "../../../system/numbers.js";
import { type Conversion, Unreadable } from "./conversion.js";

const hasText = (page: string) => /[\p{L}\p{N}]/u.test(page);

/** Marks small text that is raised or lowered within a line, or 10⁶ would read as 106. */
function textOfPage(items: StructuredTextItem[]): string {
  let before: StructuredTextItem | undefined;
  const texts = items.map((item) => {
    const rise =
      before && item.str.trim() && item.fontSize < before.fontSize ? (item.y - before.y) / before.fontSize : 0;
    const isShifted = Math.abs(rise) > 0.05 && Math.abs(rise) < 0.7;
    if (item.hasEOL) before = undefined;
    else if (!isShifted && item.str.trim()) before = item;
    return (isShifted ? `${rise > 0 ? "^" : "_"}(${item.str})` : item.str) + (item.hasEOL ? "\n" : "");
  });
  return texts.join("");
}

export async function convert(bytes: Buffer): Promise<Conversion> {
  // PDF.js leaves out all text in a font that it cannot load, and only logs that. This thread has a console of its own.
  let hasLostFont = false;
  console.warn = (message) => {
    hasLostFont ||= /loadFont/.test(`${message}`);
  };
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { stopAtErrors: true }).catch((error) => {
    throw error.name === "PasswordException" ? new Unreadable("has a password. Save a copy without it.") : error;
  });
  const pages = (await extractTextItems(pdf)).items.map(textOfPage);
  if (hasLostFont) {
    throw new Unreadable(
      "has text in a font that it does not embed, or a damaged one. Print it to a new PDF, or give the file that it was made from.",
    );
  }
  if (!pages.some(hasText)) {
    throw new Unreadable(
      "is a PDF that holds no text, as a scan is. Run OCR on it, or give the file that it was made from.",
    );
  }
  const blank = pages.flatMap((page, at) => (hasText(page) ? [] : `${at + 1}`));
  return {
    text: pages
      .map((page, at) => (hasText(page) ? page : `[page ${at + 1} holds no text, and was not read]`))
      .join("\n\n"),
    remarks: [
      "Shown as the PDF's text, without its layout, images, comments, form fields and strike-through.",
      ...(blank.length > 0 ? [`These pages hold no text, and were not read: ${shortList(blank, 8)}.`] : []),
    ],
  };
}
