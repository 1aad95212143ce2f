import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying)(?!.*\.([cm]?[jt]s|map)$)/i;

/** For each library with code in the bundles, the folders that hold that code, up to the library's own. */
function bundledFolders(metafiles) {
  const libraries = new Map();
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((one) => Object.entries(one.inputs)),
  );
  for (const [path, { bytesInOutput }] of inputs) {
    const root = PACKAGE_FOLDER.exec(path)?.[0];
    if (!root || bytesInOutput === 0) continue;
    const folders = libraries.get(root) ?? new Set([root]);
    // A library may hold someone else's code, with that code's licence beside it.
    for (let folder = posix.dirname(path); folder !== root; folder = posix.dirname(folder)) folders.add(folder);
    libraries.set(root, folders);
  }
  return libraries;
}

function sectionOf([root, folders]) {
  const { name, version, license } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map((entry) => readFileSync(`${folder}/${entry.name}`, "utf8").trim()),
  );
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const body = texts.join("\n\n") || `The package has no licence file. Its manifest says: ${license}.`;
  return `==== ${name} ${version} ====\n\n${body}\n`;
}

/** The licence texts of every library that esbuild put in the bundles. */
export function licencesOf(metafiles) {
  const sections = new Set([...bundledFolders(metafiles)].map(sectionOf).sort());
  return ["xp-gate's bundle includes code from the libraries below, under their own licences.\n", ...sections].join(
    "\n",
  );
}
