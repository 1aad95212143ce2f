import { homedir } from "node:os";
import { basename, join } from "node:path";
import { parse } from "@decimalturn/toml-patch";
import maxSatisfying from "semver/ranges/max-satisfying.js";
import {
  DEPENDENCY_PREFIX,
  type Ecosystem,
  entriesAt,
  foldersIn,
  parsedOrEmpty,
  realPathOf,
  valuesAt,
} from "./dependency.js";

const TABLES = ["dependencies", "dev-dependencies", "build-dependencies"].flatMap((table) => [
  table,
  `workspace.${table}`,
  `target.*.${table}`,
]);

/** The crates that come from a registry: the name that the code uses, the crate's own, and the versions that will do. */
function declaredIn(text: string): { name: string; crate: string; range: string }[] {
  return entriesAt(parsedOrEmpty(parse, text), ...TABLES).flatMap(([name, value]) => {
    const [version = value, crate = name] = ["version", "package"].map((key) => valuesAt(value, key)[0]);
    if (typeof version !== "string" || valuesAt(value, "path").length > 0) return [];
    // To Cargo a bare version means what a caret does.
    const range = version.split(",").map((part) => part.trim().replace(/^(?=\d[^*]*$)/, "^"));
    return [{ name, crate: String(crate), range: range.join(" ") }];
  });
}

export const cargo: Ecosystem = {
  manifests: /(?:^|\/)Cargo\.(?:toml|lock)$/,
  find(_root, manifests, env) {
    const sources = realPathOf(join(env.CARGO_HOME || join(env.HOME || homedir(), ".cargo"), "registry", "src"));
    const installed = (sources ? foldersIn(sources) : []).flatMap(foldersIn);
    const locations = new Map(installed.map((folder) => [basename(folder), folder]));
    const texts = (ending: string) => [...manifests].flatMap(([path, text]) => (path.endsWith(ending) ? text : []));
    const locked = texts(".lock").flatMap((text) =>
      Array.from(text.matchAll(/^name = "(.+)"\r?\nversion = "(.+)"/gm), ([, crate, version]) => `${crate}-${version}`),
    );
    return texts(".toml")
      .flatMap(declaredIn)
      .flatMap(({ name, crate, range }) => {
        const newestOf = (folders: string[]) =>
          maxSatisfying(
            folders.flatMap((folder) => (folder.startsWith(`${crate}-`) ? folder.slice(crate.length + 1) : [])),
            range,
          );
        // A library often tracks no lockfile, and Cargo then takes the newest version that fits.
        const folder = `${crate}-${newestOf(locked) ?? newestOf([...locations.keys()])}`;
        const location = locations.get(folder);
        return location ? [{ names: [name, crate], path: DEPENDENCY_PREFIX + folder, location }] : [];
      });
  },
};
