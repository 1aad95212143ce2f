import { DelphiInputError, messageOf } from "../errors.js";
import { SPRINT_FILE, tryReadJson } from "../evidence/files.js";
import { type GateResult, howToReview } from "../evidence/gate.js";
import { keepOutOfGit, writeUnpublished } from "../evidence/unpublished.js";
import { verifyAcceptanceOfSprint } from "../modes/acceptance/gate.js";
import { DESIGN_FILE } from "../modes/design/files.js";
import { verifyBuild } from "../modes/design/gate.js";
import { type Feature, featureOf } from "../modes/documents/feature.js";
import { REQUIREMENTS_FILE, verifyRequirements } from "../modes/requirements/gate.js";
import { openStore } from "../store/folder.js";
import { utcOf } from "../system/time.js";
import type { Mode } from "../terms.js";
import { approvalDigests, archiveSprint, inheritedApprovals, PREVIOUS_FOLDER } from "./previous-sprint.js";
import { closedPhase, isFinished, PHASES, readSprint, type Sprint } from "./sprint.js";

export const PHASE_STATUSES = ["in_progress", "completed", "skipped"] as const;

interface Transition {
  /** 1 to 6. */
  phase: number;
  status: (typeof PHASE_STATUSES)[number];
  outputs?: object;
}

const DESIGN = 2;
const BUILD = 3;
const VERIFY = 4;
const SHIP = 5;

const closesSprint = ({ phase, status }: Transition) => phase === PHASES.length && status !== "in_progress";

/** Any step after CLOSE starts a new sprint, and so does a return to PREP, except to mark PREP done during DESIGN. */
function startsNewSprint(last: Sprint, step: Transition): boolean {
  if (isFinished(last)) return !closesSprint(step);
  const hasLeftPrep = (last.phase ?? 1) > 1;
  const isLate = step.status !== "in_progress" && last.phase === DESIGN && !closedPhase(last, 1);
  return step.phase === 1 && hasLeftPrep && !isLate;
}

/** The feature of the design that this work tree last had approved, though its branch may since have been merged. */
function shippedFeature(root: string): Feature {
  const id = tryReadJson(root, DESIGN_FILE)?.review_id;
  const feature = featureOf(root);
  return {
    ...feature,
    reviewInForce: (entries) => feature.reviewInForce(entries) ?? entries.findLast((entry) => entry.id === id),
  };
}

/** The gate that a step must pass, where evidence files `inherited` from the last sprint do not count. */
function gateOf(root: string, step: Transition, from: number | undefined, inherited: string[]): GateResult {
  const refusal = (mode: Mode): GateResult => ({
    ok: false,
    reason: `The ${mode} approval belongs to the last sprint. ${howToReview(mode, "FILE")}`,
  });
  if (step.phase === DESIGN && step.status === "completed") {
    return inherited.includes(REQUIREMENTS_FILE) ? refusal("requirements") : verifyRequirements(root);
  }
  if (step.phase === VERIFY && step.status === "completed") {
    if (inherited.includes(DESIGN_FILE)) return refusal("design");
    const entered = step.phase === from ? undefined : verifyBuild(root);
    return entered?.ok === false ? entered : verifyAcceptanceOfSprint(root);
  }
  if (step.phase >= BUILD && (step.status === "in_progress" || step.phase !== from)) {
    if (inherited.includes(DESIGN_FILE)) return refusal("design");
    return verifyBuild(root, step.phase >= SHIP ? shippedFeature(root) : undefined);
  }
  return { ok: true, warnings: [] };
}

/** A sprint with no phase yet. Keys that other tools added to the last one are carried over. */
function newSprint(last: Sprint | undefined, now: string): Sprint {
  const { approvals_at_close, ...kept } = last ?? {};
  return { ...kept, id: `sprint-${Date.now()}`, started_at: now, phase: undefined, phase_history: [], outputs: {} };
}

/** The history has one entry for each phase. */
function withStep(sprint: Sprint, step: Transition, now: string): Sprint {
  const { phase, status } = step;
  const history = sprint.phase_history ?? [];
  const earlier = history.findLast((entry) => entry.phase === phase);
  const started_at = earlier?.started_at ?? now;
  const isOpen = status === "in_progress";
  const seconds = Math.max(0, Math.round((Date.parse(now) - Date.parse(started_at)) / 1000) || 0);
  const end = { completed_at: isOpen ? undefined : now, duration_seconds: isOpen ? undefined : seconds };
  const entry = { ...earlier, phase, phase_name: PHASES[phase - 1], status, started_at, ...end };
  return {
    ...sprint,
    _schema_version: 1,
    evidence_schema_version: 2,
    phase,
    status: closesSprint(step) ? "completed" : "in_progress",
    phase_history: earlier ? history.map((other) => (other === earlier ? entry : other)) : [...history, entry],
    outputs: { ...sprint.outputs, ...step.outputs },
  };
}

function lastSprint(root: string): Sprint | undefined {
  try {
    return readSprint(root);
  } catch (error) {
    throw new DelphiInputError(`${messageOf(error)}. Mend it, or move it aside to start a new sprint.`);
  }
}

function record(root: string, step: Transition): GateResult {
  const now = utcOf(Date.now());
  const last = lastSprint(root);
  const ended = last && startsNewSprint(last, step) ? last : undefined;
  const sprint = last && !ended ? last : newSprint(last, now);
  const inherited = ended ? inheritedApprovals(root, ended) : [];
  const gate = gateOf(root, step, sprint.phase, inherited);
  if (!gate.ok) return gate;

  const next = withStep(sprint, step, now);
  if (closesSprint(step) && !isFinished(sprint)) next.approvals_at_close = approvalDigests(root);
  if (ended) archiveSprint(root, ended, inherited);
  writeUnpublished(root, SPRINT_FILE, `${JSON.stringify(next, null, 2)}\n`);
  const notice = ended ? [`A new sprint has begun. The last one's state and approvals are in ${PREVIOUS_FOLDER}.`] : [];
  return { ok: true, warnings: [...gate.warnings, ...notice, ...keepOutOfGit(root, [SPRINT_FILE])] };
}

/** Records a step of the sprint, if its gate holds. A refusal changes nothing. */
export function recordTransition(root: string, step: Transition): Promise<GateResult> {
  return openStore(root).lock("sprint", () => record(root, step));
}
