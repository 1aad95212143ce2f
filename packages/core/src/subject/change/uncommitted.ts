import { CONFIG_FILE } from "../../system/project.js";
import { printable } from "./changed-file.js";
import { askGit } from "./git-stream.js";

const OWN_FILES = [".xp-gate", ".sprint-state", ".code-walkthrough-result.json", CONFIG_FILE];

/** A warning when the work tree holds edits or new files that the review will not see. */
export async function uncommittedWarnings(root: string): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=none"];
  const paths = (await askGit(root, args))
    .split("\0")
    .map((entry) => entry.slice(3))
    .filter((path) => path && !path.split("/").some((name) => OWN_FILES.includes(name)));
  if (paths.length === 0) return [];
  const list = paths.slice(0, 3).map(printable).join(", ") + (paths.length > 3 ? `, and ${paths.length - 3} more` : "");
  return [`There are uncommitted changes (${list}). They are not reviewed: commit them to have them read.`];
}
