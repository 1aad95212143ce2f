import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { git, isInside, tryGit } from "@xp-gate/core";
import { attempt, type Outcome } from "./deploy.js";
import type { Manifest } from "./manifest.js";
import { isRelayFolder } from "./push-hook/hooks-path.js";
import { HOOK_SCRIPTS } from "./push-hook/install.js";
import type { Repository } from "./repository.js";

/** Version 0.1 listed the hook once for each work tree, and could put it in a tracked file. */
function mergeHookOwners(manifest: Manifest, { gitFolder }: Repository): void {
  const isTracked = (path: string) =>
    !isInside(gitFolder, path) && existsSync(path) && tryGit(dirname(path), ["ls-files", "--", basename(path)]);
  for (const entry of manifest.entries) {
    // A tracked hook may gate colleagues by now. Under an owner that `init` does not serve, it stays until `uninstall`.
    if (entry.owner.split("@")[0] === HOOK_SCRIPTS) entry.owner = isTracked(entry.path) ? "tracked-hook" : HOOK_SCRIPTS;
  }
}

/** Version 0.1 wrote over the repository's `core.hooksPath`. This gives it back the value that it had. */
function restoreHooksPath(manifest: Manifest, { root, gitFolder }: Repository): Outcome[] {
  const path = join(gitFolder, "config");
  return attempt(path, () => {
    const was = manifest.hooksPath?.was;
    const isOurs = isRelayFolder(tryGit(root, ["config", "--local", "--get", "core.hooksPath"]));
    if (isOurs) git(root, ["config", "--local", ...(was ? ["core.hooksPath", was] : ["--unset", "core.hooksPath"])]);
    manifest.hooksPath = undefined;
    return isOurs ? { action: "updated", path } : undefined;
  });
}

/**
 * The only code that knows how version 0.1 set up a repository. `init` and `uninstall` run it before they touch the
 * hook, and stop if it fails. Everything else of an earlier version is replaced by its digest in the manifest.
 */
export function migrateRepository(manifest: Manifest, repository: Repository): Outcome[] {
  mergeHookOwners(manifest, repository);
  return restoreHooksPath(manifest, repository);
}
