import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { loadConfig, readUserConfig } from "../config/config.js";
import { hasSeats } from "../config/seating/lineup.js";
import { DelphiError } from "../errors.js";
import { fileArgument, reviewArguments, runCheck } from "../evidence/gate.js";
import { readGateSettings } from "../evidence/gate-settings.js";
import { verifyConsensus } from "../gates/consensus.js";
import { verifyPush } from "../gates/push.js";
import { isLasting } from "../models/faults.js";
import { verifyAcceptance } from "../modes/acceptance/gate.js";
import { verifyBuild } from "../modes/design/gate.js";
import { GATE_OF } from "../modes/gates.js";
import { verifyRequirements } from "../modes/requirements/gate.js";
import { RULES, readsCommits } from "../modes/rules.js";
import { checkHead } from "../modes/walkthrough/gate.js";
import { countOf, reportedCriteria } from "../report/criteria.js";
import { needsEscalation } from "../report/fix-step.js";
import { bySeverity } from "../report/phrases.js";
import { reported } from "../report/result-of.js";
import type { Status } from "../report/status.js";
import { WORDS } from "../report/words/words.js";
import { openStore } from "../store/folder.js";
import { indexOf } from "../store/indexing.js";
import { prepareStore } from "../store/migrations/migrate.js";
import { UnreadableStore } from "../store/paths.js";
import type { ReviewRecord } from "../store/record.js";
import { requireRecord } from "../store/reviews.js";
import { faultOfDecisions } from "../subject/decisions.js";
import { branchOf, headOf } from "../system/git.js";
import { projectRoot } from "../system/project.js";
import { isRejection } from "../terms.js";
import { standingBlockers } from "./standing.js";

/** What the next step is chosen by. */
interface Facts extends Pick<Status, "gates"> {
  root: string;
  cwd: string;
  /** The newest review on this branch. */
  newest?: ReviewRecord;
  /** The newest review with an open blocker on this branch, or on a document of this work tree. */
  rejection?: ReviewRecord;
}

type Next = [Status["next"], command: string | null];

const WALKTHROUGH = "xp-gate review --mode code-walkthrough";

function configIn(root: string, cwd: string, env: NodeJS.ProcessEnv): { hasPanel: boolean; error?: string } {
  try {
    const own = loadConfig({ root, cwd, env }).file;
    const file = own && hasSeats(own) ? own : readUserConfig(env);
    return { hasPanel: file !== null && hasSeats(file) };
  } catch (error) {
    if (error instanceof DelphiError) return { hasPanel: false, error: error.message };
    throw error;
  }
}

/** The command that reviews the same work again. Inline text is not kept, so `TEXT` stands for it. */
function again({ mode, files, work }: ReviewRecord, { root, cwd }: Facts): string {
  const present = files.map(({ path }) => join(root, path)).filter(existsSync);
  const paths = present.map((path) => fileArgument(relative(cwd, path)));
  const unknown = files.length > 0 ? ["FILE"] : ["--text", "TEXT"];
  const words = [...(work ? [`--${work}`] : []), ...(RULES[mode].isDiff ? [] : paths.length > 0 ? paths : unknown)];
  return `xp-gate review ${reviewArguments(mode, words)}`;
}

/** What the reviews so far have left to do. */
function unsettled(facts: Facts): Next | undefined {
  const { newest, gates, rejection } = facts;
  const isShut = newest && !gates[GATE_OF[newest.mode].name]?.ok;
  if (isShut && newest.verdict === "PROCESS_BLOCK") return ["resume", again(newest, facts)];
  if (rejection && needsEscalation(rejection)) return ["escalate", `xp-gate report ${rejection.id}`];
  if (rejection) return ["fix", `${again(rejection, facts)} --addressed "${WORDS[rejection.language].whatChanged}"`];
  if (isShut && isRejection(newest.verdict)) return ["rerun", again(newest, facts)];
  if (isShut && newest.unread?.is_accepted === false) return ["accept", again(newest, facts)];
  if (gates.build.ok || !newest || readsCommits(RULES[newest.mode])) return undefined;
  return GATE_OF[newest.mode].name === "build" ? ["renew", again(newest, facts)] : ["design", "xp-gate review FILE"];
}

