import { PRIVATE_FILE_REASON } from "../private-files.js";
import { warningsOf } from "../readable/readable.js";
import { MARKER } from "../secrets.js";
import type { ChangedFile } from "./change.js";
import { printable } from "./changed-file.js";

const SOURCE_NAME =
  /\.(?:[cm]?[jt]sx?|py|rb|php|pl|lua|sh|bash|ps1|bat|go|rs|java|kt|swift|cs|c|cc|cpp|h|sql|html|ya?ml)$/i;

/** What can run and was not read is not passed over quietly. An interpreter may run a file whatever junk it holds. */
function unreadCode({ path, leftOut, summary }: ChangedFile): string[] {
  if (summary === "deleted") return [];
  if (leftOut === "binary" && SOURCE_NAME.test(path)) {
    return ["Named like source code, but its content is binary, so it was not read. Check it yourself."];
  }
  if (leftOut === "generated" && SOURCE_NAME.test(path)) {
    return ["A large change to generated or minified code, which was not read. Check where it comes from."];
  }
  if (leftOut === "private") return [`This ${PRIVATE_FILE_REASON}. A push would still publish it.`];
  return leftOut === "submodule"
    ? [
        "A submodule whose commits are not here, so its code was not read. Run `git submodule update --init`, or fetch in it.",
      ]
    : [];
}

function secretName({ path, summary }: ChangedFile): string[] {
  const isPushed = path.includes(MARKER) && summary !== "deleted";
  return isPushed ? ["Its name holds a secret, which a push would publish. If it is real, revoke it."] : [];
}

export function fileWarnings(files: ChangedFile[]): string[] {
  return warningsOf(
    files.map((file) => [printable(file.path), [...file.remarks, ...unreadCode(file), ...secretName(file)]]),
  );
}
