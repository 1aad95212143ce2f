import { join } from "node:path";
import { projectPath } from "../../system/project.js";
import { foldersOf } from "../change/globs.js";
import { type Dependency, type Ecosystem, entriesAt, parsedOrEmpty, realPathOf } from "./dependency.js";

const KINDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const NAME = /^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;
/** Such a package is a folder of this machine, which some package managers copy into `node_modules`. */
const LOCAL = /^(?:file:|link:|portal:|workspace:|[./]|~\/)/;
/** Where a package's files really lie, in the project. pnpm's links lead there, and `npm link`'s do not. */
const INSTALLED = /^(?!\.\.\/)(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/@.][^/]*$/;

/** The nearest copy above the manifest, as Node finds it. */
function installedCopy(root: string, manifest: string, name: string): Dependency[] {
  for (const folder of ["", ...foldersOf(manifest)].reverse()) {
    const usual = join(root, folder, "node_modules", name);
    const location = realPathOf(usual);
    if (!location) continue;
    const real = projectPath(root, location);
    return INSTALLED.test(real)
      ? [{ names: [name, `node_modules/${name}`, real], path: projectPath(root, usual), location }]
      : [];
  }
  return [];
}

export const npm: Ecosystem = {
  manifests: /(?:^|\/)package\.json$/,
  find: (root, manifests) =>
    [...manifests].flatMap(([manifest, text]) =>
      entriesAt(parsedOrEmpty(JSON.parse, text), ...KINDS)
        .filter(([name, range]) => NAME.test(name) && typeof range === "string" && !LOCAL.test(range))
        .flatMap(([name]) => installedCopy(root, manifest, name)),
    ),
};
