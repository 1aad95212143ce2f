import { closeSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { DelphiError, DelphiInputError, errnoOf, messageOf } from "../errors.js";
import { encodingRemarks, isWide, unixLines } from "../system/decode.js";
import { decodeBytes } from "../system/decode-any.js";
import { isPrivateFile, PRIVATE_FILE_REASON } from "./private-files.js";
import { type DocumentText, documentOf } from "./readable/document.js";
import { warningsOf } from "./readable/readable.js";
import { maskedWarning } from "./secrets.js";

const MAX_BYTES = 20 * 1024 * 1024;

export function checkSize(bytes: number, name: string): void {
  if (bytes <= MAX_BYTES) return;
  throw new DelphiInputError(`${name} is over 20 MB, the limit for one review. Split it, and review each part.`);
}

const BY_FILE =
  "A diff shows too little of a file to be sure of its encoding. --uncommitted and --mode code-walkthrough read each whole file.";

/** The text of what was piped in, with warnings on how it was read. */
export async function inputOf(bytes: Buffer, name: string): Promise<{ text: string; warnings: string[] }> {
  const whole = await documentOf(bytes, name);
  const isDiff = whole.encoding && !isWide(whole.encoding) && /^diff --git /m.test(whole.text);
  if (!isDiff) {
    const { remarks = [], secrets = [] } = whole.converted ?? {};
    const onReading = warningsOf([[name, [...encodingRemarks(whole), ...remarks]]]);
    return { text: whole.text, warnings: [...maskedWarning(name, secrets), ...onReading] };
  }
  // Each file of a diff is in its own encoding.
  const parts = bytes.toString("latin1").split(/^(?=diff --git )/m);
  const files = parts.map((part) => decodeBytes(Buffer.from(part, "latin1")) ?? { text: part, encoding: "Latin-1" });
  return {
    text: unixLines(files.map(({ text }) => text).join("")),
    warnings: warningsOf([[name, [...files.flatMap(encodingRemarks), BY_FILE]]]),
  };
}

/** A pipe has no size to look at first, so the limit is also held while reading. */
function readAll(file: number, name: string): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0; ; ) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const size = readSync(file, chunk);
    if (size === 0) return Buffer.concat(chunks);
    total += size;
    checkSize(total, name);
    chunks.push(chunk.subarray(0, size));
  }
}

function explain(error: unknown, path: string, name: string): DelphiError {
  if (error instanceof DelphiError) return error;
  switch (errnoOf(error)) {
    case "ENOENT":
    case "ENOTDIR":
      return new DelphiInputError(`${name} does not exist (looked for ${path}). Check the path.`);
    case "EISDIR":
      return new DelphiInputError(`${name} is a folder, not a file. Name the files in it instead.`);
    default:
      return new DelphiInputError(`${name} cannot be read (${messageOf(error)}). Check the path and its permissions.`);
  }
}

interface UserBytes {
  bytes: Buffer;
  /** False for a pipe, which cannot be read again. */
  isFile: boolean;
}

/** The bytes of a file that the user named as `name`. A private file is refused, also behind a link. */
export function readUserBytes(path: string, name: string): UserBytes {
  try {
    const file = openSync(path, "r");
    try {
      const stats = fstatSync(file);
      if (isPrivateFile(path) || (stats.isFile() && isPrivateFile(realpathSync(path)))) {
        throw new DelphiInputError(`${name} ${PRIVATE_FILE_REASON}. Leave it out, or describe it in a document.`);
      }
      checkSize(stats.size, name);
      return { bytes: readAll(file, name), isFile: stats.isFile() };
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw explain(error, path, name);
  }
}

/** Reads a file that the user named as `name`, as a document. */
export async function readUserFile(path: string, name: string): Promise<DocumentText & UserBytes> {
  const file = readUserBytes(path, name);
  const document = await documentOf(file.bytes, name);
  checkSize(Buffer.byteLength(document.converted ? document.text : ""), `The text of ${name}`);
  return { ...document, ...file };
}
