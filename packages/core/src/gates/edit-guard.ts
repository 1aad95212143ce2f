import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../errors.js";
import { SPRINT_FILE } from "../evidence/files.js";
import { type GateResult, howToReview, Refusal, runCheck } from "../evidence/gate.js";
import { readGateSettings } from "../evidence/gate-settings.js";
import { verifyBuild } from "../modes/design/gate.js";
import { storePath } from "../store/paths.js";
import { CONFIG_FILE, DECISIONS_FILE, isInside, projectPath, projectRoot, userFolder } from "../system/project.js";
import { fileKindOf, targetsOf } from "./edit-target.js";
import { isFinished, readSprint } from "./sprint.js";

const REMEDY = "Run `xp-gate verify build` to see the state of the gate.";

/** Why the edit guard is on in this project, or undefined when it is off. An unreadable sprint or config turns it on. */
export function whyGuarded(root: string): string | undefined {
  try {
    const sprint = readSprint(root);
    if (sprint && !isFinished(sprint)) return "a sprint is under way";
  } catch (error) {
    return messageOf(error);
  }
  const { edit, fault } = readGateSettings(root);
  return fault ?? (edit ? "the config sets gates.edit" : undefined);
}

/** The project whose guard decides on a file: the one that holds it if that is guarded, else the agent's (`home`) if it is inside. */
function projectOf(home: string, file: string): string | undefined {
  const own = projectRoot(dirname(file));
  const has = (name: string) => existsSync(join(own, name));
  if (has(SPRINT_FILE)) return own;
  const isProject = has(".git") || has(CONFIG_FILE);
  if (isProject && own !== home && whyGuarded(own)) return own;
  return isInside(home, file) ? home : undefined;
}

/** What could weaken a review or a gate is a person's to change, in a sprint or outside one. */
function checkNotForAPerson(home: string, file: string): void {
  const name = basename(file).toLowerCase();
  const refusal = (what: string, remedy: string) => new Refusal(`xp-gate refused the edit: ${what}`, remedy);
  if (name === DECISIONS_FILE) {
    const remedy = "A person adds to it with `xp-gate waive ID --reason TEXT --remember`, or edits it by hand.";
    throw refusal(`${DECISIONS_FILE} holds the team's decisions`, remedy);
  }
  const isIn = (folder: string) => targetsOf(home, folder).some((real) => isInside(real, file));
  if (name === CONFIG_FILE || isIn(join(home, CONFIG_FILE)) || isIn(userFolder(process.env))) {
    throw refusal(`${basename(file)} says what is reviewed and gated`, "Tell the user what to change in it.");
  }
  if (isIn(storePath(home))) throw refusal(`${projectPath(home, file)} is written by xp-gate alone`, REMEDY);
}

function checkTarget(home: string, file: string): string[] {
  checkNotForAPerson(home, file);
  const root = projectOf(home, file);
  const cause = root && whyGuarded(root);
  if (!root || !cause) return [];
  const path = projectPath(root, file);
  const kind = fileKindOf(root, path);
  if (kind === "evidence") {
    const remedy = `${howToReview("design", "FILE")} A sprint moves with \`xp-gate phase-transition PHASE STATUS\`.`;
    throw new Refusal(`xp-gate refused the edit: ${path} is written by xp-gate alone`, remedy);
  }
  if (kind === "document") return [];
  const gate = verifyBuild(root);
  if (gate.ok) return gate.warnings;
  throw new Refusal(
    `xp-gate refused the edit: ${path} is source, which needs an approved design (${cause})`,
    gate.reason,
  );
}

/** Whether an agent may write these files. Relative paths start at `cwd`. */
export function guardEdit({ cwd, paths }: { cwd: string; paths: string[] }): GateResult {
  return runCheck(REMEDY, () => {
    const home = projectRoot(cwd);
    const targets = paths.flatMap((path) => targetsOf(cwd, path));
    return [...new Set(targets.flatMap((file) => checkTarget(home, file)))];
  });
}

/** An edit whose files are unknown might change evidence, so it is allowed only while the guard is off. */
export function guardUnknownEdit(cwd: string, fault: string): GateResult {
  return runCheck("Check the hook with `xp-gate doctor`.", () => {
    const cause = whyGuarded(projectRoot(cwd));
    if (cause) throw new Refusal(`xp-gate refused the edit: ${fault}, and the edit guard is on (${cause})`);
    return [];
  });
}
