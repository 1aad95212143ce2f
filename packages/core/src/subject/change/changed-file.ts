import { createHash } from "node:crypto";
import { maskName } from "../file-name.js";
import { isEnvFile } from "../secrets/env-files.js";
import type { ChangedFile, Omission } from "./change.js";
import type { Entry, Outline, Pair } from "./diff-reader.js";
import { hunksOf } from "./hunks.js";
import { NO_TEXT, type Version } from "./version.js";

export const SUBMODULE = "160000";
export const FOLDER = "040000";
const KINDS: Record<string, string> = { [SUBMODULE]: "submodule", "120000": "symbolic link" };

/** A pair with its two texts. A side is null when it is binary, and empty when it is absent. */
export interface Sides extends Pair {
  before: Version | null;
  after: Version | null;
  /** One side is text that is too large to hold. Both are then null. */
  isTooLarge: boolean;
}

export function pathOf({ old, now }: Pair): string {
  return (now ?? old)?.path ?? "";
}

/** Its one or two names. */
export function pathsOf({ old, now }: Pair): string[] {
  return [now, old].flatMap((entry) => entry?.path ?? []);
}

export function bytesOf(lines: string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line), 0);
}

/** Says why a file is left out, if it is. `changedLines` are those added and removed, each with its mark. */
export type LeftOutRule = (sides: Sides, changedLines: string[]) => Omission | undefined;

export function withoutFolders(pairs: Pair[]): Pair[] {
  return pairs.filter(({ old, now }) => (now ?? old)?.mode !== FOLDER);
}

/** A path is quoted only when it could pass for more than one line. */
export function printable(path: string): string {
  return /[\p{Cc}\u2028\u2029]/u.test(path) ? JSON.stringify(path) : path;
}

function lineEnds(version: Version | null): string | undefined {
  const first = version?.lines[0];
  if (first === undefined || (version?.endsOpen && version.lines.length === 1)) return undefined;
  return first.endsWith("\r") ? "CRLF" : "LF";
}

/** What a reader could not tell from the hunks' lines. */
function unseenChanges({ old, now, before, after }: Sides): string[] {
  if (!old || !now) return [];
  const [endsBefore, endsAfter] = [lineEnds(before), lineEnds(after)];
  if (!before !== !after) return [before ? "was text" : "was binary"];
  return endsBefore && endsAfter && endsBefore !== endsAfter ? [`line ends ${endsBefore} to ${endsAfter}`] : [];
}

function summaryOf(sides: Sides): string {
  const { old, now } = sides;
  const kind = KINDS[(now ?? old)?.mode ?? ""];
  if (!old || !now)
    return [now ? "added" : "deleted", kind, now?.mode === "100755" && "executable"].filter(Boolean).join(", ");
  const facts = [
    old.path !== now.path && `renamed from ${printable(old.path)}`,
    old.id !== now.id && "modified",
    old.mode !== now.mode && `mode ${old.mode} to ${now.mode}`,
    kind,
    ...unseenChanges(sides),
  ];
  return facts.filter(Boolean).join(", ");
}

function headerOf(sides: Sides): string {
  const { old, now } = sides;
  const name = (side: string, entry?: Entry) => (entry ? printable(`${side}/${entry.path}`) : "/dev/null");
  const lines = [`diff --git ${name("a", old ?? now)} ${name("b", now ?? old)}`, ...unseenChanges(sides)];
  if (!old) lines.push(`new file mode ${now?.mode}`);
  else if (!now) lines.push(`deleted file mode ${old.mode}`);
  else {
    if (old.mode !== now.mode) lines.push(`old mode ${old.mode}`, `new mode ${now.mode}`);
    if (old.path !== now.path) lines.push(`rename from ${printable(old.path)}`, `rename to ${printable(now.path)}`);
  }
  if (old?.id !== now?.id) lines.push(`--- ${name("a", old)}`, `+++ ${name("b", now)}`);
  return lines.join("\n");
}

export function changedFile(sides: Sides, outlines: Outline[], rule: LeftOutRule): ChangedFile {
  const { old, now, before, after } = sides;
  const header = headerOf(sides);
  const hunks = hunksOf(outlines, before ?? NO_TEXT, after ?? NO_TEXT);
  const hash = createHash("sha256").update(header);
  // A binary has no lines to stand for it, and its id follows its content.
  if (!before || !after) hash.update(`\n${old?.id} ${now?.id}`);
  for (const { rawLines } of hunks) hash.update(JSON.stringify(rawLines));
  const count = (mark: string) => outlines.reduce((sum, { marks }) => sum + marks.split(mark).length - 1, 0);
  const changedLines = hunks.flatMap(({ rawLines }) => rawLines.filter((line) => line[0] === "+" || line[0] === "-"));
  const {
    leftOut = null,
    isIgnoredInBase = false,
    isRenamedAcross = false,
    packageChanges = [],
  } = rule(sides, changedLines) ?? {};
  const wasRenamed = old !== undefined && old.path !== pathOf(sides);
  const hadProtectedName =
    wasRenamed && (leftOut === "ignored" || isRenamedAcross || (isEnvFile(old.path) && !isEnvFile(pathOf(sides))));
  const remarks = leftOut || hunks.length === 0 ? [] : ((now ? after : before)?.remarks ?? []);
  return {
    path: maskName(pathOf(sides)),
    summary: maskName(summaryOf(sides)),
    header: [maskName(header), ...remarks.map((remark) => `[${remark}]`)].join("\n"),
    added: count("+"),
    removed: count("-"),
    hunks: leftOut ? [] : hunks,
    leftOut,
    isIgnoredInBase,
    isRenamedAcross,
    packageChanges,
    digest: hash.digest("hex"),
    blob: leftOut || now?.mode === SUBMODULE || hadProtectedName ? undefined : now?.id,
    hadProtectedName,
    isSubmodule: now?.mode === SUBMODULE,
    remarks,
  };
}
