import { existsSync } from "node:fs";
import { join } from "node:path";
import { DelphiError } from "../errors.js";
import { repositoryOf } from "../system/repository.js";

/** The store of a project that is not in git. */
export const STORE_OUTSIDE_GIT = ".xp-gate/reviews";

export const REVIEW_ID = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-[0-9a-f]{6}$/;

/** The store is in git's common folder: all work trees share it, no commit can bring it, and `git clean` leaves it. */
export function storePath(root: string, name = ""): string {
  const isInGit = existsSync(join(root, ".git"));
  return isInGit ? join(repositoryOf(root).common, "xp-gate", name) : join(root, STORE_OUTSIDE_GIT, name);
}

/** Nobody knows which blockers are open, so no gate opens and no review starts. The message says how to mend it. */
export class UnreadableStore extends DelphiError {
  constructor(message: string) {
    super("STORE_UNREADABLE", message);
  }
}
