import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { basename } from "node:path";
import { type Call, DelphiConfigError, plainLine, SeatError, shippedPath, type Turn } from "@xp-gate/core";
import type { ModelPlace } from "./place.js";
import type { Loading, Question, Report } from "./worker/messages.js";

/** One model, in a process of its own: a native crash spares the host, and a stop frees all of its memory at once. */
export interface Engine {
  /** One question at a time. */
  ask(question: Question, call: Call): Promise<Turn>;
  usesGpu(): boolean;
  hasEnded(): boolean;
  stop(): Promise<void>;
}

/** A high guess, for a dense model of 8 to 14 billion weights with a 16-bit cache. */
const BYTES_PER_TOKEN = 160_000;

export function footprintOf({ parts }: ModelPlace, contextTokens: number): number {
  const weights = parts.reduce((total, part) => total + (statSync(part, { throwIfNoEntry: false })?.size ?? 0), 0);
  return weights * 1.2 + contextTokens * BYTES_PER_TOKEN;
}

export function threadsOf({ XP_GATE_THREADS: threads }: NodeJS.ProcessEnv): number | undefined {
  if (!threads) return undefined;
  if (/^[1-9]\d{0,2}$/.test(threads.trim())) return Number(threads);
  throw new DelphiConfigError("XP_GATE_THREADS must be a whole number from 1 up. Correct it, or unset it.");
}

export function startEngine(loading: Loading, env: NodeJS.ProcessEnv): Engine {
  // In a host that is built on Bun or Electron, this process's own program is the host.
  const node = process.versions.bun || process.versions.electron ? "node" : process.execPath;
  const child = spawn(node, [shippedPath("dist", "embedded-worker.js"), JSON.stringify(loading)], {
    env,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    serialization: "json",
    windowsHide: true,
  });
  let log = "";
  let usesGpu = false;
  let hasEnded = false;
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (log = (log + text).slice(-300)));
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
  }).finally(() => (hasEnded = true));

  const crash = (how: string) =>
    new SeatError(
      "MODEL_CRASHED",
      `The process that ran ${basename(loading.path)} ended (${plainLine([how, log.trim()].filter(Boolean).join(": "))}). ` +
        "If memory ran out, close other programs, lower context_tokens or name a smaller model. " +
        "If the graphics driver is at fault, set NODE_LLAMA_CPP_GPU=false.",
    );
  async function stop(): Promise<void> {
    hasEnded = true;
    child.kill("SIGKILL");
    await ended;
  }

  async function ask(question: Question, call: Call): Promise<Turn> {
    call.signal.throwIfAborted();
    call.signal.addEventListener("abort", stop);
    try {
      return await new Promise<Turn>((resolve, reject) => {
        ended.then((how) => reject(call.signal.aborted ? call.signal.reason : crash(how)));
        child.on("message", (report: Report) => {
          if (report.type === "loaded") usesGpu = report.usesGpu;
          if (report.type === "status") call.onStatus?.(report.status);
          if (report.type === "tokens") call.onTokens?.(report.tokens);
          if (report.type === "reply") resolve(report.reply);
          if (report.type !== "failure") return;
          if (report.wasted) call.onWasted?.(report.wasted);
          if (report.isFatal) void stop();
          reject(new SeatError(report.code, report.message));
        });
        // If the process is gone, `ended` says why.
        child.send?.(question, () => {});
      });
    } finally {
      call.signal.removeEventListener("abort", stop);
      child.removeAllListeners("message");
    }
  }

  return { ask, stop, usesGpu: () => usesGpu, hasEnded: () => hasEnded };
}
