import { posix } from "node:path";
import { DelphiInputError, messageOf } from "../../errors.js";
import { emptyTree } from "../../system/commits.js";
import { counted } from "../../system/numbers.js";
import { CONFIG_FILE } from "../../system/project.js";
import { fetchBlobs, promisorOf } from "../snapshot/partial-clone.js";
import { SUBMODULE } from "./changed-file.js";
import { DIFF_SETTINGS, TREE_FLAGS } from "./diff.js";
import { type Entry, readRawLine } from "./diff-reader.js";
import { askGit } from "./git-stream.js";
import { foldersOf } from "./globs.js";
import type { Range } from "./range.js";
import { listSteps } from "./steps.js";

/** Compares ids alone, and so fetches no file. */
async function entriesBetween(root: string, from: string, to: string, globs: string[] = []): Promise<Entry[]> {
  const args = ["diff-tree", ...TREE_FLAGS, "--no-renames", from, to, "--", ...globs];
  const lines = (await askGit(root, args, { settings: DIFF_SETTINGS })).split("\n");
  return lines.flatMap(readRawLine).flatMap((entry) => entry ?? []);
}

/** Each version of each changed file, and the base's files that set the terms for them. */
async function entriesToRead(root: string, { head, base, commits }: Range): Promise<Entry[]> {
  const empty = emptyTree(head);
  const changed = await entriesBetween(root, base ?? empty, head);
  const steps = await listSteps(root, commits, ["--no-renames"]);
  const folders = ["", ...changed.flatMap(({ path }) => foldersOf(path))];
  const governing = new Set(folders.map((folder) => posix.join(folder, ".gitattributes")));
  const globs = [CONFIG_FILE, ".gitattributes"].map((name) => `:(glob)**/${name}`);
  const named = await entriesBetween(root, empty, base ?? empty, globs);
  return [
    ...changed,
    ...steps.flatMap(({ versions }) => versions.flatMap((entry) => entry ?? [])),
    ...named.filter(({ path }) => governing.has(path) || path.endsWith(CONFIG_FILE)),
  ];
}

/** In a partial clone git would fetch each file as it is read. This fetches all that the range needs at once. */
export async function fetchFilesOf(root: string, range: Range): Promise<void> {
  const remote = await promisorOf(root);
  if (!remote) return;
  const ids = new Set((await entriesToRead(root, range)).flatMap(({ id, mode }) => (mode === SUBMODULE ? [] : id)));
  const input = [...ids].map((id) => `${id}\n`).join("");
  const listPresent = ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin"];
  for (const line of (await askGit(root, listPresent, { input })).split("\n")) ids.delete(line.trim());
  if (ids.size === 0) return;
  await fetchBlobs(root, remote, [...ids]).catch((error) => {
    throw new DelphiInputError(
      `This is a partial clone that lacks ${counted(ids.size, "file version")} of the change, and ${remote} did not give them. Review again when it can be reached. ${messageOf(error)}`,
    );
  });
}
