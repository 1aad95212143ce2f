/** The light entry point: it runs on every push and every edit, so it loads no review code. */

export { errnoOf } from "./errors.js";
export type { GateResult } from "./evidence/gate.js";
export { verifyConsensus } from "./gates/consensus.js";
export { guardEdit, guardUnknownEdit } from "./gates/edit-guard.js";
export { guardPush, verifyPush } from "./gates/push.js";
export { PHASES } from "./gates/sprint.js";
export { PHASE_STATUSES, recordTransition } from "./gates/transition.js";
export { verifyAcceptance } from "./modes/acceptance/gate.js";
export { verifyBuild } from "./modes/design/gate.js";
export { verifyRequirements } from "./modes/requirements/gate.js";
export { awaitsMigration } from "./store/migrations/pending.js";
export { oldGitFault } from "./system/git.js";
export { projectRoot } from "./system/project.js";
