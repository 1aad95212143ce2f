import { homedir } from "node:os";
import { join } from "node:path";
import { git, tryGit } from "@xp-gate/core";
import { attempt, type Outcome } from "../deploy.js";
import type { Manifest } from "../manifest.js";
import type { Repository } from "../repository.js";

const SETTING = "core.hooksPath";

export const relayFolder = ({ gitFolder }: Repository) => join(gitFolder, "xp-gate", "hooks");

/** By its end alone, so that it is still known after the repository has moved. */
const isRelayFolder = (path: string | null) => /[\\/]xp-gate[\\/]hooks$/.test(path ?? "");

/** The folder of hooks that git would use without xp-gate's setting. It may be relative to the work tree. */
export function usersHooks(repository: Repository, manifest: Manifest): string {
  const values = tryGit(repository.root, ["config", "-z", "--type=path", "--get-all", SETTING])?.split("\0") ?? [];
  const replaced = manifest.hooksPath?.was?.replace(/^~(?=\/)/, homedir);
  const own = values.map((value) => (isRelayFolder(value) ? replaced : value)).findLast(Boolean);
  return own ?? join(repository.gitFolder, "hooks");
}

export function usesRelays(repository: Repository): boolean {
  return tryGit(repository.root, ["config", "--get", SETTING]) === relayFolder(repository);
}

/** Points this repository's own config at the relays, or gives it back the value that it had. */
export function switchRelays(repository: Repository, manifest: Manifest, on: boolean): Outcome[] {
  const path = join(repository.gitFolder, "config");
  return attempt(path, () => {
    const present = tryGit(repository.root, ["config", "--local", "--get", SETTING]);
    const was = isRelayFolder(present) ? (manifest.hooksPath?.was ?? null) : present;
    const wanted = on ? relayFolder(repository) : was;
    const change = wanted === null ? ["--unset", SETTING] : [SETTING, wanted];
    if (wanted !== present) git(repository.root, ["config", "--local", ...change]);
    manifest.hooksPath = on ? { was } : undefined;
    return wanted === present ? undefined : { action: "updated", path };
  });
}
