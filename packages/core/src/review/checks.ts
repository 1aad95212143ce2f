import type { Config } from "../config/config.js";
import { requireConsentToChecks } from "../config/seating/trust.js";
import { committedChecks } from "../config/terms.js";
import { DelphiConfigError, DelphiInputError } from "../errors.js";
import { cancelled } from "../models/faults.js";
import type { FrontEnd } from "../request.js";
import { listenerOf } from "../seat/progress.js";
import { keysInConfig, runChecks } from "../subject/checks.js";
import { git } from "../system/git.js";
import { plainLine } from "../system/plain.js";
import { CONFIG_FILE, DECISIONS_FILE } from "../system/project.js";
import type { Run } from "./run.js";

const UNSTAGED_EDITS = "\nThey ran with edits in place that are not staged, which the subject lacks.";

/** Whether a tracked file, other than those that xp-gate reads for itself, differs from the commit or else the index. */
function hasEdits(root: string, ...commit: string[]): boolean {
  const others = [CONFIG_FILE, DECISIONS_FILE].map((file) => `:(exclude)${file}`);
  return git(root, ["diff", "--name-only", ...commit, "--", ...others]) !== "";
}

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
  const { root } = config;
  // Only a review of commits opens a gate, so only there must the checks run on the very subject.
  if (!request.uncommitted && !request.staged && hasEdits(root, "HEAD")) {
    throw new DelphiInputError(
      "The checks would run on uncommitted edits, and so say nothing of the commit. Commit or stash the edits, or review with --uncommitted.",
    );
  }
  const warnings = await requireConsentToChecks(config, { env, confirm });
  const keys = [...(run.panel.keys?.() ?? []), ...keysInConfig(config, env)];
  const onStart = (command: string) => listenerOf(frontEnd)({ type: "notice", text: `Running the check: ${command}` });
  const { label, text } = await runChecks(config.checks, { root, env, keys, signal, onStart }).catch((error) => {
    throw signal?.aborted ? cancelled() : error;
  });
  const passed = { label, text: request.staged && hasEdits(root) ? text + UNSTAGED_EDITS : text };
  return {
    ...run,
    warnings: [...run.warnings, ...warnings],
    background: { ...background, notes: (sections, room) => [passed, ...background.notes(sections, room)] },
  };
}
