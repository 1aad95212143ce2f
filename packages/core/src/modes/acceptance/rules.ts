import type { ModeRules } from "../../protocol/types.js";

export const ACCEPTANCE_RULES: ModeRules = {
  subjectName: "whether a specification has been built and tested. The subject is the specification",
  worthLookingUp: "the code and the test for each criterion",
  refusal: "REQUEST_CHANGES",
  isOneRoundPerRun: false,
  isDiff: false,
  writesSpecification: false,
  hasCriteria: true,
};
