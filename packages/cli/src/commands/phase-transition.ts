import { statSync } from "node:fs";
import { DelphiInputError, isObject, messageOf, plainLine } from "@xp-gate/core";
import { PHASE_STATUSES, PHASES, projectRoot, recordTransition } from "@xp-gate/core/gates";

function phaseOf(word: string): number {
  const at = PHASES.findIndex((name, index) => word === String(index + 1) || word.toUpperCase() === name);
  if (at >= 0) return at + 1;
  throw new DelphiInputError(`There is no phase "${plainLine(word)}". Give 1 to 6, or its name: ${PHASES.join(", ")}.`);
}

function statusOf(word: string) {
  const status = PHASE_STATUSES.find((known) => known === word);
  if (status) return status;
  throw new DelphiInputError(`There is no status "${plainLine(word)}". Give one of ${PHASE_STATUSES.join(", ")}.`);
}

function outputsOf(json = "{}"): object {
  const refusal = (fault: string) =>
    new DelphiInputError(`--outputs takes a JSON object such as '{"design":"design.md"}': ${plainLine(fault)}.`);
  let outputs: unknown;
  try {
    outputs = JSON.parse(json);
  } catch (error) {
    throw refusal(messageOf(error));
  }
  if (isObject(outputs)) return outputs;
  throw refusal(`${json} is not an object`);
}

export async function phaseTransitionCommand(
  phase: string,
  status: string,
  { dir = process.cwd(), outputs }: { dir?: string; outputs?: string },
): Promise<number> {
  const step = { phase: phaseOf(phase), status: statusOf(status), outputs: outputsOf(outputs) };
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new DelphiInputError(`--dir ${plainLine(dir)} is not a folder. Give the project's folder.`);
  }
  const result = await recordTransition(projectRoot(dir), step);
  const name = `Phase ${step.phase} (${PHASES[step.phase - 1]})`;
  if (!result.ok) {
    console.log(`${name} cannot be marked ${step.status}. ${result.reason}`);
    return 1;
  }
  console.log([`${name} is ${step.status}.`, ...result.warnings].join("\n"));
  return 0;
}
