import type { ModeRules } from "../../protocol/types.js";

export const DESIGN_RULES: ModeRules = {
  subjectName: "a design",
  worthLookingUp: "whether the code is as the design says, and what in it the design would break",
  refusal: "REQUEST_CHANGES",
  isOneRoundPerRun: false,
  isDiff: false,
  writesSpecification: true,
};
