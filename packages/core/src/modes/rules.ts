import type { ModeRules } from "../protocol/types.js";
import type { Mode } from "../terms.js";
import { ACCEPTANCE_RULES } from "./acceptance/rules.js";
import { DESIGN_RULES } from "./design/rules.js";
import { REQUIREMENTS_RULES } from "./requirements/rules.js";
import { WALKTHROUGH_RULES } from "./walkthrough/rules.js";

/** How the modes differ once their subject has been read. */
export const RULES: Record<Mode, ModeRules> = {
  design: DESIGN_RULES,
  "code-walkthrough": WALKTHROUGH_RULES,
  requirements: REQUIREMENTS_RULES,
  acceptance: ACCEPTANCE_RULES,
};

/** Whether a verdict in this mode is of a commit, so that --uncommitted, --head and the like can choose that. */
export const readsCommits = ({ isDiff, hasCriteria = false }: ModeRules): boolean => isDiff || hasCriteria;
