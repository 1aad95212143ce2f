import { posix } from "node:path";
import type { Decoded } from "../../system/decode.js";
import { globMatcher, ignoreMatcher, type Matcher } from "../change/globs.js";
import { shown } from "../change/version.js";
import { DEPENDENCY_PREFIX, type Dependency } from "../dependencies/dependency.js";
import { readable, warningsOf } from "../readable/readable.js";
import type { Span } from "../secrets/span.js";
import { maskSpans } from "../secrets.js";
import type { Note } from "../subject.js";
import { documentNotes } from "./documents.js";
import { GAP, type GapReason, type Gaps, nameGaps } from "./gaps.js";
import { type Hidden, hiddenPathMatcher, secretsAndKeysIn } from "./hidden.js";
import { type Repository, repositoriesOf } from "./repositories.js";
import { LARGEST_FILE, type StoredFiles, visitFiles } from "./stored-files.js";
import { untrackedDocuments } from "./work-tree.js";

export type { Hidden };

/** A look-up that cannot be answered. `message` is what was found, and `advice` is what the seat can do instead. */
export class LookUpError extends Error {
  readonly advice: string;

  constructor(message: string, advice = "") {
    super(message);
    this.advice = advice;
  }
}

/** Where a snapshot's files come from: git's objects, and on top of them what was read into memory. */
export interface Contents {
  /** Null outside git and before the first commit. */
  head: string | null;
  /** The commit before the change. Absent when the subject is no change. */
  base?: string | null;
  /** The change is the user's checked-out work. Only then may its own manifests bring a dependency into reach. */
  isOwnWork?: boolean;
  /** What differs from `head`: a file's bytes, why it is not covered, or null for one that is gone. */
  overlay: Map<string, Buffer | GapReason | null>;
}

type Side = "head" | "base";

/** What a path or a glob leads to. */
export interface Scope {
  /** The path or glob as results spell it. A dependency's name may stand for several. */
  targets: string[];
  /** The deepest folder that holds all of `paths`. */
  folder: string;
  paths: string[];
  /** Has each of `paths`, and perhaps more. */
  files: StoredFiles;
  gaps: Gaps;
  isDependency: boolean;
}

/** The project at one moment, as seats may see it. Paths are looked up in a list, never on disk, so none leads out. */
export interface Snapshot {
  /** The project's own, and each submodule that is checked out. */
  repositories(): Promise<Repository[]>;
  hides(path: string): boolean;
  files(): Promise<StoredFiles>;
  /** The project's files in a folder or glob, or else a dependency's. `exclude` is read like a `.gitignore`. */
  scope(path: string, exclude?: string[]): Promise<Scope>;
  dependencies(): Promise<Dependency[]>;
  /** Masked. `note` is what the seat should know of how the file was read. */
  read(path: string, side?: Side): Promise<{ path: string; lines: string[]; note?: string }>;
  /** The masked text of each of these files that is there and is text. */
  readAll(paths: string[]): Promise<Map<string, string>>;
  /** Each of these files that is there, or is a new document, read as one. What is not text has a warning instead. */
  notes(paths: string[]): Promise<Map<string, Note>>;
  /** The masked lines of a file that a seat is about to see. */
  show(path: string, file: Decoded): string[];
  /** What to tell a seat of the gaps that its look-up met. The user is told too. */
  tellGaps(gaps: Gaps): Promise<string[]>;
  /** On the files that seats could not see, or have seen otherwise than they are saved. */
  warnings(): string[];
  secretsIn(path: string, text: string): Span[];
}

/** A path as seats write it, from the project root. */
function normalised(root: string, written: string): string {
  const slashed = written.trim().replaceAll("\\", "/");
  const top = `${root.replaceAll("\\", "/")}/`;
  const path = posix.normalize(slashed.startsWith(top) ? slashed.slice(top.length) : slashed);
  return path.replace(/^\/|^\.$|^\.\/|\/$/g, "");
}

