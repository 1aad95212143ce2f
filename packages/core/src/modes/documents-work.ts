import { readdirSync } from "node:fs";
import { extname, posix, resolve } from "node:path";
import type { ReviewRequest } from "../request.js";
import type { Work } from "../store/bearing.js";
import { type Blocker, isLike } from "../store/blockers.js";
import { existsIn, markedFilesAt, pathsOf } from "../store/unread.js";
import { type MarkedFile, shareIn, unpackMarks } from "../subject/marks.js";
import type { Subject } from "../subject/subject.js";
import { branchMatcher } from "../system/branches.js";
import { tryGit } from "../system/git.js";
import type { Place } from "./mode.js";

const PROSE = [".md", ".mdx", ".markdown", ".txt", ".rst", ".adoc"];

/** Git's tracked and not-ignored files. Outside git, those in the folders where blockers were raised. */
function projectFiles(root: string, known: string[]): string[] {
  const listed = tryGit(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  if (listed !== null) return listed.split("\0");
  const folders = [...new Set([".", ...known.map(posix.dirname)])].filter(existsIn(root));
  return folders.flatMap((folder) => readdirSync(resolve(root, folder)).map((name) => posix.join(folder, name)));
}

/** The blockers' own files and, while any is open, the documents that its text may have been moved to. */
export function documentsWith(root: string, blockers: Blocker[], read: MarkedFile[]): MarkedFile[] {
  const own = pathsOf(blockers);
  const open = [...pathsOf(blockers.filter(([newest]) => newest.state === "open"))];
  const endings = new Set([...PROSE, ...open.map(extname)]);
  const others = (open.length > 0 ? projectFiles(root, open) : []).filter(
    (path) => endings.has(extname(path)) && !own.has(path) && !/^\.(xp-gate|sprint-state)\//.test(path),
  );
  const unread = (paths: Iterable<string>) => [...paths].filter((path) => !read.some((file) => file.path === path));
  const isShown = ({ own }: MarkedFile) => [...own].every((mark) => read.some((file) => file.own.has(mark)));
  // Notes on a review quote the faulty sentence without being the design.
  const isOwnWords = (line: string) => !/^\s*>/.test(line);
  const files = [...markedFilesAt(root, unread(own)), ...markedFilesAt(root, unread(others), isOwnWords)];
  return files.filter((file) => !isShown(file));
}

/** How documents are known again: by their text, by their files, and for requirements by their branch. */
export function workOfDocuments({ mode, marks }: Subject, { addressed }: ReviewRequest, place: Place): Work {
  const { root, branch } = place;
  const wasNamed = branchMatcher(root, branch);
  const isThisBranch = (name: string) => name === branch || wasNamed(name);
  const exists = existsIn(root);
  const paths = marks.map(({ path }) => path);
  /** Text with no file that says what was addressed is an answer to the newest rejection on the branch. */
  const isAnswer = addressed?.trim() && paths.every((path) => path === "");
  const open = (isAnswer ? place.blockers() : []).flatMap(([{ state, entry }]) =>
    state === "open" && isThisBranch(entry.branch) ? entry : [],
  );
  const answered = open.sort((a, b) => a.timestamp.localeCompare(b.timestamp)).at(-1)?.id;
  return {
    isSameAs(entry, ruling) {
      const files = ruling?.files ?? entry.files;
      if (entry.id === answered || (mode === "requirements" && isThisBranch(entry.branch))) return true;
      if (files.some((path) => path !== "" && paths.includes(path))) {
        // Two branches may each have a design.md of their own.
        return isThisBranch(entry.branch) || !entry.sample || shareIn(marks, unpackMarks(entry.sample)) >= 0.25;
      }
      return ruling !== undefined && isLike(ruling, marks) && !files.some(exists);
    },
    buildsOn: () => false,
    comesAfter: () => true,
    unread: async (blockers) => ({ files: documentsWith(root, blockers, marks), exists, isThisBranch }),
  };
}
