import { agentCliModels } from "@xp-gate/agent-clis";
import { blockedResult, type ModelSource, type ReviewRequest, type ReviewResult, type Verdict } from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import { reviewWithForge } from "@xp-gate/forges/review";
import { openCodeAgents } from "@xp-gate/opencode-config";
import { withFoundPanel } from "../panel/proposal.js";
import { progressLines, summaryOf } from "./progress.js";
import { requestOf } from "./request.js";
import { textForAgent } from "./wording.js";

/**
 * What becomes of a review whose caller has left. `stop` ends the calls in flight. `drain` lets them finish and be
 * stored, and starts no more. `continue` lets the review run on, for the next call to join.
 */
export type Departure = "stop" | "drain" | "continue";

/** One call of the tool, as a host makes it. */
interface Caller {
  /** The session's folder, if the host has one. */
  cwd: string | undefined;
  /** Fires when the host stops waiting. */
  signal: AbortSignal;
  /** Asked once `signal` has fired. Default: `stop`. */
  departure?: () => Departure;
  /** Stops a review that outlives its call. */
  shutdown?: AbortSignal;
  /** The host's own model service. */
  source?: ModelSource;
  /** Gets the whole state of the review as one line, when more has changed than a count of tokens. */
  onProgress?: (line: string) => void;
  /** How often `onProgress` is called besides, to show that the review is alive while the models think. */
  heartbeatMs?: number;
}

interface Run {
  stop: AbortController;
  drain: AbortController;
  callers: Set<Caller>;
  line?: string;
  result: Promise<ReviewResult>;
}

/** The reviews under way in this process, by request. Between processes, the review's own lock does the joining. */
const runs = new Map<string, Run>();

function start(key: string, request: ReviewRequest, { source, shutdown }: Caller): Run {
  const fold = progressLines();
  const state: Omit<Run, "result"> = { stop: new AbortController(), drain: new AbortController(), callers: new Set() };
  const stop = () => state.stop.abort();
  shutdown?.addEventListener("abort", stop);
  const result = reviewWithForge(request, {
    signal: state.stop.signal,
    drain: state.drain.signal,
    sources: [agentCliModels({ host: source?.name }), ...(source ? [source] : []), embeddedModels()],
    agents: openCodeAgents,
    onProgress(event) {
      const { line, isNews } = fold(event);
      state.line = line;
      if (isNews) for (const caller of state.callers) caller.onProgress?.(line);
    },
  })
    .catch(async (error) => blockedResult(await withFoundPanel(error), request.mode))
    .finally(() => {
      shutdown?.removeEventListener("abort", stop);
      if (runs.get(key) === state) runs.delete(key);
    });
  const run = Object.assign(state, { result });
  runs.set(key, run);
  return run;
}

async function follow(run: Run, caller: Caller): Promise<ReviewResult> {
  const report = () => caller.onProgress?.(run.line ?? "Preparing the review");
  const heartbeat = caller.heartbeatMs && setInterval(report, caller.heartbeatMs);
  const leave = () => {
    clearInterval(heartbeat);
    run.callers.delete(caller);
    const departure = caller.departure?.() ?? "stop";
    if (departure !== "continue") run[departure].abort();
  };
  run.callers.add(caller);
  if (run.line) report();
  caller.signal.addEventListener("abort", leave);
  try {
    return await run.result;
  } finally {
    clearInterval(heartbeat);
    caller.signal.removeEventListener("abort", leave);
  }
}

async function reviewFor(request: ReviewRequest, caller: Caller): Promise<ReviewResult> {
  const key = JSON.stringify(request);
  caller.signal.throwIfAborted();
  for (let earlier = runs.get(key); earlier; earlier = runs.get(key)) {
    const wasEnding = earlier.stop.signal.aborted || earlier.drain.signal.aborted;
    const result = await follow(earlier, caller);
    if (caller.signal.aborted || (result.verdict === "PROCESS_BLOCK" && !wasEnding)) return result;
  }
  // Also after joining: the files may have changed since that review read them. If not, its verdict is reused.
  return follow(start(key, request, caller), caller);
}

interface Answer {
  verdict: Verdict;
  /** For the agent. */
  text: string;
  /** For the person. */
  summary: string;
}

/** The tool's handler. It never throws: an error comes back as a `BLOCKED` text. */
export async function callTool(sent: unknown, caller: Caller): Promise<Answer> {
  let result: ReviewResult;
  try {
    result = await reviewFor(requestOf(sent, caller.cwd), caller);
  } catch (error) {
    result = blockedResult(error);
  }
  return { verdict: result.verdict, text: textForAgent(result), summary: summaryOf(result) };
}
