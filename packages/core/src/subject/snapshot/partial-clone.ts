import { askGit } from "../change/git-stream.js";

/** The remote that a partial clone fetches absent objects from. Undefined in any other repository. */
export async function promisorOf(folder: string): Promise<string | undefined> {
  const names = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";
  const settings = await askGit(folder, ["config", "--get-regexp", names], { allow: 1 });
  const [, marked, named] = /^remote\.(.+)\.promisor(?! false)|^extensions\.partialclone (.+)/m.exec(settings) ?? [];
  return marked ?? named;
}

/** The ids of the commit's files that a partial clone lacks. Git would fetch each one alone as soon as it is touched. */
export async function absentBlobs(folder: string, commit: string): Promise<Set<string>> {
  if (!(await promisorOf(folder))) return new Set();
  const listed = await askGit(folder, ["rev-list", "--objects", "--quiet", "--missing=print", `${commit}^{tree}`]);
  return new Set(listed.match(/(?<=^\?)\w+/gm));
}

/** Fetches these files into a partial clone at once, with the command that git itself runs for one. */
export async function fetchBlobs(folder: string, remote: string, ids: string[]): Promise<void> {
  const flags = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
  const settings = ["fetch.negotiationAlgorithm=noop", "gc.auto=0", "maintenance.auto=false"];
  await askGit(folder, ["fetch", ...flags, "--", remote], { input: `${ids.join("\n")}\n`, settings });
}
