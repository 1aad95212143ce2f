import type { Config } from "../config/config.js";
import { requireConsentToChecks } from "../config/seating/trust.js";
import { committedChecks } from "../config/terms.js";
import { DelphiConfigError } from "../errors.js";
import { cancelled } from "../models/faults.js";
import type { FrontEnd } from "../request.js";
import { listenerOf } from "../seat/progress.js";
import { keysInConfig, runChecks } from "../subject/checks.js";
import { git } from "../system/git.js";
import { plainLine } from "../system/plain.js";
import { CONFIG_FILE } from "../system/project.js";
import type { Run } from "./run.js";

const OTHER_EDITS = "\nThey ran with uncommitted edits in place, which the subject may lack.";

/** An uncommitted edit of a tracked config takes no check away. A config that the user names is their own choice. */
function checkNoneDropped({ root, checks, named }: Config): void {
  const dropped = named ? undefined : committedChecks(root).find((command) => !checks.includes(command));
  if (dropped === undefined) return;
  throw new DelphiConfigError(
    `An uncommitted edit of ${CONFIG_FILE} takes out the check ${JSON.stringify(plainLine(dropped, 200))}. Commit that edit, or undo it.`,
  );
}

/** Runs the config's `checks` where they apply, and throws if one fails. The run that it gives tells the seats of the pass. */
export async function afterChecks(run: Run, frontEnd: FrontEnd): Promise<Run> {
  const { config, request, background } = run;
  // A trial opens no gate, and a panel that is handed in reviews calibration cases, which the commands are not for.
  if (!run.runsChecks || request.trial || frontEnd.panel) return run;
  checkNoneDropped(config);
  if (config.checks.length === 0) return run;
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