/** What git has that is still to be reviewed or pushed. */
async function waiting({ root, gates, newest }: Facts): Promise<Next> {
  const idle: Next = !newest && !gates.build.ok ? ["design", "xp-gate review FILE"] : ["nothing", null];
  if (!headOf(root)) return idle;
  const { findRange } = await import("../subject/change/range.js");
  const { uncommittedWarnings } = await import("../subject/change/uncommitted.js");
  const [{ commits }, edits] = await Promise.all([
    findRange(root, undefined, { kind: "push" }, readGateSettings(root).push?.branches),
    uncommittedWarnings(root, false),
  ]);
  if (edits.length > 0 && newest?.work && newest.verdict === "APPROVED") {
    return ["commit", newest.work === "staged" ? "git commit" : "git add --all && git commit"];
  }
  if (commits.length > 0 && gates.push.ok) return ["push", "git push"];
  // If the walkthrough holds, the push lacks only the build gate.
  const isWalkedThrough = () => runCheck("", () => checkHead(root).warnings).ok;
  if (commits.length > 0) return isWalkedThrough() ? ["design", "xp-gate review FILE"] : ["walkthrough", WALKTHROUGH];
  return edits.length > 0 ? ["uncommitted", `${WALKTHROUGH} --uncommitted`] : idle;
}

/** What the store says of this branch. `fault` says why it cannot be read. */
async function storedFacts(root: string, branch: string) {
  try {
    await prepareStore(root);
    const store = openStore(root);
    const index = indexOf(store).filter(({ is_foreign }) => !is_foreign);
    const standing = standingBlockers(root).map(({ finding, ...whose }) => ({ ...whose, ...reported(finding) }));
    const blockers = bySeverity(standing).toSorted((a, b) => b.review.localeCompare(a.review));
    const recordOf = (entry?: { id: string }) => entry && requireRecord(store, entry.id);
    const here = new Set(blockers.flatMap((blocker) => (blocker.branch === branch ? blocker.review : [])));
    const newest = recordOf(index.findLast((entry) => entry.branch === branch));
    const rejection = recordOf(index.findLast(({ id }) => here.has(id)));
    const traced = recordOf(index.findLast((entry) => entry.branch === branch && RULES[entry.mode].hasCriteria));
    return { blockers, newest, rejection, traced, last: newest ?? recordOf(indexOf(store).at(-1)) };
  } catch (error) {
    if (error instanceof UnreadableStore) return { blockers: [], fault: error.message };
    throw error;
  }
}

/** Each gate, the blockers that stand, and what to run next. It calls no model. */
export async function statusOf(cwd: string, env = process.env, runsPushHook = true): Promise<Status> {
  const root = projectRoot(cwd);
  const branch = branchOf(root);
  const { blockers, newest, rejection, traced, last, fault } = await storedFacts(root, branch);
  const gates = {
    requirements: verifyRequirements(root),
    build: verifyBuild(root),
    ...(traced && { acceptance: verifyAcceptance(root) }),
    push: verifyPush(root),
    consensus: verifyConsensus(root),
  };
  const facts = { root, cwd, gates, newest, rejection };
  const { hasPanel, error = await faultOfDecisions(root) } = configIn(root, cwd, env);
  // A review on record shows that there is a panel elsewhere: in a host, or in flags.
  const unready: Next | undefined = error
    ? ["doctor", "xp-gate doctor"]
    : hasPanel || last
      ? undefined
      : ["init", "xp-gate init"];
  const [next, next_command]: Next = fault ? ["mend", null] : (unready ?? unsettled(facts) ?? (await waiting(facts)));
  const language = last?.language ?? "en";
  const words = WORDS[language].standing;
  const stop = next === "resume" ? newest?.error : undefined;
  const why = next === "walkthrough" && !runsPushHook ? words.unguarded : words.why[next];
  return {
    schema_version: 1,
    language,
    branch: branch === "HEAD" ? null : branch,
    gates,
    ...(traced && { criteria: { review: traced.id, ...countOf(reportedCriteria(traced)) } }),
    blockers,
    ...(error && { config_error: error }),
    runs_push_hook: runsPushHook,
    next,
    next_step: fault ?? (stop && isLasting(stop.code) ? words.mendFirst(stop.code, stop.message) : why),
    next_command,
  };
}
