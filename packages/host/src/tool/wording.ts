import { type Mode, type ReviewResult, RULES, renderText, WORDS } from "@xp-gate/core";

const parameterOf = (flag: string) => (flag === "max-rounds" ? "maxRounds" : flag);

/** A flag, with its value if it has one. After `xp-gate` it is part of a command, and stays. */
const FLAG =
  /(?<!xp-gate [^.`]*)`?--(addressed|base|max-rounds|mode|staged|uncommitted|head|pr|fix)(?![\w-])(?: REF|(?<=addressed) "[^"]*"| (design|code-walkthrough|requirements|acceptance|(?<=(?:head|pr) )[^\s`]+(?=`)))?`?/g;

/** An agent that is told of a flag runs the command in its shell, which cannot reach the host's own models. */
function withParameters(text: string, { agentStep } = WORDS.en): string {
  return text.replace(FLAG, (_flag, name, value) => `\`${parameterOf(name)}\`${value ? agentStep.setTo(value) : ""}`);
}

function nextStepOf({ verdict, mode, language, head_ref, fix, next_step }: ReviewResult): string {
  const { step, agentStep } = WORDS[language];
  const forAgent: Partial<Record<Mode, string>> = agentStep.approved;
  const reworded = withParameters(
    next_step.replace(step.approved[mode], (usual) => forAgent[mode] ?? usual),
    WORDS[language],
  );
  if (head_ref && next_step.includes("xp-gate publish")) return agentStep.askToPost(reworded);
  return verdict === "REQUEST_CHANGES" && !fix
    ? agentStep.askFirst(reworded, RULES[mode].writesSpecification)
    : reworded;
}

/** The text output, for a reader that calls the tool and not the command. */
export function textForAgent(result: ReviewResult): string {
  const { error, warnings } = result;
  const reworded = {
    ...result,
    next_step: nextStepOf(result),
    warnings: warnings.map((warning) => withParameters(warning)),
    error: error && { ...error, message: withParameters(error.message) },
  };
  return renderText(reworded, { brief: true });
}
