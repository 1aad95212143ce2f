import { join } from "node:path";
import { normalised } from "../../system/decode.js";
import { type InstalledFile, type StoredFiles, visitFiles } from "../snapshot/stored-files.js";
import { plainFileAt } from "../snapshot/work-tree.js";
import { cargo } from "./cargo.js";
import { DEPENDENCY_PREFIX, type Dependency, entriesIn } from "./dependency.js";
import { go } from "./go.js";
import { npm } from "./npm.js";
import { python } from "./python.js";

const ECOSYSTEMS = [npm, python, go, cargo];
/** No part of a package's source: other packages, compiled copies, and dot files such as `.npmrc` and `.env`. */
const NOT_SOURCE = /(?:^|\/)(?:\.|(?:node_modules|__pycache__)(?:\/|$))/;
/** What stands before a package's own folder in its usual path, wherever the environment or the cache is. */
const USUAL_PLACE = /^(?:.*?\/)?(?:site-packages|pkg\/mod|registry\/src\/[^/]+)\//;

/** The packages that the manifests among these files declare, and that are installed. */
export async function declaredDependencies(root: string, files: StoredFiles): Promise<Dependency[]> {
  const found: Dependency[][] = [];
  for (const { manifests, find } of ECOSYSTEMS) {
    const texts = new Map<string, string>();
    const paths = [...files.keys()].filter((path) => manifests.test(path));
    await visitFiles(files, paths, (path, blob) => blob && texts.set(path, normalised(blob).text));
    if (texts.size > 0) found.push(find(root, texts, process.env));
  }
  const keyOf = ({ names, path }: Dependency) => `${names[0]} ${path}`;
  return [...new Map(found.flat().map((dependency) => [keyOf(dependency), dependency])).values()];
}

function filesBelow(folder: string, prefix = ""): string[] {
  return entriesIn(folder).flatMap((entry) => {
    if (NOT_SOURCE.test(entry.name)) return [];
    return entry.isDirectory() ? filesBelow(join(folder, entry.name), `${prefix}${entry.name}/`) : prefix + entry.name;
  });
}

type InstalledFiles = [path: string, file: InstalledFile][];
const listings = new WeakMap<Dependency, InstalledFiles>();

function installedFilesOf(dependency: Dependency): InstalledFiles {
  const { path, location, files } = dependency;
  const listing =
    listings.get(dependency) ??
    (files ?? filesBelow(location)).flatMap((name): InstalledFiles => {
      const stats = NOT_SOURCE.test(name) || name.includes("\\") ? undefined : plainFileAt(join(location, name));
      const file = stats && { location: join(location, name), size: stats.size, modifiedMs: stats.mtimeMs };
      return file ? [[name ? `${path}/${name}` : path, file]] : [];
    });
  listings.set(dependency, listing);
  return listing;
}

/** As package managers compare names. It keeps the length. */
const folded = (name: string) => name.replace(/[A-Z]/g, (capital) => capital.toLowerCase()).replaceAll("_", "-");

/**
 * The files of the dependencies that a path or glob leads to, and that path as results spell it. It may open with a
 * dependency's usual path or its name, or be a folder such as `node_modules` that holds several.
 */
export function dependencyFilesAt(
  all: Dependency[],
  written: string,
): { targets: string[]; installed: InstalledFiles } {
  const bare = written.startsWith(DEPENDENCY_PREFIX) ? written.slice(DEPENDENCY_PREFIX.length) : written;
  const opensWith = (path: string, start: string) => `${folded(path)}/`.startsWith(`${folded(start)}/`);
  const byPath = all.filter(({ path }) => opensWith(written, path) || opensWith(path, written));
  const tail = bare.replace(USUAL_PLACE, "");
  const byName = all.flatMap((dependency) =>
    [...dependency.names, dependency.path.replace(DEPENDENCY_PREFIX, "")]
      .filter((name) => opensWith(tail, name))
      .map((name) => ({ dependency, target: dependency.path + tail.slice(name.length) })),
  );
  const found = byPath.length > 0 ? byPath.map((dependency) => ({ dependency, target: written })) : byName;
  // In a workspace, many packages link to one installed copy.
  const distinct = [
    ...new Map(
      found.toReversed().map((one) => [`${one.dependency.names[0]} ${one.dependency.location}`, one]),
    ).values(),
  ];
  return {
    targets: [...new Set(distinct.map(({ target }) => target))],
    installed: distinct.flatMap(({ dependency }) => installedFilesOf(dependency)),
  };
}
