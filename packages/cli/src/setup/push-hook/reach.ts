import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { tryGit } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";
import { isExecutable } from "../disk.js";
import { shown } from "../print.js";
import type { Repository } from "../repository.js";
import { workTrees } from "./hooks-path.js";

/** The file that git looks for on a push from this work tree. */
export function prePushOf(tree: string): string {
  return resolve(tree, tryGit(tree, ["rev-parse", "--git-path", "hooks"]) ?? "", "pre-push");
}

/** In the block that `init` adds, and in the line that a team may put in a tracked hook. */
const GATE_COMMAND = /^[^#\n]*xp-gate hook pre-push/m;

function startsGate(hook: string): boolean {
  if (!isExecutable(hook)) return false;
  // Husky's hook runs the script in the folder above.
  const scripts = basename(dirname(hook)) === "_" ? [hook, join(hook, "../../pre-push")] : [hook];
  return scripts.some(
    (path) => existsSync(path) && statSync(path).isFile() && GATE_COMMAND.test(readFileSync(path, "utf8")),
  );
}

/** Git 2.54 and later also run the hooks that their config names. */
function isConfiguredHook(tree: string): boolean {
  return tryGit(tree, ["hook", "list", "pre-push"])?.split("\n").includes("xp-gate") ?? false;
}

/** Whether the git on PATH would run the push gate on a push from this work tree. */
export function runsPushHook(tree: string): boolean {
  return startsGate(prePushOf(tree)) || isConfiguredHook(tree);
}

function checkWorkTree(tree: string): Check[] {
  const hook = prePushOf(tree);
  if (startsGate(hook)) return [];
  const [scope, origin] =
    tryGit(tree, ["config", "-z", "--show-scope", "--show-origin", "core.hooksPath"])?.split("\0") ?? [];
  const isOverruled = scope === "worktree" || scope === "command";
  const fix = isOverruled ? `Unset core.hooksPath in ${origin?.replace(/^file:|:$/, "")}` : "xp-gate init";
  const cause = `from ${shown(tree) || "this work tree"}: git looks for ${shown(hook)}, where the gate is missing or switched off.`;
  if (isConfiguredHook(tree))
    return [{ status: "warn", text: `A git older than 2.54 would skip the gate on a push ${cause}`, fix }];
  return [{ status: "fail", text: `The gate is skipped on a push ${cause}`, fix }];
}

/** Asks git what it would run in each work tree, and names those from which a push skips the gate. */
export function checkWorkTrees(repository: Repository): Check[] {
  return workTrees(repository).flatMap(checkWorkTree);
}
