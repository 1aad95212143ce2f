import { askGit } from "../change/git-stream.js";
import { NOTEBOOK_NAME } from "../readable/readable.js";
import { halvesOf } from "./halves.js";
import type { Repository } from "./repositories.js";
import { grepArguments, type RequiredText } from "./required-text.js";
import type { Snapshot } from "./snapshot.js";
import { LARGEST_FILE, visitFiles } from "./stored-files.js";

/** The committed files in which `git grep` finds something. Of an incomplete clone, where it would fetch, all of them. */
async function grep({ folder, prefix, commit, blobs, isIncomplete }: Repository, args: string[]): Promise<string[]> {
  if (isIncomplete) return blobs.map(([path]) => path);
  const plain = ["--no-textconv", "--no-color", "--no-recurse-submodules", "--full-name", "-l", "-z", "-E"];
  // Git's threads queue for one lock on its objects, and are slower on a commit than one thread. Two processes are not.
  const command = ["grep", "--threads=1", ...plain, ...args, commit, "--"];
  const halves = halvesOf(blobs.map(([path]) => path.slice(prefix.length)));
  const outputs = await Promise.all(halves.map((half) => askGit(folder, [...command, ...half], { allow: 1 })));
  return outputs.flatMap((output) => output.split("\0")).map((name) => prefix + name.slice(commit.length + 1));
}

async function largeFiles({ folder, blobs }: Repository): Promise<string[]> {
  const input = blobs.map(([, id]) => `${id}\n`).join("");
  const sizes = (await askGit(folder, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], { input })).split("\n");
  return blobs.flatMap(([path], at) => (Number(sizes[at]) > LARGEST_FILE ? path : []));
}

/** One repository after another, since a project may have hundreds of submodules. */
async function pathsFromEach(snapshot: Snapshot, ask: (one: Repository) => Promise<string[]>): Promise<string[]> {
  const found: string[][] = [];
  for (const repository of await snapshot.repositories()) found.push(await ask(repository));
  return found.flat();
}

interface SearchPreparation {
  /** The files in which git would miss a match: text that it takes for binary, as UTF-16, and notebooks. */
  beyondGit: string[];
  /** The files that are too large to be searched. */
  large: Set<string>;
}

async function prepare(snapshot: Snapshot): Promise<SearchPreparation> {
  const [files, plainPaths, largePaths] = await Promise.all([
    snapshot.files(),
    pathsFromEach(snapshot, (repository) => grep(repository, ["-I", "-e", ""])),
    pathsFromEach(snapshot, largeFiles),
  ]);
  const [plain, large] = [new Set(plainPaths), new Set(largePaths.filter((path) => !Buffer.isBuffer(files.get(path))))];
  const paths = [...files.keys()];
  const beyondGit = paths.filter((path) => NOTEBOOK_NAME.test(path));
  const others = paths.filter((path) => !plain.has(path) && !large.has(path));
  await visitFiles(files, others, (path, blob) => blob?.encoding && beyondGit.push(path));
  return { beyondGit, large };
}

const preparations = new WeakMap<Snapshot, Promise<SearchPreparation>>();

/** What every search of a snapshot needs, found once. */
export function prepareSearch(snapshot: Snapshot): Promise<SearchPreparation> {
  const found = preparations.get(snapshot) ?? prepare(snapshot);
  preparations.set(snapshot, found);
  return found;
}

/** The committed files that may hold a match. Git is quick at this, and it never runs the seat's pattern itself. */
export async function filesHolding(snapshot: Snapshot, need: RequiredText, ignoreCase: boolean): Promise<Set<string>> {
  const args = ["--text", ...(ignoreCase ? ["-i"] : []), ...grepArguments(need)];
  const holding = pathsFromEach(snapshot, (repository) => grep(repository, args));
  const [found, { beyondGit }] = await Promise.all([holding, prepareSearch(snapshot)]);
  return new Set([...found, ...beyondGit]);
}
