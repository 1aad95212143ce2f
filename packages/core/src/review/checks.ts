import { requireConsentToChecks } from "../config/seating/trust.js";
import { cancelled } from "../models/faults.js";
import type { FrontEnd } from "../request.js";
import { listenerOf } from "../seat/progress.js";
import { keysInConfig, runChecks } from "../subject/checks.js";
import { git } from "../system/git.js";
import type { Run } from "./run.js";

const OTHER_EDITS = "\nThey ran with uncommitted edits in place, which the subject may lack.";

/** Runs the config's `checks` where they apply, and throws if one fails. The run that it gives tells the seats of the pass. */
export async function afterChecks(run: Run, frontEnd: FrontEnd): Promise<Run> {
  const { config, request, background } = run;
  // A trial opens no gate, and a panel that is handed in reviews calibration cases, which the commands are not for.
  if (!run.runsChecks || config.checks.length === 0 || request.trial || frontEnd.panel) return run;
  const { env = process.env, confirm, signal } = frontEnd;
  const warnings = await requireConsentToChecks(config, { env, confirm });
  const { root } = config;
  const hasOtherEdits = !request.uncommitted && git(root, ["status", "--porcelain", "--untracked-files=no"]) !== "";
  const keys = [...(run.panel.keys?.() ?? []), ...keysInConfig(config, env)];
  const onStart = (command: string) => listenerOf(frontEnd)({ type: "notice", text: `Running the check: ${command}` });
  const { label, text } = await runChecks(config.checks, { root, env, keys, signal, onStart }).catch((error) => {
    throw signal?.aborted ? cancelled() : error;
  });
  const passed = { label, text: hasOtherEdits ? text + OTHER_EDITS : text };
  return {
    ...run,
    warnings: [...run.warnings, ...warnings],
    background: { ...background, notes: (sections, room) => [passed, ...background.notes(sections, room)] },
  };
}
