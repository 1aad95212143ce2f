import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { loadConfig, readUserConfig } from "../config/config.js";
import { hasSeats } from "../config/seating/lineup.js";
import { DelphiError } from "../errors.js";
import { verifyConsensus } from "../evidence/consensus.js";
import { verifyBuild } from "../evidence/design.js";
import { reviewArguments } from "../evidence/gate.js";
import { verifyRequirements } from "../evidence/requirements.js";
import { readSettings } from "../evidence/settings.js";
import { verifyPush } from "../evidence/walkthrough.js";
import { isLasting } from "../models/faults.js";
import { RULES } from "../modes/rules.js";
import { bySeverity } from "../report/phrases.js";
import { reported } from "../report/result-of.js";
import type { Status } from "../report/status.js";
import { WORDS } from "../report/words/words.js";
import type { ReviewRecord } from "../store/record.js";
import { listReviews } from "../store/reviews.js";
import { faultOfDecisions } from "../subject/decisions.js";
import { branchOf, headOf } from "../system/git.js";
import { projectRoot } from "../system/project.js";
import { isRejection } from "../terms.js";
import { standingBlockers } from "./standing.js";

/** What the next step is chosen by. */
interface Facts extends Pick<Status, "gates"> {
  root: string;
  cwd: string;
  /** This branch's own, the newest first. */
  reviews: ReviewRecord[];
  /** The newest review with an open blocker on this branch, or on a document of this work tree. */
  rejection?: ReviewRecord;
}

type Next = [Status["next"], command: string | null];

const GATE_OF = { requirements: "requirements", design: "build", "code-walkthrough": "push" } as const;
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
  const paths = present.map((path) => relative(cwd, path).replace(/^-/, "./-"));
  const unknown = files.length > 0 ? ["FILE"] : ["--text", "TEXT"];
  const words = RULES[mode].isDiff ? (work ? [`--${work}`] : []) : paths.length > 0 ? paths : unknown;
  return `xp-gate review ${reviewArguments(mode, words)}`;
}

/** What the reviews so far have left to do. */
function unsettled(facts: Facts): Next | undefined {
  const { reviews, gates, rejection } = facts;
  const [newest] = reviews;
  const isShut = newest && !gates[GATE_OF[newest.mode]].ok;
  if (isShut && newest.verdict === "PROCESS_BLOCK") return ["resume", again(newest, facts)];
  if (rejection) return ["fix", `${again(rejection, facts)} --addressed "${WORDS[rejection.language].whatChanged}"`];
  if (isShut && isRejection(newest.verdict)) return ["rerun", again(newest, facts)];
  if (gates.build.ok || newest?.mode === "code-walkthrough") return undefined;
  if (newest?.mode === "design") return ["renew", again(newest, facts)];
  return newest && ["design", "xp-gate review FILE"];
}

/** What git has that is still to be reviewed or pushed. */
async function waiting({ root, gates, reviews }: Facts): Promise<Next> {
  const idle: Next = reviews.length === 0 && !gates.build.ok ? ["design", "xp-gate review FILE"] : ["nothing", null];
  if (!headOf(root)) return idle;
  const { findRange } = await import("../subject/change/range.js");
  const { uncommittedWarnings } = await import("../subject/change/uncommitted.js");
  const [{ commits }, edits] = await Promise.all([
    findRange(root, undefined, { kind: "push" }, readSettings(root).push?.branches),
    uncommittedWarnings(root, false),
  ]);
  const [newest] = reviews;
  if (edits.length > 0 && newest?.work && newest.verdict === "APPROVED") {
    return ["commit", newest.work === "staged" ? "git commit" : "git add --all && git commit"];
  }
  if (commits.length > 0) return gates.push.ok ? ["push", "git push"] : ["walkthrough", WALKTHROUGH];
  return edits.length > 0 ? ["uncommitted", `${WALKTHROUGH} --uncommitted`] : idle;
}

/** Each gate, the blockers that stand, and what to run next. It calls no model and writes nothing. */
export async function statusOf(cwd: string, env = process.env): Promise<Status> {
  const root = projectRoot(cwd);
  const branch = branchOf(root);
  const all = listReviews(root);
  const gates = {
    requirements: verifyRequirements(root),
    build: verifyBuild(root),
    push: verifyPush(root),
    consensus: verifyConsensus(root),
  };
  const standing = standingBlockers(root).map(({ finding, ...whose }) => ({ ...whose, ...reported(finding) }));
  const blockers = bySeverity(standing).toSorted((a, b) => b.review.localeCompare(a.review));
  const reviews = all.filter((record) => record.branch === branch && !record.head_ref);
  const here = blockers.filter((blocker) => blocker.branch === branch || (!RULES[blocker.mode].isDiff && blocker.file));
  const rejection = all.find(({ id, head_ref }) => !head_ref && here.some(({ review }) => review === id));
  const facts = { root, cwd, gates, reviews, rejection };
  const { hasPanel, error = await faultOfDecisions(root) } = configIn(root, cwd, env);
  // A review on record shows that there is a panel elsewhere: in a host, or in flags.
  const unready: Next | undefined = error
    ? ["doctor", "xp-gate doctor"]
    : hasPanel || all.length > 0
      ? undefined
      : ["init", "xp-gate init"];
  const [next, next_command] = unready ?? unsettled(facts) ?? (await waiting(facts));
  const language = (reviews[0] ?? all[0])?.language ?? "en";
  const words = WORDS[language].standing;
  const stop = next === "resume" ? reviews[0]?.error : undefined;
  return {
    schema_version: 1,
    language,
    branch: branch === "HEAD" ? null : branch,
    gates,
    blockers,
    ...(error && { config_error: error }),
    next,
    next_step: stop && isLasting(stop.code) ? words.mendFirst(stop.code, stop.message) : words.why[next],
    next_command,
  };
}
