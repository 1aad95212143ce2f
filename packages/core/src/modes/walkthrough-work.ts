import type { Work } from "../store/bearing.js";
import { type Blocker, isLike, rulingOn } from "../store/blockers.js";
import type { Change, ChangedFile } from "../subject/change/change.js";
import { pathOf, type Sides } from "../subject/change/changed-file.js";
import type { Range } from "../subject/change/range.js";
import { type MarkedFile, markedDiff, shareIn, unpackMarks } from "../subject/marks.js";
import { branchMatcher, isAncestor } from "../system/branches.js";

/** A file with no hunk to show is known by its digest. */
export function marksOfChange({ files }: Pick<Change, "files">): MarkedFile[] {
  const linesOf = ({ hunks, digest }: ChangedFile) =>
    hunks.length > 0 ? hunks.flatMap(({ lines }) => lines) : [`+${digest}`];
  return files.map((file) => markedDiff(file.path, linesOf(file)));
}

/** Tells the files on which a blocker stands, which no setting may keep from the seats. */
export function blockedFileMatcher(root: string, range: Range, blockers: () => Blocker[]): (sides: Sides) => boolean {
  const isThisBranch = branchMatcher(root, range.branch);
  const commits = new Set(range.commits.map(({ id }) => id));
  const isRelated = ([{ entry }]: Blocker) => commits.has(entry.head ?? "") || isThisBranch(entry.branch);
  return (sides) => {
    const path = pathOf(sides);
    if (blockers().length === 0 || !sides.before || !sides.after) return false;
    const [before, after] = [new Set(sides.before.lines), new Set(sides.after.lines)];
    const only = (lines: Set<string>, other: Set<string>, sign: string) =>
      [...lines].flatMap((line) => (other.has(line) ? [] : sign + line));
    const marks = [markedDiff(path, [...only(after, before, "+"), ...only(before, after, "-")])];
    const isOfThisWork = (one: Blocker) => one[0].state === "open" && one[0].files.includes(path) && isRelated(one);
    return blockers().some((one) => isOfThisWork(one) || rulingOn(one, marks, () => isRelated(one))?.state === "open");
  };
}

/**
 * How a change is known again: it builds on the reviewed commit, or it is that work amended or rebased. `wholePush` reads
 * all that a push would send, where `--base` has left some of it out.
 */
export function workOfChange(
  root: string,
  range: Range,
  marks: MarkedFile[],
  wholePush: () => Promise<MarkedFile[]>,
): Work {
  const isThisBranch = branchMatcher(root, range.branch);
  const commits = new Set(range.commits.map(({ id }) => id));
  const paths = new Set(marks.map(({ path }) => path));
  return {
    isSameAs({ head, branch, verdict, sample = "", rulings = [] }, ruling) {
      if (commits.has(head ?? "")) return true;
      const hasFile = (ruling ? [ruling] : rulings).some(({ files }) => files.some((path) => paths.has(path)));
      const isAlike =
        shareIn(marks, unpackMarks(sample)) >= 0.5 || (ruling !== undefined && hasFile && isLike(ruling, marks));
      if ((hasFile || isAlike || verdict === "APPROVED") && isThisBranch(branch)) return true;
      // The lower branch of a stack is much like the upper one, and is not what that has become.
      return isAlike && (hasFile || !ruling) && !(head && isAncestor(root, range.head, head));
    },
    buildsOn: ({ head = "" }) => commits.has(head),
    comesAfter: ({ head = "", branch }) => commits.has(head) || branch === range.branch || isThisBranch(branch),
    async unread(blockers) {
      const whole = blockers.some(([{ state }]) => state === "open") ? await wholePush() : [];
      const files = whole.flatMap(({ path, own, around }) => {
        const read = marks.find((file) => file.path === path)?.own;
        const rest = new Set([...own].filter((mark) => !read?.has(mark)));
        return rest.size > 0 ? { path, own: rest, around } : [];
      });
      return { files, exists: (path) => whole.some((file) => file.path === path), isThisBranch: () => false };
    },
  };
}
