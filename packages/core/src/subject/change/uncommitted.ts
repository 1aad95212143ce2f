import { shortList } from "../../system/numbers.js";
import { maskName } from "../file-name.js";
import { isOwnFile } from "../own-files.js";
import { printable } from "./changed-file.js";
import { askGit } from "./git-stream.js";

/** A warning when the work tree holds edits or new files that the review will not see. */
export async function uncommittedWarnings(root: string, isStagedRead: boolean): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=none"];
  const paths = (await askGit(root, args))
    .split("\0")
    .flatMap((entry) => (isStagedRead && entry[1] === " " ? [] : entry.slice(3)))
    .filter((path) => path && !isOwnFile(path));
  if (paths.length === 0) return [];
  const list = shortList(paths.map(maskName).map(printable), 3);
  return [
    isStagedRead
      ? `There are changes that are not staged (${list}). They are not reviewed: stage them, or use --uncommitted.`
      : `There are uncommitted changes (${list}). They are not reviewed: commit them, or use --uncommitted.`,
  ];
}
