import { existsSync } from "node:fs";
import { messageOf } from "@xp-gate/core";
import type { Check } from "@xp-gate/host";
import { evidenceRules } from "../evidence-rules.js";
import { shown } from "../print.js";
import { isIncluded } from "../push-hook/git-config.js";
import { planHook } from "../push-hook/plan.js";
import { checkWorkTrees, prePushOf } from "../push-hook/reach.js";
import type { Repository } from "../repository.js";
import type { Scope } from "../scope.js";
import { startPushGate } from "./launch.js";
import { checkPieces } from "./pieces.js";

const fix = "xp-gate init";

/** Whether git would run the gate on a push today: a hook manager may have replaced the hook, or moved the folder. */
export async function checkPushGate(scope: Scope, repository: Repository): Promise<Check[]> {
  const { launcher, scripts, config } = planHook(scope, repository);
  if (!existsSync(launcher.path) && !scope.manifest.entries.some(({ path }) => path === launcher.path)) {
    return [{ status: "warn", text: "It is not set up in this repository.", fix }];
  }
  const skipped = checkWorkTrees(repository);
  if (skipped.length > 0) return skipped;
  const checks: Check[] = isIncluded(repository)
    ? await checkPieces(scope, [...scripts, ...config, ...evidenceRules(scope, repository)])
    : [
        {
          status: "warn",
          text: "Git's config does not include xp-gate's, so a work tree or a tool can skip the gate.",
          fix,
        },
      ];
  if (checks.some(({ status }) => status === "fail")) return checks;
  try {
    startPushGate(launcher.path, repository.root);
    return [...checks, { status: "ok", text: `${shown(prePushOf(repository.root))} starts the gate.` }];
  } catch (error) {
    return [...checks, { status: "fail", text: `The gate does not start: ${messageOf(error)}`, fix }];
  }
}
