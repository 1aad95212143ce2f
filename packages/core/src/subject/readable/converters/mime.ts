import PostalMime from "postal-mime";
import { type Conversion, Unreadable } from "./conversion.js";
import { markdownOf } from "./markdown.js";

// Node 20 decodes Windows-1252, which Word writes, as Latin-1 and so loses its quotes and dashes. A stream is decoded right.
globalThis.TextDecoder = class extends TextDecoder {
  override decode(input?: NodeJS.ArrayBufferView | ArrayBuffer | null): string {
    return super.decode(input, { stream: true }) + super.decode();
  }
};

/** Confluence's "Word" export, a single-file web page, or a mail. */
export async function convert(bytes: Buffer): Promise<Conversion> {
  // A byte-order mark or a blank line would stand before the first header.
  const message = bytes.subarray(bytes.findIndex((byte) => byte > 32 && byte < 127));
  const { html, text = "", headers } = await PostalMime.parse(message);
  const boundary = /boundary="?([^";]+)/i.exec(headers.find(({ key }) => key === "content-type")?.value ?? "")?.[1];
  if (boundary && !message.includes(`--${boundary}--`)) throw new Unreadable("is cut off. Export it again.");
  if (!html && !text.trim()) {
    throw new Unreadable("is a MIME message that holds no text. Give the attachment itself, or export it again.");
  }
  return {
    text: html ? markdownOf(html) : text,
    remarks: ["Shown as the MIME export's text, without its formatting, images and attachments."],
  };
}
