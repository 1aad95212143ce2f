import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "@xp-gate/host";
import { deploy, type Outcome } from "../deploy.js";
import { examine, type Piece } from "../piece.js";
import { shown } from "../print.js";
import { isTracked, type Repository } from "../repository.js";
import { ownerIn, type Scope } from "../scope.js";
import { switchRelays, usersHooks, usesRelays } from "./hooks-path.js";
import { PUSH_HOOK, planHook } from "./plan.js";

function wouldEdit({ manifest }: Scope, hook: Piece): boolean {
  try {
    return ["missing", "outdated"].includes(examine(manifest, hook).state);
  } catch {
    // `deploy` names the fault.
    return false;
  }
}

/** Puts the push gate beside the repository's own hooks. `allows` is asked before a tracked hook is edited. */
export async function installHook(
  scope: Scope,
  repository: Repository,
  allows: (question: string) => Promise<boolean>,
): Promise<Outcome[]> {
  const { launcher, hook, relays } = planHook(scope, repository);
  const question = `Git tracks ${shown(hook.path)}. Add the push gate to it, for everyone who has xp-gate?`;
  if (isTracked(repository, hook.path) && wouldEdit(scope, hook) && !(await allows(question))) {
    const why = "git tracks it, so the push gate was not put in. To allow that, run `xp-gate init --yes`";
    return [{ action: "kept", path: hook.path, why }];
  }
  const outcomes = deploy(scope.manifest, ownerIn(scope, PUSH_HOOK), [launcher, hook, ...(relays ?? [])]);
  // With a relay missing, the switch would turn one of the user's hooks off.
  if (outcomes.some(({ action }) => action === "failed")) return outcomes;
  outcomes.push(...switchRelays(repository, scope.manifest, relays !== undefined));
  if (relays && scope.manifest.hooksPath && !usesRelays(repository)) {
    const why = "core.hooksPath is set above this repository's config, so git does not run it. Unset it there";
    outcomes.push({ action: "failed", path: hook.path, why });
  }
  return outcomes;
}

/** What the user should know of how the gate is wired, and of what may unwire it. */
export function hookNotes({ manifest }: Scope, repository: Repository): Check[] {
  const theirs = usersHooks(repository, manifest);
  const notes: Check[] = [];
  if (manifest.hooksPath) {
    const text = `This repository's core.hooksPath leads to xp-gate, which passes each hook on to ${theirs}.`;
    notes.push({ status: "ok", text });
  }
  if (existsSync(join(repository.root, ".husky")) && !theirs.includes(".husky")) {
    const text = "Husky is not active in this clone yet. Installing it will switch the push gate off.";
    notes.push({ status: "warn", text, fix: "Run xp-gate init again after that." });
  }
  return notes;
}
