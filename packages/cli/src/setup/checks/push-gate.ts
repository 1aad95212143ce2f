import { existsSync } from "node:fs";
import { messageOf } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";
import { evidenceRules } from "../evidence-rules.js";
import { shown } from "../print.js";
import { usesRelays } from "../push-hook/hooks-path.js";
import { planHook } from "../push-hook/plan.js";
import type { Repository } from "../repository.js";
import type { Scope } from "../scope.js";
import { startPushGate } from "./launch.js";
import { checkPieces } from "./pieces.js";

const fix = "xp-gate init";

/** Whether git would run the gate on a push today: a hook manager may have replaced the hook, or moved the folder. */
export async function checkPushGate(scope: Scope, repository: Repository): Promise<Check[]> {
  const { launcher, hook, relays } = planHook(scope, repository);
  if (!existsSync(launcher.path) && !scope.manifest.entries.some(({ path }) => path === launcher.path)) {
    return [{ status: "warn", text: "It is not set up in this repository.", fix }];
  }
  if (relays && !usesRelays(repository)) {
    return [
      {
        status: "fail",
        text: "Git does not run xp-gate's hook: it is switched off, or core.hooksPath leads elsewhere.",
        fix,
      },
    ];
  }
  const checks = await checkPieces(scope, [launcher, hook, ...(relays ?? []), ...evidenceRules(scope, repository)]);
  if (checks.some(({ status }) => status === "fail")) return checks;
  try {
    startPushGate(launcher.path, repository.root);
    return [...checks, { status: "ok", text: `${shown(hook.path)} starts the gate.` }];
  } catch (error) {
    return [...checks, { status: "fail", text: `The gate does not start: ${messageOf(error)}`, fix }];
  }
}
