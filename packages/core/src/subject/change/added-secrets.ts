import { sha256 } from "../../system/hash.js";
import { shortList } from "../../system/numbers.js";
import { maskName } from "../file-name.js";
import { ENV_VALUE } from "../secrets/env-files.js";
import type { Span } from "../secrets/span.js";
import { findSecrets, maskSecrets } from "../secrets.js";
import { type BlobRequest, readBlobs } from "./blobs.js";
import { printable, SUBMODULE } from "./changed-file.js";
import type { Commit } from "./commits.js";
import { DIFF_SETTINGS, TREE_FLAGS } from "./diff.js";
import { type Entry, readRawLine } from "./diff-reader.js";
import { askGit } from "./git-stream.js";

/** For each version of a file that has been searched, the kind of each secret in it, by the secret's hash. */
export type Searched = Map<string, Map<string, string>>;

/** A file that a commit changed: its version in each parent, then in the commit. */
export type Step = { commit: string; versions: (Entry | undefined)[] };

const keyOf = ({ id, path }: Entry) => `${id} ${path}`;

/** Finds a file's secrets and notes them, so that no version is read twice. */
export function search(searched: Searched, entry: Entry, text: string): Span[] {
  const spans = findSecrets(text, entry.path);
  // A template's values are masked like any others, but they are meant to be committed.
  const isTemplate = /example|sample|template|\.dist$/i.test(entry.path.slice(entry.path.lastIndexOf("/") + 1));
  const secrets = spans.filter(({ kind }) => !(isTemplate && kind === ENV_VALUE));
  searched.set(keyOf(entry), new Map(secrets.map(({ start, end, kind }) => [sha256(text.slice(start, end)), kind])));
  return spans;
}

/** What each commit changed. Of a merge, only the files that differ from every parent. */
export async function listSteps(root: string, commits: Commit[]): Promise<Step[]> {
  const input = commits.map(({ id }) => `${id}\n`).join("");
  const args = ["diff-tree", "--stdin", "--root", "-c", ...TREE_FLAGS];
  const steps: Step[] = [];
  let commit = "";
  for (const line of (await askGit(root, args, { input, settings: DIFF_SETTINGS })).split("\n")) {
    if (line.startsWith(":")) steps.push({ commit, versions: readRawLine(line) });
    else if (line) commit = line;
  }
  return steps;
}

/** A warning for each commit that adds a secret. It is pushed with the commit even if a later one takes it out. */
export async function secretWarnings(root: string, commits: Commit[], steps: Step[], searched: Searched) {
  const entries = steps.flatMap(({ versions }) => (versions.at(-1) ? versions : [])).flatMap((entry) => entry ?? []);
  const unread = entries.filter((entry) => entry.mode !== SUBMODULE && !searched.has(keyOf(entry)));
  const requests = [...new Map(unread.map((entry) => [keyOf(entry), entry])).values()].map(
    (entry): BlobRequest => [entry.id, (blob) => search(searched, entry, blob?.text ?? "")],
  );
  await readBlobs(root, requests);

  const places = new Map(
    commits.map(({ id, message }) => [id, maskSecrets(message).kinds.map((kind) => `${kind} in its message`)]),
  );
  for (const { commit, versions } of steps) {
    const earlier = versions.map((entry) => entry && searched.get(keyOf(entry)));
    const added = [...(earlier.pop() ?? [])].filter(([hash]) => !earlier.some((secrets) => secrets?.has(hash)));
    for (const kind of new Set(added.map(([, kind]) => kind))) {
      places.get(commit)?.push(`${kind} in ${printable(maskName(versions.at(-1)?.path ?? ""))}`);
    }
  }
  return [...places].flatMap(([id, found]) => {
    if (found.length === 0) return [];
    return `Commit ${id.slice(0, 12)} adds a secret (${shortList(found, 5)}). The panel does not see it, but a push would publish it: if it is real, revoke it and take it out of the history.`;
  });
}
