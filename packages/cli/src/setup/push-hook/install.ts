import { existsSync } from "node:fs";
import { join } from "node:path";
import { tryGit } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";
import { deploy, hasFailed, type Outcome } from "../deploy.js";
import type { Repository } from "../repository.js";
import type { Scope } from "../scope.js";
import { switchInclude } from "./git-config.js";
import { usesRelays } from "./hooks-path.js";
import { planHook } from "./plan.js";
import { checkWorkTrees, prePushOf } from "./reach.js";

/** The owners of the hook's pieces in the manifest. All work trees share these pieces. */
export const HOOK_SCRIPTS = "push-hook";
const CONFIG = "push-hook-config";

/** Puts the push gate before the repository's own hooks. */
export function installHook(scope: Scope, repository: Repository): Outcome[] {
  const { manifest } = scope;
  const { scripts, config, relayedTo } = planHook(scope, repository);
  const deployments = [() => deploy(manifest, HOOK_SCRIPTS, scripts), () => deploy(manifest, CONFIG, config)];
  // Git must never be pointed at a relay that is not there yet, or no longer: that turns a hook of the user's off.
  const steps = [
    ...(relayedTo ? deployments : deployments.reverse()),
    // Git takes the last value, so an include that has been overruled moves to the end.
    () => (relayedTo && !usesRelays(repository) ? switchInclude(repository, false) : []),
    () => switchInclude(repository, true),
  ];
  const outcomes: Outcome[] = [];
  for (const step of steps) if (!hasFailed(outcomes)) outcomes.push(...step());
  return outcomes;
}

/** What the user should know of how the gate is wired, and of any work tree that it does not reach. */
export function hookNotes(scope: Scope, repository: Repository): Check[] {
  const { relayedTo } = planHook(scope, repository);
  const text = `This repository's core.hooksPath leads to xp-gate, which passes each hook on to ${relayedTo}.`;
  const faults = checkWorkTrees(repository);
  return relayedTo && faults.length === 0 ? [{ status: "ok", text }] : faults;
}

/** Git LFS takes a free place only when it next filters a file, and a push before that would lack its objects. */
export function handBackToLfs({ root, gitFolder }: Repository): Outcome[] {
  const path = prePushOf(root);
  const hasStore = existsSync(join(gitFolder, "lfs")) || tryGit(root, ["config", "lfs.storage"]);
  if (!hasStore || !tryGit(root, ["config", "filter.lfs.clean"]) || existsSync(path)) return [];
  if (tryGit(root, ["lfs", "update"]) !== null) return [{ action: "wrote", path }];
  return [{ action: "failed", path, why: "Git LFS has no hook now. Run `git lfs update` before you push" }];
}
