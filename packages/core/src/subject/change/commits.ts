import { askGit } from "./git-stream.js";

export interface Commit {
  id: string;
  parents: string[];
  /** Not yet masked. */
  message: string;
}

/** The commits that `revisions` select, parents before children. */
export async function listCommits(root: string, revisions: string[]): Promise<Commit[]> {
  const args = ["rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%P%n%B%x00", ...revisions, "--"];
  const entries = (await askGit(root, args)).split("\0").slice(0, -1);
  return entries.map((entry) => {
    const [title = "", parents = "", ...message] = entry.trimStart().split("\n");
    return {
      id: title.slice("commit ".length),
      parents: parents.match(/\w+/g) ?? [],
      message: message.join("\n").trim(),
    };
  });
}
