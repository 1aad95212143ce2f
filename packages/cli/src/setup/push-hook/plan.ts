import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "@xp-gate/core";
import { isExecutable, isLink, realPath } from "../disk.js";
import type { Piece } from "../piece.js";
import type { Repository } from "../repository.js";
import type { Scope } from "../scope.js";
import { relayFolder, usersHooks } from "./hooks-path.js";
import { GATE_BLOCK, launcher, relay } from "./scripts.js";

/** The push gate's name in the manifest. */
export const PUSH_HOOK = "push-hook";

interface HookPlan {
  launcher: Piece;
  /** The piece that runs the gate on a push. */
  hook: Piece;
  /** Absent unless git has to be pointed at a folder of xp-gate's, which passes every hook on to the user's. */
  relays?: Piece[];
}

/** Relayed even while the user has none, so that one added later runs. For these, an idle hook is the same as none. */
const USUAL_HOOKS = [
  ...["applypatch-msg", "pre-applypatch", "post-applypatch", "pre-commit", "pre-merge-commit", "prepare-commit-msg"],
  ...["commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "post-rewrite", "pre-auto-gc"],
];

/** A link may serve many hooks, and a hook that is not executable was switched off on purpose. */
function takesBlock(hook: string): boolean {
  if (isLink(hook)) return false;
  if (!existsSync(hook)) return true;
  if (!statSync(hook).isFile() || !isExecutable(hook)) return false;
  const bytes = readFileSync(hook);
  return isUtf8(bytes) && !bytes.includes(0) && /^(?!#!)|^#!.*\b(ba|da|a|k|z)?sh\b/.test(bytes.toString());
}

/** The script that the gate can go into. There is none among hooks that other repositories may share. */
function scriptFor({ root, gitFolder }: Repository, folder: string): string | undefined {
  // Husky 9 writes this folder anew at each install, and has `sh` run the scripts in the one above.
  const isHusky = basename(folder) === "_" && existsSync(join(folder, "h"));
  const script = join(isHusky ? dirname(folder) : folder, "pre-push");
  const isOwn = [root, gitFolder].some((own) => isInside(own, realPath(script)));
  return isOwn && (isHusky || takesBlock(script)) ? script : undefined;
}

export function planHook({ site, manifest }: Scope, repository: Repository): HookPlan {
  const script = (path: string, content: string): Piece => ({ kind: "file", path, content, executable: true });
  const start = script(join(repository.gitFolder, "xp-gate", "pre-push"), launcher(site.command));
  const theirs = usersHooks(repository, manifest);
  const folder = resolve(repository.root, theirs);
  const path = scriptFor(repository, folder);
  if (path) return { launcher: start, hook: { kind: "block", path, value: GATE_BLOCK, executable: true } };

  const present = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const names = new Set([...USUAL_HOOKS, ...present.filter((name) => /^[a-z\d]+(-[a-z]+)+$|^update$/.test(name))]);
  names.delete("pre-push");
  const relayOf = (name: string, first?: string) =>
    script(join(relayFolder(repository), name), relay(`${theirs}/${name}`, first));
  return { launcher: start, hook: relayOf("pre-push", GATE_BLOCK), relays: [...names].map((name) => relayOf(name)) };
}
