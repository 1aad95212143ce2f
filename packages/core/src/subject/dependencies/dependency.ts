import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";

/** In front of a dependency's name, where a path is asked for. */
export const DEPENDENCY_PREFIX = "dep:";

/** The installed source of one package that a manifest declares. */
export interface Dependency {
  /** The manifest's name for it, and then any others by which a seat may ask for it. */
  names: string[];
  /** How results spell it: its usual path in the project, or `dep:` and its folder's name where it lies outside. */
  path: string;
  /** Its folder, or its one file. Absolute, and through no link. */
  location: string;
  /** Its files, from `location`, where it shares a folder with other packages. */
  files?: string[];
}

/** A kind of package. Its manifests are anyone's text, so `find` takes no name in them for a path unchecked. */
export interface Ecosystem {
  /** Fits the paths of the tracked files that `find` needs. */
  manifests: RegExp;
  find(root: string, manifests: Map<string, string>, env: NodeJS.ProcessEnv): Dependency[];
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

export const isThroughNoLink = (path: string): boolean => realPathOf(path) === path;

export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The folders in a folder, links aside. */
export function foldersIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

/** A manifest that does not parse declares nothing. */
export function parsedOrEmpty(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return {};
  }
}

/** The values at a path of keys in parsed data. `*` stands for every key of an object, and every item of a list. */
export function valuesAt(data: unknown, keys: string): unknown[] {
  const step = (value: unknown, key: string) =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([name, one]) =>
      key === "*" || key === name ? [one] : [],
    );
  return keys.split(".").reduce((values, key) => values.flatMap((value) => step(value, key)), [data]);
}

/** The entries of the objects at these paths of keys. */
export function entriesAt(data: unknown, ...paths: string[]): [string, unknown][] {
  const objects = paths.flatMap((keys) => valuesAt(data, keys));
  return objects.flatMap((value) => (typeof value === "object" ? Object.entries(value ?? {}) : []));
}
