import { DelphiInputError } from "../../errors.js";
import { emptyTree } from "../../system/commits.js";
import { isEnvFile } from "../secrets/env-files.js";
import { findSecrets, maskSpans } from "../secrets.js";
import { type Searched, search } from "./added-secrets.js";
import { type Blob, type BlobRequest, readBlobs } from "./blobs.js";
import type { ChangedFile } from "./change.js";
import { changedFile, type LeftOutRule, printable, type Sides, SUBMODULE, withoutFolders } from "./changed-file.js";
import { diffTexts, diffTrees } from "./diff.js";
import type { Diff, Entry, Pair } from "./diff-reader.js";
import { comparable, fits, replacement } from "./hunks.js";
import { checkoutOf } from "./submodules.js";
import { NO_TEXT, type Version, versionOf } from "./version.js";

function readVersion(root: string, entry: Entry, blob: Blob, searched: Searched, laterPath = ""): Version | null {
  if (entry.mode === SUBMODULE) return versionOf({ text: `Subproject commit ${entry.id}\n` }, "");
  if (blob === undefined) {
    throw new DelphiInputError(`Git has lost the content of ${printable(entry.path)} in ${root}. Run \`git fsck\`.`);
  }
  const secrets = search(searched, entry, blob?.text ?? "");
  // A file that is renamed to `.env` is masked as one under its old name too.
  const path = isEnvFile(laterPath) ? laterPath : entry.path;
  const isSearched = (text: string) => path === entry.path && text === blob?.text;
  return blob && versionOf(blob, path, (text) => maskSpans(text, isSearched(text) ? secrets : findSecrets(text, path)));
}

/** Each file of a diff. Git says how the lines align; the text comes from the files, read one pair at a time. */
async function readPairs(
  root: string,
  { pairs, patches }: Diff,
  leftOut: LeftOutRule,
  searched: Searched,
): Promise<ChangedFile[]> {
  const outlinesByIds = new Map(patches.map(({ ids, outlines }) => [ids, outlines]));
  const files: ChangedFile[] = [];
  const unaligned: { at: number; sides: Sides; texts: [string[], string[]] }[] = [];

  function finish(at: number, sides: Sides): void {
    const { old, now, before, after } = sides;
    const isEdit = old && now && before && after;
    const whole = () => (after ? replacement(before ?? NO_TEXT, after) : []);
    const outlines = isEdit ? (outlinesByIds.get(`${old.id}..${now.id}`) ?? []) : whole();
    if (!isEdit || fits(outlines, before, after)) files[at] = changedFile(sides, outlines, leftOut);
    else unaligned.push({ at, sides, texts: [comparable(before), comparable(after)] });
  }

  const requests = pairs.flatMap(({ old, now }, at) => {
    let before: Version | null = NO_TEXT;
    let isTooLarge = false;
    const read = (entry: Entry, blob: Blob, isLarge = false) => {
      isTooLarge ||= isLarge;
      return isTooLarge ? null : readVersion(root, entry, blob, searched, now?.path);
    };
    const end = (after: Version | null) => {
      finish(at, { old, now, before: isTooLarge ? null : before, after: isTooLarge ? null : after, isTooLarge });
      before = null;
    };
    const readOld = (entry: Entry) => (blob: Blob, isLarge?: boolean) => {
      before = read(entry, blob, isLarge);
      if (!now) end(NO_TEXT);
    };
    const both: (BlobRequest | undefined)[] = [
      old && [old.id, readOld(old)],
      now && [now.id, (blob, isLarge) => end(read(now, blob, isLarge))],
    ];
    return both.filter((request) => request !== undefined);
  });
  await readBlobs(root, requests);

  const aligned = await diffTexts(unaligned.map(({ texts }) => texts));
  for (const [index, { at, sides }] of unaligned.entries()) {
    const [before, after, outlines] = [sides.before ?? NO_TEXT, sides.after ?? NO_TEXT, aligned[index] ?? []];
    files[at] = changedFile(sides, fits(outlines, before, after) ? outlines : replacement(before, after), leftOut);
  }
  return files;
}

/** Each file of a diff, and after each submodule that is checked out the files that changed in it. */
export async function readChangedFiles(
  root: string,
  diff: Diff,
  leftOut: LeftOutRule,
  searched: Searched,
  /** Where `root` lies in the project, when it is a submodule itself. */
  prefix = "",
): Promise<ChangedFile[]> {
  async function withContent(file: ChangedFile, { old, now }: Pair): Promise<ChangedFile[]> {
    if (!file.isSubmodule || file.leftOut || !now || old?.id === now.id) return [file];
    const from = old?.mode === SUBMODULE ? [old.id] : [];
    const folder = await checkoutOf(root, now.path.slice(prefix.length), [...from, now.id]);
    if (!folder) return [{ ...file, leftOut: "submodule", hunks: [] }];
    const { pairs, patches } = await diffTrees(folder, from[0] ?? emptyTree(now.id), now.id);
    const placed = (entry?: Entry) => entry && { ...entry, path: `${now.path}/${entry.path}` };
    const own = withoutFolders(pairs).map((pair) => ({ old: placed(pair.old), now: placed(pair.now) }));
    const inner = await readChangedFiles(folder, { pairs: own, patches }, leftOut, searched, `${now.path}/`);
    return [file, ...inner.map((one) => ({ ...one, blob: undefined }))];
  }

  const files = await readPairs(root, diff, leftOut, searched);
  const all: ChangedFile[][] = [];
  for (const [at, file] of files.entries()) all.push(await withContent(file, diff.pairs[at] ?? {}));
  return all.flat();
}
