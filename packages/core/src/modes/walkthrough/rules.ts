import type { ModeRules } from "../../protocol/types.js";

export const WALKTHROUGH_RULES: ModeRules = {
  subjectName: "a change that is about to be pushed, as a diff",
  worthLookingUp:
    "the callers and consumers of what changed, the definitions and schemas that it relies on, second implementations that should have changed with it, and the tests that it breaks",
  refusal: "REQUEST_CHANGES",
  isOneRoundPerRun: false,
  isDiff: true,
  writesSpecification: false,
};
