import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { normalised } from "../../system/decode.js";
import { isInside } from "../../system/project.js";
import { type BlobRequest, readBlobs } from "../change/blobs.js";
import { foldersOf } from "../change/globs.js";
import { noteOf } from "../notes.js";
import { type Hidden, hiddenPathMatcher, maskSecretsAndKeys } from "../snapshot/hidden.js";
import { absentBlobs, fetchBlobs, promisorOf } from "../snapshot/partial-clone.js";
import { entriesOf, type TreeEntry } from "../snapshot/repositories.js";
import { LARGEST_FILE } from "../snapshot/stored-files.js";
import type { Note } from "../subject.js";

/** Where rules are read from. Paths are from the project root, and links inside the project are followed. */
export interface RuleFiles {
  /** The files at this path or below it. */
  list(place: string): Promise<string[]>;
  /** Each of these files that is there and may be sent, masked. One that cannot be used has a warning and no text. */
  read(paths: string[]): Promise<Map<string, Note>>;
}

/** Of links in a row, and of folders below a folder of rules. It ends a circle of links. */
const MOST_STEPS = 6;

/** The patterns that keep a rule file from the seats. One such as `*.md` is meant for other prose, and does not count. */
export function patternsForRules(lists: string[][]): string[][] {
  return lists.map((patterns) => patterns.filter((pattern) => !/^(?:\*\*\/)?\*\.[^/]*md[^/]*$/.test(pattern)));
}

/** `namesIn` gives a folder's entries, true for a file, and undefined where there is nothing. */
async function filesBelow(
  place: string,
  namesIn: (path: string) => Promise<string[] | true | undefined>,
  depth = 0,
): Promise<string[]> {
  const names = depth > MOST_STEPS ? undefined : await namesIn(place);
  if (names === true) return [place];
  const found: string[] = [];
  for (const name of names ?? []) found.push(...(await filesBelow(`${place}/${name}`, namesIn, depth + 1)));
  return found;
}

function namesByFolder(entries: TreeEntry[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const entry of entries) {
    for (let path = entry.path, isNew = true; isNew && path.includes("/"); path = posix.dirname(path)) {
      const folder = posix.dirname(path);
      isNew = !names.has(folder);
      names.set(folder, (names.get(folder) ?? new Set<string>()).add(posix.basename(path)));
    }
  }
  return names;
}

/** The files of a commit. Those that a partial clone lacks are fetched together, or else named. */
export async function ruleFilesAt(root: string, commit: string | null, hidden: Hidden): Promise<RuleFiles> {
  const hides = hiddenPathMatcher({ ...hidden, patterns: patternsForRules(hidden.patterns) });
  const [all, absent] = commit
    ? await Promise.all([entriesOf(root, commit), absentBlobs(root, commit)])
    : [[], new Set<string>()];
  const entries = new Map(all.map((entry) => [entry.path, entry]));
  const folders = namesByFolder(all);
  const linkTexts = new Map<string, string | undefined>();
  let canFetch = true;

  async function readIds(requests: BlobRequest[]): Promise<void> {
    const lacking = requests.flatMap(([id]) => (absent.has(id) ? id : []));
    if (lacking.length > 0 && canFetch) {
      await fetchBlobs(root, (await promisorOf(root)) ?? "", lacking).catch(() => (canFetch = false));
    }
    for (const id of canFetch ? lacking : []) absent.delete(id);
    const present = requests.filter(([id]) => !absent.has(id));
    await readBlobs(root, present, LARGEST_FILE);
  }

  /** The path with its links followed, or the link that cannot be followed. */
  async function realPath(path: string, steps = 0): Promise<string> {
    const link = [...foldersOf(path), path].map((one) => entries.get(one)).find((entry) => entry?.kind === "link");
    if (!link || steps > MOST_STEPS) return path;
    if (!linkTexts.has(link.id)) await readIds([[link.id, (blob) => linkTexts.set(link.id, blob?.text)]]);
    const target = linkTexts.get(link.id);
    if (!target || target.startsWith("/")) return link.path;
    const next = posix.join(posix.dirname(link.path), target, path.slice(link.path.length));
    return realPath(next.replace(/\/$/, ""), steps + 1);
  }

  async function namesIn(path: string): Promise<string[] | true | undefined> {
    const real = await realPath(path);
    return entries.has(real) || (folders.has(real) ? [...(folders.get(real) ?? [])] : undefined);
  }

  async function read(paths: string[]): Promise<Map<string, Note>> {
    const notes = new Map<string, Note>();
    const requests: BlobRequest[] = [];
    for (const path of paths) {
      const entry = entries.get(await realPath(path));
      if (!entry || hides(path) || hides(entry.path)) continue;
      const unsent = (why: string) => notes.set(path, { label: path, text: "", warnings: [`${path}: ${why}`] });
      if (absent.has(entry.id)) unsent("Not in this partial clone, and it could not be fetched, so it was not sent.");
      if (entry.kind !== "file") continue;
      requests.push([
        entry.id,
        (blob) => {
          if (!blob) return unsent("Binary or over 8 MB, so it was not sent.");
          const note = noteOf(normalised(blob), path, entry.path, path);
          return notes.set(path, { ...note, text: maskSecretsAndKeys(note.text, path, hidden.keys) });
        },
      ]);
    }
    await readIds(requests);
    return notes;
  }

  return { list: (place) => filesBelow(place, namesIn), read };
}

/** The files on disk, which `readOnDisk` reads. A sparse checkout lacks some, and those come from `committed`. */
export function ruleFilesInWorkTree(root: string, readOnDisk: RuleFiles["read"], committed: RuleFiles): RuleFiles {
  const isOnDisk = (path: string) => existsSync(join(root, path));

  async function namesIn(path: string): Promise<string[] | true | undefined> {
    const real = isOnDisk(path) ? realpathSync(join(root, path)) : undefined;
    if (!real || !isInside(root, real)) return undefined;
    return statSync(real).isDirectory() ? readdirSync(real).sort() : true;
  }

  return {
    list: async (place) => (isOnDisk(place) ? filesBelow(place, namesIn) : committed.list(place)),
    async read(paths) {
      const elsewhere = await committed.read(paths.filter((path) => !isOnDisk(path)));
      return new Map([...elsewhere, ...(await readOnDisk(paths.filter(isOnDisk)))]);
    },
  };
}
