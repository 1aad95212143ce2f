import type { ModeRules } from "../../protocol/types.js";

export const REQUIREMENTS_RULES: ModeRules = {
  subjectName: "a statement of requirements",
  worthLookingUp: "the terms and the present behaviour that the statement takes for granted",
  refusal: "GAPS_FOUND",
  isOneRoundPerRun: true,
  isDiff: false,
  writesSpecification: false,
};
