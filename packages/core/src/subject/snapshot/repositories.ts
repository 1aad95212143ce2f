import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { askGit } from "../change/git-stream.js";
import { checkoutOf } from "../change/submodules.js";
import { GAP, type Gaps } from "./gaps.js";
import { absentBlobs } from "./partial-clone.js";

/** A commit of the project or of a submodule. Its paths are from the project root. */
export interface Repository {
  folder: string;
  commit: string;
  /** Its place in the project: empty, or a path and a slash. */
  prefix: string;
  /** Its regular files that are on this machine. */
  blobs: [path: string, id: string][];
  /** A partial clone that lacks some of the commit's files. Git must not be asked to walk that commit. */
  isIncomplete: boolean;
  gaps: Gaps;
  /** Tracked files that an ignore rule covers all the same. */
  ignored: string[];
}

export interface TreeEntry {
  kind: "file" | "link" | "submodule";
  id: string;
  path: string;
}

/** A commit's entries, in git's order. A name with a line break, which could pass for two, is not among them. */
export async function entriesOf(folder: string, commit: string): Promise<TreeEntry[]> {
  const tree = await askGit(folder, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  return Array.from(
    tree.matchAll(/(?:^|\0)(\d{3})\d+ \w+ (\w+)\t([^\0\n\r]+)(?=\0)/g),
    ([, mode, id = "", path = ""]) => ({
      kind: mode === "100" ? "file" : mode === "160" ? "submodule" : "link",
      id,
      path,
    }),
  );
}

async function ignoredIn(folder: string, commit: string, isIncomplete: boolean): Promise<string[]> {
  // Given its index, git would fetch each `.gitignore` that a sparse checkout leaves out.
  const env = isIncomplete ? { GIT_INDEX_FILE: join(tmpdir(), randomUUID()) } : {};
  const args = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard", `--with-tree=${commit}`];
  return (await askGit(folder, args, { env })).split("\0");
}

/** The commit, and the commits that it names of each submodule that is checked out. */
export async function repositoriesOf(folder: string, commit?: string | null, prefix = ""): Promise<Repository[]> {
  if (!commit) return [];
  const absence = absentBlobs(folder, commit);
  const [entries, absent, ignored] = await Promise.all([
    entriesOf(folder, commit),
    absence,
    absence.then(({ size }) => ignoredIn(folder, commit, size > 0)),
  ]);
  const own: Repository = {
    folder,
    commit,
    prefix,
    blobs: [],
    isIncomplete: absent.size > 0,
    gaps: new Map(),
    ignored: ignored.map((path) => prefix + path),
  };
  const all = [own];
  for (const { kind, id, path } of entries) {
    if (kind === "file" && absent.has(id)) own.gaps.set(prefix + path, GAP.absent);
    else if (kind === "file") own.blobs.push([prefix + path, id]);
    else if (kind === "submodule") {
      const checkout = await checkoutOf(folder, path, [id]);
      if (checkout) all.push(...(await repositoriesOf(checkout, id, `${prefix}${path}/`)));
      else own.gaps.set(`${prefix}${path}/`, GAP.submodule);
    }
  }
  return all;
}