/** Each star and brace can multiply the time that a glob takes on one path. */
function checkGlob(glob: string): void {
  if (glob.replace(/[^*{]/g, "").length > 6) throw new LookUpError("That glob is too intricate. Use a simpler one.");
}

const folderOfGlob = (path: string) => path.replace(/\/?[^/]*[*?{].*$/, "");

function matcherOf(path: string): Matcher {
  const isUnder: Matcher = (known) => path === "" || known === path || known.startsWith(`${path}/`);
  if (!/[*?{]/.test(path)) return isUnder;
  checkGlob(path);
  const fits = globMatcher(path);
  return (known) => isUnder(known) || fits(known);
}

/** The gaps that may hold something that `path` leads to. */
function gapsAt(gaps: Gaps, path: string, fits: Matcher): Gaps {
  const folder = `${folderOfGlob(path)}/`.replace(/^\//, "");
  const overlaps = (gap: string) => folder.startsWith(gap) || (folder !== `${path}/` && gap.startsWith(folder));
  return new Map([...gaps].filter(([gap]) => (gap.endsWith("/") && overlaps(gap)) || fits(gap)));
}

function missing(path: string, known: string[]): LookUpError {
  if (path === "" || known.some((one) => one.startsWith(`${path}/`))) {
    return new LookUpError("That is a folder. Use list_files.");
  }
  const name = `/${posix.basename(path).toLowerCase()}`;
  const alike = known.filter((one) => `/${one.toLowerCase()}`.endsWith(name)).slice(0, 3);
  const advice = alike.length > 0 ? `Did you mean ${JSON.stringify(alike)}?` : "Use list_files or search.";
  return new LookUpError("No such file is among those that you may read.", advice);
}

/** Nothing is asked of git until a seat looks, and then each side is listed once. */
export async function snapshotOf(root: string, contents: Contents, hidden: Hidden): Promise<Snapshot> {
  const { head, base, overlay, isOwnWork } = contents;
  const hides = hiddenPathMatcher(hidden);
  const repositories: Partial<Record<Side, Promise<Repository[]>>> = {};
  const listings: Partial<Record<Side, Promise<{ files: StoredFiles; gaps: Gaps }>>> = {};
  const remarksByPath = new Map<string, string[]>();
  const gapWarnings = new Set<string>();
  let declared: Promise<Dependency[]> | undefined;
  const repositoriesAt = (side: Side) => (repositories[side] ??= repositoriesOf(root, side === "head" ? head : base));
  const listingOf = (side: Side) => (listings[side] ??= listSide(side));
  // It brings parsers of manifests, which most reviews never need.
  const loadDependencies = () => import("../dependencies/dependencies.js");

  async function listSide(side: Side): Promise<{ files: StoredFiles; gaps: Gaps }> {
    const all = await repositoriesAt(side);
    const files: StoredFiles = new Map(
      all.flatMap(({ folder, blobs }) => blobs.map(([path, id]) => [path, { id, folder }] as const)),
    );
    const gaps: Gaps = new Map(all.flatMap((repository) => [...repository.gaps]));
    for (const [path, content] of side === "head" ? overlay : []) {
      files.delete(path);
      gaps.delete(path);
      if (typeof content === "string") gaps.set(path, content);
      else if (content) files.set(path, content);
    }
    for (const listed of [files, gaps]) {
      for (const path of all.flatMap(({ ignored }) => ignored)) listed.delete(path);
      for (const path of listed.keys()) if (hides(path)) listed.delete(path);
    }
    return { files, gaps };
  }

  async function findDependencies(): Promise<Dependency[]> {
    const { files } = await listingOf(base === undefined || isOwnWork ? "head" : "base");
    return (await loadDependencies()).declaredDependencies(root, files);
  }
  const dependencies = () => (declared ??= findDependencies());

  async function dependencyScope(path: string): Promise<Scope> {
    const { targets, installed } = (await loadDependencies()).dependencyFilesAt(await dependencies(), path);
    const matchers = targets.map(matcherOf);
    const files = new Map(installed.filter(([known]) => !hides(known)));
    const fitting = [...files].filter(([known]) => matchers.some((fits) => fits(known)));
    return {
      targets,
      folder: folderOfGlob(targets[0] ?? ""),
      paths: fitting.flatMap(([known, { size }]) => (size > LARGEST_FILE ? [] : known)).sort(),
      files,
      gaps: new Map(fitting.flatMap(([known, { size }]) => (size > LARGEST_FILE ? [[known, GAP.large]] : []))),
      isDependency: true,
    };
  }

  /** A path that leads to none of the project's files may be a dependency's. */
  async function scopeOf(path: string, side: Side): Promise<Scope> {
    const { files, gaps } = await listingOf(side);
    const fits = files.has(path) ? (known: string) => known === path : matcherOf(path);
    const paths = [...files.keys()].filter(fits).sort();
    const own = {
      targets: [path],
      folder: folderOfGlob(path),
      paths,
      files,
      gaps: gapsAt(gaps, path, fits),
      isDependency: false,
    };
    if (paths.length > 0 || own.folder === "") return own;
    const installed = await dependencyScope(path);
    return installed.files.size > 0 ? installed : own;
  }

  async function tellGaps(gaps: Gaps): Promise<string[]> {
    const named = nameGaps(gaps, (await listingOf("head")).files.keys());
    for (const [reason, names] of named) {
      // No review covers untracked files, so the user needs no warning of them.
      if (reason !== GAP.untracked) gapWarnings.add(`The seats' look-ups did not cover ${names}: ${reason}.`);
    }
    return named.map(([reason, names]) => `Not covered (${reason}): ${names}.`);
  }

  const secretsIn = (path: string, text: string) => secretsAndKeysIn(text, path, hidden.keys);
  const viewOf = (path: string, file: Decoded) =>
    readable(file, path, "code", (text) => maskSpans(text, secretsIn(path, text)));

  function show(path: string, file: Decoded): string[] {
    const { text, remarks } = viewOf(path, file);
    remarksByPath.set(path, remarks);
    return linesOf(text);
  }

  return {
    repositories: () => repositoriesAt("head"),
    hides,
    files: async () => (await listingOf("head")).files,
    dependencies,
    show,
    tellGaps,
    secretsIn,
    warnings: () => [
      ...warningsOf([...remarksByPath].sort().map(([path, remarks]) => [`${path} (looked up)`, remarks])),
      ...[...gapWarnings].sort(),
    ],
    async notes(paths) {
      if (paths.length === 0) return new Map();
      const { files, gaps } = await listingOf("head");
      const mayBeNew = [...gaps.values()].includes(GAP.untracked) ? paths.filter((path) => !hides(path)) : [];
      return documentNotes(new Map([...files, ...(await untrackedDocuments(root, mayBeNew))]), paths, hidden.keys);
    },
    async readAll(paths) {
      const texts = new Map<string, string>();
      const { files } = await listingOf("head");
      const read = (from: StoredFiles, wanted: string[], name?: string) =>
        visitFiles(from, wanted, (path, blob) => blob && texts.set(name ?? path, viewOf(path, blob).text));
      await read(files, paths);
      for (const path of paths.filter((one) => !files.has(one) && !/[*?{]|^$/.test(one))) {
        const scope = await dependencyScope(path);
        const installed = scope.targets.find((one) => scope.paths.includes(one));
        if (installed) await read(scope.files, [installed], path);
      }
      return texts;
    },
    async scope(written, exclude = []) {
      const scope = await scopeOf(normalised(root, written), "head");
      if (scope.paths.length + scope.gaps.size === 0) {
        const advice = `Use list_files with no path, or with "${DEPENDENCY_PREFIX}" for the dependencies.`;
        throw new LookUpError("No file that you may read is there.", advice);
      }
      exclude.forEach(checkGlob);
      const isExcluded = ignoreMatcher(exclude.map((one) => normalised(root, one.replace(/^!/, ""))));
      const gaps = new Map([...scope.gaps].filter(([path]) => !isExcluded(path)));
      return { ...scope, paths: scope.paths.filter((path) => !isExcluded(path)), gaps };
    },
    async read(written, wanted = "head") {
      // A document changes no file, so both sides are the same. Small models fill in every argument that a tool has.
      const side = base === undefined ? "head" : wanted;
      const asked = normalised(root, written);
      const scope = await scopeOf(asked, side);
      const path = scope.targets.find((one) => scope.paths.includes(one));
      const gaps = new Map([...scope.gaps].filter(([gap]) => scope.isDependency || !gap.startsWith(`${asked}/`)));
      if (path === undefined) {
        if (gaps.size > 0) throw new LookUpError("That file cannot be read.", (await tellGaps(gaps)).join(" "));
        throw missing(scope.targets[0] ?? asked, [...scope.files.keys()]);
      }
      let lines: string[] | undefined;
      await visitFiles(scope.files, [path], (_, blob) => (lines = blob ? show(path, blob) : undefined));
      if (!lines) throw new LookUpError("That file is binary or over 8 MB, so it cannot be read.");
      return { path, lines, note: remarksByPath.get(path)?.join(" ") || undefined };
    },
  };
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n").map(shown);
}
