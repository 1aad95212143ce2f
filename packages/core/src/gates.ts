/** The light entry point: it runs on every push and every edit, so it loads no review code. */

export { errnoOf } from "./errors.js";
export { verifyConsensus } from "./evidence/consensus.js";
export { verifyBuild } from "./evidence/design.js";
export { guardEdit, guardUnknownEdit } from "./evidence/edit-guard.js";
export type { GateResult } from "./evidence/gate.js";
export { guardPush } from "./evidence/push.js";
export { verifyRequirements } from "./evidence/requirements.js";
export { PHASES } from "./evidence/sprint.js";
export { PHASE_STATUSES, recordTransition } from "./evidence/transition.js";
export { verifyPush } from "./evidence/walkthrough.js";
export { oldGitFault } from "./system/git.js";
export { projectRoot } from "./system/project.js";
