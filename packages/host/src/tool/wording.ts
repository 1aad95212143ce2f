import { type Mode, type ReviewResult, renderText } from "@xp-gate/core";

const PARAMETERS: Record<string, string> = {
  addressed: "addressed",
  base: "base",
  "max-rounds": "maxRounds",
  mode: "mode",
};

/** A flag, with its value if it has one. After `xp-gate` it is part of a command, and stays. */
const FLAG =
  /(?<!xp-gate [^.`]*)`?--(addressed|base|max-rounds|mode)(?![\w-])(?: REF| "what changed"| (design|code-walkthrough|requirements))?`?/g;

/** An agent that is told of a flag goes to its shell, where a panel that lives in the host cannot be seated. */
function withParameters(text: string): string {
  return text.replace(FLAG, (_flag, name, value) => `\`${PARAMETERS[name]}\`${value ? ` set to ${value}` : ""}`);
}

/** An agent does what it read last, so a next step meant for a person must not undo the skill's rules. */
const AFTER_APPROVAL: Partial<Record<Mode, string>> = {
  design: "Show the user the report, and wait for their word before you build. A changed design needs a new review.",
  "code-walkthrough": "Tell the user that this commit can be pushed for one hour. Another needs a new walkthrough.",
};

function nextStepOf({ verdict, mode, next_step }: ReviewResult): string {
  const step = withParameters(next_step);
  if (verdict === "APPROVED") return AFTER_APPROVAL[mode] ?? step;
  if (verdict !== "REQUEST_CHANGES") return step;
  const freely = mode === "design" ? " but to wording, format or missing acceptance criteria" : "";
  return `${step} Ask the user before any change${freely}.`;
}

/** The text output, for a reader that calls the tool and not the command. */
export function textForAgent(result: ReviewResult): string {
  const { error, warnings } = result;
  const reworded = {
    ...result,
    next_step: nextStepOf(result),
    warnings: warnings.map(withParameters),
    error: error && { ...error, message: withParameters(error.message) },
  };
  return renderText(reworded, { brief: true });
}
