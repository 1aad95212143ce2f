import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { DEPENDENCY_PREFIX, type Ecosystem, isThroughNoLink, realPathOf } from "./dependency.js";

/** A module's path and version, in which no part can lead out of the cache. */
const MODULE = /^\w[\w.~-]*(?:\/\w[\w.~-]*)*@v[\w.+-]+$/;

/** The words of each directive of one kind, whether it stands on its own line or in a block. */
function directives(text: string, kind: string): string[][] {
  const plain = text.replace(/\/\/.*|"/g, "");
  const bodies = plain.matchAll(new RegExp(`^${kind}[ \\t]*(?:\\(([^)]*)|(.*))`, "gm"));
  return [...bodies]
    .flatMap(([, block, line = ""]) => (block ?? line).split("\n"))
    .map((one) => one.trim().split(/\s+/));
}

/** For each module that is required, the module and version that stand for it after any `replace`. */
function requiredIn(text: string): [name: string, module: string][] {
  const replacements = directives(text, "replace").map((words) => words.join("@").split("@=>@"));
  const replaced = new Map(replacements.map(([from, to]) => [from, to]));
  return directives(text, "require").map(([name = "", version]) => {
    const module = `${name}@${version}`;
    return [name, replaced.get(module) ?? replaced.get(name) ?? module];
  });
}

export const go: Ecosystem = {
  manifests: /(?:^|\/)go\.mod$/,
  find(_root, manifests, env) {
    const goPath = env.GOPATH?.split(delimiter)[0] || join(env.HOME || homedir(), "go");
    const cache = realPathOf(env.GOMODCACHE || join(goPath, "pkg", "mod"));
    return [...manifests.values()].flatMap(requiredIn).flatMap(([name, module]) => {
      // The cache spells a capital as `!` and its small letter.
      const folder = module.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
      if (!cache || !MODULE.test(module) || !isThroughNoLink(join(cache, folder))) return [];
      return [{ names: [name, folder], path: DEPENDENCY_PREFIX + module, location: join(cache, folder) }];
    });
  },
};
