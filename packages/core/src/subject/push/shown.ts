import { emptyTree } from "../../system/commits.js";
import { git, tryGit } from "../../system/git.js";

/** The lines of each file's diff, with their signs. A binary counts as one line, its id. */
export function changedLines(root: string, from: string, to: string): { path: string; lines: string[] }[] {
  const flags = ["-r", "--patch", "--unified=0", "--full-index", "--find-renames", "--no-ext-diff", "--no-textconv"];
  const patch = git(root, ["-c", "core.quotePath=false", "diff-tree", ...flags, from, to, "--"]);
  return patch
    .split(/^diff --git /m)
    .slice(1)
    .map((file) => {
      const [header = "", ...hunks] = file.split(/^@@.*\n/m);
      const [, old, now] = /^index (\w+)\.\.(\w+).*\nBinary files /m.exec(header) ?? [];
      const lines = old ? [`-${old}`, `+${now}`].filter((id) => !/^.0+$/.test(id)) : hunks.join("").split("\n");
      const path = /^\+\+\+ b\/([^\t\n]+)/m.exec(header)?.[1] ?? /^--- a\/([^\t\n]+)/m.exec(header)?.[1] ?? "";
      return { path, lines: lines.filter((line) => /^[+-]/.test(line)) };
    });
}

/** How many more copies of each line the second tree has than the first. */
function gainOfLines(root: string, from: string, to: string): Map<string, number> {
  const gains = new Map<string, number>();
  for (const line of changedLines(root, from, to).flatMap(({ lines }) => lines)) {
    const text = line.slice(1).trim();
    if (text) gains.set(text, (gains.get(text) ?? 0) + (line.startsWith("+") ? 1 : -1));
  }
  return gains;
}

/**
 * Whether the diff from `base` to `head` shows all the work of `commit`: each line that it added or removed since it
 * parted from `base`. If not, something between them undid that work, and a reader of this diff cannot see it.
 */
export function showsWorkOf(
  root: string,
  commit: string,
  { base, head }: { base: string | null; head: string },
): boolean {
  if (commit === base) return true;
  const parted = (base && tryGit(root, ["merge-base", commit, base])) || emptyTree(head);
  if (parted === commit) return true;
  const shown = gainOfLines(root, base ?? emptyTree(head), head);
  return [...gainOfLines(root, parted, commit)].every(
    ([line, gain]) => gain === 0 || Math.sign(shown.get(line) ?? 0) === Math.sign(gain),
  );
}

/** The commits outside `fresh` that those in it build on. `own` is the one at which the first parents leave it. */
export function edgesOf(head: string, fresh: Map<string, string[]>): { edges: string[]; own?: string } {
  let own: string | undefined = head;
  while (own !== undefined && fresh.has(own)) own = fresh.get(own)?.[0];
  return { edges: [...new Set([...fresh.values()].flat().filter((id) => !fresh.has(id)))], own };
}
