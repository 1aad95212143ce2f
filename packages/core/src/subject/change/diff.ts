import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Diff, diffReader, type Outline } from "./diff-reader.js";
import { streamGit } from "./git-stream.js";

/** Paths come quoted, and so in ASCII; git opens no file past the threshold to diff it. */
export const DIFF_SETTINGS = ["core.quotePath=true", "diff.suppressBlankEmpty=false", "core.bigFileThreshold=8m"];
export const TREE_FLAGS = ["-r", "--raw", "--no-abbrev", "--find-renames", "-l1000", "--ignore-submodules=none"];
const PATCH_FLAGS = [
  ...["--patch", "--full-index", "--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers"],
  ...["--indent-heuristic", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative"],
];

/** What changed between two trees, folders included. Git's plumbing heeds few settings, and those are pinned. */
export async function diffTrees(root: string, from: string, to: string): Promise<Diff> {
  const reader = diffReader();
  const args = ["diff-tree", "-t", ...TREE_FLAGS, ...PATCH_FLAGS, from, to, "--"];
  await streamGit(root, args, reader.take, { settings: DIFF_SETTINGS });
  return reader;
}

/** Git aligns lines by equality and indentation alone, so a number can stand in for the rest, and no secret is written. */
function standIns(versions: string[][]): string[] {
  const numbers = new Map<string, number>();
  const standIn = (line: string) => {
    if (/^[ \t\r]*$/.test(line)) return line;
    if (!numbers.has(line)) numbers.set(line, numbers.size);
    return `${/^[ \t]*/.exec(line)?.[0]}${numbers.get(line)}`;
  };
  return versions.map((lines) => lines.map((line) => `${standIn(line)}\n`).join(""));
}

/** Outlines for texts that git would not diff where they are: UTF-16, a stray NUL, a `binary` attribute, sheer size. */
export async function diffTexts(texts: [old: string[], now: string[]][]): Promise<Outline[][]> {
  if (texts.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-diff-"));
  try {
    for (const side of ["0", "1"]) mkdirSync(join(folder, side));
    for (const [at, versions] of texts.entries()) {
      for (const [side, text] of standIns(versions).entries()) writeFileSync(join(folder, `${side}`, `${at}`), text);
    }
    writeFileSync(join(folder, "order"), "");
    const reader = diffReader();
    const args = ["diff", "--no-index", "--text", "--no-renames", "-Oorder", ...PATCH_FLAGS, "0", "1"];
    const settings = [...DIFF_SETTINGS, "core.autocrlf=false"];
    await streamGit(folder, args, reader.take, { settings, allow: 1 });
    const byNumber = new Map(reader.patches.map(({ title, outlines }) => [/\d+$/.exec(title)?.[0], outlines]));
    return texts.map((_, at) => byNumber.get(`${at}`) ?? []);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
