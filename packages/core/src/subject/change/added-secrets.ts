import { sha256 } from "../../system/hash.js";
import { shortList } from "../../system/numbers.js";
import { maskName } from "../file-name.js";
import { ENV_VALUE } from "../secrets/env-files.js";
import type { Span } from "../secrets/span.js";
import { findSecrets, maskSecrets } from "../secrets.js";
import { type BlobRequest, readBlobs } from "./blobs.js";
import type { Leak } from "./change.js";
import { printable, SUBMODULE } from "./changed-file.js";
import type { Entry } from "./diff-reader.js";
import { findLeaks, findLeaksInLargeFile, type LeakInText } from "./leaks.js";
import type { Range } from "./range.js";
import type { Step } from "./steps.js";

/** What was found in one version of a file. `secrets` has all that is masked, and so the leaks as well. */
interface Found {
  secrets: Pick<Leak, "kind" | "fingerprint">[];
  leaks: LeakInText[];
}

/** By version of a file, so that none is searched twice. */
export type Searched = Map<string, Found>;

const keyOf = ({ id, path }: Entry) => `${id} ${path}`;

/** Finds a file's secrets, and notes them in `searched`. */
export function search(searched: Searched, entry: Entry, text: string): Span[] {
  const spans = findSecrets(text, entry.path);
  // A template's values are masked like any others, but they are meant to be committed.
  const isTemplate = /example|sample|template|\.dist$/i.test(entry.path.slice(entry.path.lastIndexOf("/") + 1));
  const secrets = spans
    .filter(({ kind }) => !(isTemplate && kind === ENV_VALUE))
    .map(({ start, end, kind }) => ({ kind, fingerprint: sha256(text.slice(start, end)) }));
  searched.set(keyOf(entry), { secrets, leaks: spans.length > 0 ? findLeaks(text) : [] });
  return spans;
}

async function searchTheRest(root: string, steps: Step[], searched: Searched): Promise<void> {
  const entries = steps.flatMap(({ versions }) => (versions.at(-1) ? versions : [])).flatMap((entry) => entry ?? []);
  const unread = entries.filter((entry) => entry.mode !== SUBMODULE && !searched.has(keyOf(entry)));
  const large: Entry[] = [];
  const requests = [...new Map(unread.map((entry) => [keyOf(entry), entry])).values()].map(
    (entry): BlobRequest => [
      entry.id,
      (blob, isTooLarge) => (isTooLarge ? large.push(entry) : search(searched, entry, blob?.text ?? "")),
    ],
  );
  await readBlobs(root, requests);
  for (const entry of large) {
    const leaks = await findLeaksInLargeFile(root, entry.id);
    searched.set(keyOf(entry), { secrets: leaks, leaks });
  }
}

/** What the last list has and none before it. */
function newIn<Secret extends { fingerprint: string }>(lists: Secret[][]): Secret[] {
  const earlier = new Set(lists.slice(0, -1).flatMap((list) => list.map(({ fingerprint }) => fingerprint)));
  return (lists.at(-1) ?? []).filter(({ fingerprint }) => !earlier.has(fingerprint));
}

/** The secrets that the commits add. Each is pushed with its commit, even if a later one takes it out. */
export async function addedSecrets(
  root: string,
  { commits, workCommit }: Range,
  steps: Step[],
  searched: Searched,
): Promise<{ leaks: Leak[]; warnings: string[] }> {
  await searchTheRest(root, steps, searched);
  const byCommit = new Map(
    commits.map(({ id, message }) => {
      const places = maskSecrets(message).kinds.map((kind) => `${kind} in its message`);
      return [id, { places, leaks: findLeaks(message).map((leak): Leak => ({ ...leak, commit: id, path: "" })) }];
    }),
  );
  for (const { commit, versions } of steps) {
    const [own, now] = [byCommit.get(commit), versions.at(-1)];
    if (!own || !now) continue;
    const path = maskName(now.path);
    const found = versions.map((entry) => entry && searched.get(keyOf(entry)));
    const kinds = new Set(newIn(found.map((one) => one?.secrets ?? [])).map(({ kind }) => kind));
    for (const kind of kinds) own.places.push(`${kind} in ${printable(path)}`);
    const inName = path === now.path ? [] : newIn(versions.map((entry) => findLeaks(entry?.path ?? "")));
    const inText = newIn(found.map((one) => one?.leaks ?? []));
    for (const leak of [...inName, ...inText]) own.leaks.push({ ...leak, commit, path });
  }

  const first = new Map<string, Leak>();
  for (const leak of [...byCommit.values()].flatMap(({ leaks }) => leaks)) {
    if (!first.has(leak.fingerprint)) first.set(leak.fingerprint, leak);
  }
  const warnings = [...byCommit].flatMap(([id, { places }]) => {
    if (places.length === 0) return [];
    if (id === workCommit) {
      return `Work that is not committed holds a secret (${shortList(places, 5)}). The panel does not see it. If it is real, do not commit it: take it out, or put its file in .gitignore (with \`git rm --cached\` if git has it already).`;
    }
    return `Commit ${id.slice(0, 12)} adds a secret (${shortList(places, 5)}). The panel does not see it, but a push would publish it: if it is real, revoke it and take it out of the history.`;
  });
  return { leaks: [...first.values()], warnings };
}
