import { posix } from "node:path";
import { type BlobRequest, readBlobs } from "./blobs.js";
import type { Omission } from "./change.js";
import { bytesOf, FOLDER, pathsOf, type Sides } from "./changed-file.js";
import type { Pair } from "./diff-reader.js";
import { foldersOf, globMatcher, type Matcher } from "./globs.js";
import { editedEntries, isLockfile, packageChanges } from "./lockfiles.js";
import type { Version } from "./version.js";

/** A change to a text file whose added and removed lines hold fewer bytes is sent, whatever wrote it. */
export const ALWAYS_SENT = 20 * 1024;

const MINIFIED_NAME = /\.min\.(?:[cm]?js|css)$|\.(?:[cm]?[jt]s|css)\.map$/;
/** The lines that a minifier writes are longer than this on average. */
const MINIFIED_LINE = 250;
const GENERATOR_NOTE =
  /^\W{1,12}(?:@generated\b|(?:this (?:file|code) (?:is|was) |code )?(?:auto-?|automatically )?generated\b.*do not (?:edit|modify))/i;

function opensWithNote(version: Version | null): boolean {
  return version?.lines.slice(0, 10).some((line) => GENERATOR_NOTE.test(line.slice(0, 300))) ?? false;
}

function attributeRules(text: string): { fits: Matcher; isSet: boolean }[] {
  return text.split("\n").flatMap((line) => {
    const [, quoted, bare = "", rest = ""] = /^\s*(?:"([^"]+)"|([^\s#]\S*))(\s.*)/.exec(line) ?? [];
    const word = rest.split(/\s+/).findLast((word) => /^[-!]?linguist-generated(?:=|$)/.test(word));
    if (!word) return [];
    return {
      fits: globMatcher((quoted ?? bare).replace(/^\//, "./")),
      isSet: /^linguist-generated(?:=true)?$/.test(word),
    };
  });
}

/** What the base's attributes files say of `linguist-generated`. The innermost and last word counts. */
async function attributeMatcher(root: string, base: string | null, pairs: Pair[]): Promise<Matcher> {
  const rules = new Map<string, ReturnType<typeof attributeRules>>();
  const folders = pairs.flatMap(({ old }) => (old?.mode === FOLDER ? [old] : []));
  const requests = (base ? [{ path: "", id: base }, ...folders] : []).map(
    ({ path, id }): BlobRequest => [
      `${id}:.gitattributes`,
      (blob) => blob && rules.set(path, attributeRules(blob.text)),
    ],
  );
  await readBlobs(root, requests);
  return (path) => {
    const said = ["", ...foldersOf(path)].flatMap((folder) =>
      (rules.get(folder) ?? []).filter(({ fits }) => fits(posix.relative(`/${folder}`, `/${path}`))),
    );
    return said.at(-1)?.isSet ?? false;
  };
}

/**
 * Tells the large changes that a tool wrote, which the seats are spared. An attribute or a generator's note counts
 * only if it stood in the base, and a renamed file must qualify under both of its names.
 */
export async function generatedRule(root: string, base: string | null, pairs: Pair[]) {
  const hasAttribute = await attributeMatcher(root, base, pairs);

  return (sides: Sides, changedLines: string[]): Omission | undefined => {
    const { old, now, before, after } = sides;
    const bytes = bytesOf(changedLines);
    if (bytes < ALWAYS_SENT) return undefined;
    const paths = pathsOf(sides);
    if (paths.every(isLockfile)) {
      const texts = [before?.lines ?? [], after?.lines ?? []] as const;
      const lines = packageChanges(...texts);
      // With no package or host to tell of, it is something else that has changed.
      if (lines.length === 0) return undefined;
      return { leftOut: "lockfile", packageChanges: [...lines, ...editedEntries(...texts)] };
    }
    const isMinified = paths.every((path) => MINIFIED_NAME.test(path)) && bytes / changedLines.length > MINIFIED_LINE;
    const hasNote = opensWithNote(before) && (!now || (now.path === old?.path && opensWithNote(after)));
    return isMinified || hasNote || paths.every(hasAttribute) ? { leftOut: "generated" } : undefined;
  };
}
