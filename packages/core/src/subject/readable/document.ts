import { DelphiInputError } from "../../errors.js";
import { type Decoded, isWide, normalised } from "../../system/decode.js";
import { decodeBytes } from "../../system/decode-any.js";
import { maskSecrets } from "../secrets.js";
import { convert } from "./convert.js";
import type { Format } from "./converters/conversion.js";

export interface DocumentText extends Decoded {
  /** Present when `text` was taken out of a page, a Word file or a PDF. Its lines are then not the file's. */
  converted?: {
    remarks: string[];
    /** The kinds of secret that were masked before the conversion. */
    secrets: string[];
    /** The page as it is saved. The other formats have no lines that a person could open. */
    page?: string;
  };
}

/** The usual names of the files that `documentOf` converts. */
export const CONVERTIBLE = /\.(?:x?html?|docx?|pdf|mht(?:ml)?|eml)$/i;

const PAGE = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]/i;
/** Mail headers from the first line on, as in Confluence's "Word" export and Word's single-file page. */
const MIME_MESSAGE = /^(?:\xef\xbb\xbf)?\s*(?=[\w-]+:)(?:(?:[\w-]+:|[ \t]).*(?:\r\n?|\n))*?MIME-Version:/i;
/** How much of a file's start tells its format. */
const START = 1 << 14;
const SAVE_AS = "Save or export it as .docx, PDF, Markdown or plain text.";

/** The content decides, since Confluence calls its export `.doc` and a pipe has no name. */
function formatOf(start: string): Format | undefined {
  if (/^\s*%PDF-/.test(start)) return "pdf";
  if (start.startsWith("PK\x03\x04")) return "word";
  return MIME_MESSAGE.test(start) ? "mime" : undefined;
}

/** The file's text as Markdown if it is an HTML page, and otherwise as it is. */
export async function withPageConverted(file: Decoded, name: string): Promise<DocumentText> {
  if (!/\.x?html?$/i.test(name) && !PAGE.test(file.text)) return file;
  // Some secrets are known by the tags around them. Others are found later, once the tags are gone.
  const masked = maskSecrets(file.text, name);
  const { text, remarks } = await convert("page", Buffer.from(masked.text), name);
  return { ...file, text, converted: { remarks, secrets: masked.kinds, page: file.text } };
}

/** The text of bytes that a user handed in under `name`, not yet masked. What cannot be read is refused. */
export async function documentOf(bytes: Buffer, name: string): Promise<DocumentText> {
  const start = bytes.toString("latin1", 0, START);
  const format = formatOf(start);
  if (format) {
    const { text, remarks } = await convert(format, bytes, name);
    return { ...normalised({ text }), converted: { remarks, secrets: [] } };
  }
  // RTF is ASCII, with every other character as an escape that no seat can read.
  if (start.startsWith("{\\rtf")) throw new DelphiInputError(`${name} is in Rich Text Format. ${SAVE_AS}`);
  if (start.startsWith("\xd0\xcf\x11\xe0")) {
    throw new DelphiInputError(`${name} is an Office file in the older format, or one with a password. ${SAVE_AS}`);
  }
  const decoded = decodeBytes(bytes);
  if (!decoded) throw new DelphiInputError(`${name} is a binary file, not text. ${SAVE_AS}`);
  const file = normalised(decoded);
  if (file.text.includes("\0")) {
    const line = file.text.slice(0, file.text.indexOf("\0")).split("\n").length;
    throw new DelphiInputError(`${name} has a NUL byte on line ${line}, so it may be damaged. Take the byte out.`);
  }
  // PowerShell saves what is piped to a file as UTF-16.
  if (isWide(file.encoding) && MIME_MESSAGE.test(file.text.slice(0, START)))
    return documentOf(Buffer.from(file.text), name);
  return withPageConverted(file, name);
}
