import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { isInside, tryGit } from "@xp-gate/core";
import { isExecutable, isLink, readText, realPath } from "../disk.js";
import { scriptBlock } from "../edits/plain.js";
import type { Manifest } from "../manifest.js";
import type { Piece } from "../piece.js";
import type { Repository } from "../repository.js";
import type { Scope } from "../scope.js";
import { configFiles } from "./git-config.js";
import { relayFolder, usersHooksPath, workTrees } from "./hooks-path.js";
import { gateBlock, launcher, relay, STANDBY } from "./scripts.js";

interface HookPlan {
  launcher: Piece;
  /** The launcher, the hooks that run it on a push, and any relays. */
  scripts: Piece[];
  config: Piece[];
  /** The user's folder of hooks, if git is pointed at one of xp-gate's that passes each hook on to it. */
  relayedTo?: string;
}

/** Relayed even while the user has none, so that one added later runs. For these, an idle hook is the same as none. */
const USUAL_HOOKS = [
  ...["applypatch-msg", "pre-applypatch", "post-applypatch", "pre-commit", "pre-merge-commit", "prepare-commit-msg"],
  ...["commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "post-rewrite", "pre-auto-gc"],
  ...["pre-push", "sendemail-validate"],
];

/** Relayed only where the user has one: git runs them very often, acts otherwise if they exist, or seldom needs them. */
const RARE_HOOKS = [
  ...["reference-transaction", "post-index-change", "push-to-checkout", "proc-receive"],
  ...["pre-receive", "update", "post-receive", "post-update"],
  ...["p4-changelist", "p4-prepare-changelist", "p4-post-changelist", "p4-pre-submit"],
];

/** A link may serve many hooks, and a hook that is not executable was switched off on purpose. */
function takesBlock(hook: string): boolean {
  if (isLink(hook)) return false;
  if (!existsSync(hook)) return true;
  if (!statSync(hook).isFile() || !isExecutable(hook)) return false;
  const bytes = readFileSync(hook);
  return isUtf8(bytes) && !bytes.includes(0) && /^(?!#!)|^#!.*\b(ba|da|a|k|z)?sh\b/.test(bytes.toString());
}

/** Whether the project has hooks that its setup is going to point `core.hooksPath` at, away from the gate. */
function awaitsHooksPath({ root }: Repository): boolean {
  const folders = [".husky", ".githooks"];
  if (folders.some((name) => existsSync(join(root, name)))) return true;
  return Boolean(tryGit(root, ["ls-files", "--", ...folders.map((name) => `:(glob)**/${name}/*`)]));
}

/** Whether Git LFS would have had this file's place, but for `init`. */
function displacesLfs(manifest: Manifest, hook: string): boolean {
  const text = readText(hook);
  if (text === null) return true;
  const wasMadeByInit = manifest.blanks.some(({ path }) => path === hook);
  return wasMadeByInit && !/git[ -]lfs/.test(scriptBlock.remove(text, [], 0));
}

/**
 * The gate stands in the git folder alone. A hook in a work tree comes and goes with the branch, with `git clean` and
 * from one work tree to the next, and one outside the repository serves other repositories too.
 */
export function planHook({ site, manifest }: Scope, repository: Repository): HookPlan {
  const { gitFolder } = repository;
  const script = (path: string, content: string): Piece => ({ kind: "file", path, content, executable: true });
  const start = script(join(gitFolder, "xp-gate", "pre-push"), launcher(site.command));
  const standby = script(join(gitFolder, "xp-gate", "standby"), STANDBY);
  const setting = usersHooksPath(repository);
  const theirs = setting ?? join(gitFolder, "hooks");
  const path = join(theirs, "pre-push");

  const staysPut = setting ? isAbsolute(setting) : !awaitsHooksPath(repository);
  if (staysPut && isInside(gitFolder, realPath(path)) && takesBlock(path)) {
    const value = gateBlock({ forLfs: displacesLfs(manifest, path) });
    const block: Piece = { kind: "block", path, value, executable: true };
    return { launcher: start, scripts: [start, standby, block], config: configFiles(repository, false) };
  }

  const folders = workTrees(repository).map((tree) => resolve(tree, theirs));
  const rare = RARE_HOOKS.filter((name) => folders.some((folder) => existsSync(join(folder, name))));
  const relays = [...USUAL_HOOKS, ...rare].map((name) => script(join(relayFolder(repository), name), relay(name)));
  return {
    launcher: start,
    scripts: [start, standby, ...relays],
    config: configFiles(repository, true),
    relayedTo: theirs,
  };
}
