import { existsSync, lstatSync, realpathSync, type Stats } from "node:fs";
import { join } from "node:path";
import { headOf } from "../../system/git.js";
import { proseOr } from "../../system/prose-files.js";
import { askGit } from "../change/git-stream.js";
import { GAP } from "./gaps.js";
import type { Contents } from "./snapshot.js";
import { bytesAt, LARGEST_FILE, type StoredFiles } from "./stored-files.js";

/** The most of uncommitted work that is held in memory. */
const MOST_BYTES = 64 << 20;

/** Defined only for a regular file that is reached through no link. */
export function plainFileAt(path: string): Stats | undefined {
  try {
    const stats = lstatSync(path);
    return stats.isFile() && realpathSync(path) === path && !/[\r\n]/.test(path) ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** Past the memory limit, later groups are left out first, and within a group the largest files. */
function readFiles(root: string, ...groups: string[][]): Contents["overlay"] {
  const overlay: Contents["overlay"] = new Map();
  let left = MOST_BYTES;
  for (const paths of groups) {
    const sized = paths.map((path) => ({ path, size: plainFileAt(join(root, path))?.size ?? -1 }));
    for (const { path, size } of sized.sort((a, b) => a.size - b.size)) {
      if (overlay.has(path)) continue;
      if (size < 0) overlay.set(path, null);
      else if (size > Math.min(left, LARGEST_FILE)) overlay.set(path, size > LARGEST_FILE ? GAP.large : GAP.overflow);
      else {
        left -= size;
        overlay.set(path, bytesAt(join(root, path)) ?? GAP.unreadable);
      }
    }
  }
  return overlay;
}

/**
 * The tracked files and the subject's own, as they are now: HEAD, and a copy of whatever differs from it. Nothing is
 * written to the repository. Outside git nothing is tracked, so there it is the subject's own files alone.
 */
export async function workTreeOf(root: string, subjectFiles: string[]): Promise<Contents & { isInGit: boolean }> {
  const own = subjectFiles.filter((path) => !path.startsWith("../"));
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=all"];
  const status = existsSync(join(root, ".git")) ? await askGit(root, args).catch(() => null) : null;
  if (status === null) return { head: null, overlay: readFiles(root, own), isInGit: false };
  const entries = status.split("\0");
  const marked = (mark: RegExp) => entries.flatMap((entry) => (mark.test(entry.slice(0, 2)) ? entry.slice(3) : []));
  const overlay: Contents["overlay"] = new Map([
    // A file that was taken out of the index is no longer tracked, though it may still be on disk.
    ...marked(/^D $/).map((path) => [path, null] as const),
    ...marked(/^\?\?$/).map((path) => [path, GAP.untracked] as const),
    ...readFiles(root, own, marked(/^(?!D |\?\?)[^A]{2}$/), marked(/A/)),
  ]);
  return { head: headOf(root), overlay, isInGit: true };
}

const DOCUMENT = proseOr("html", "htm", "xhtml", "mht", "mhtml", "ipynb", "doc", "docx", "pdf");

/** Those of these files that are documents, untracked and not ignored. A new design often comes with a new appendix. */
export async function untrackedDocuments(root: string, paths: string[]): Promise<StoredFiles> {
  const wanted = paths.filter(
    (path) => DOCUMENT.test(path) && !path.startsWith("../") && plainFileAt(join(root, path)),
  );
  if (wanted.length === 0) return new Map();
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ...wanted.map((path) => `:(literal)${path}`)];
  const read = readFiles(root, (await askGit(root, args)).split("\0").filter(Boolean));
  return new Map([...read].flatMap(([path, content]) => (Buffer.isBuffer(content) ? [[path, content]] : [])));
}
