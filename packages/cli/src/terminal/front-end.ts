import { constants } from "node:os";
import { agentCliModels } from "@xp-gate/agent-clis";
import type { FrontEnd } from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import { openCodeAgents } from "@xp-gate/opencode-config";
import { confirm, hasTerminal } from "./confirm.js";
import { progressOn } from "./progress.js";

export interface TerminalFrontEnd extends FrontEnd {
  /** Takes the live progress off the screen. It gives the exit code of the signal that stopped the run, if one did. */
  finish(): number | undefined;
}

export function hasColour(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

/** Progress on stderr, questions on the terminal, and Ctrl-C as an orderly stop. A second Ctrl-C ends the process. */
export function terminalFrontEnd(): TerminalFrontEnd {
  const stop = new AbortController();
  const progress = progressOn(process.stderr, hasColour(process.stderr));
  let exitCode: number | undefined;
  const onSignal = (signal: NodeJS.Signals) => {
    if (exitCode) process.exit(exitCode);
    exitCode = 128 + constants.signals[signal];
    stop.abort();
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return {
    signal: stop.signal,
    onProgress: progress.show,
    sources: [agentCliModels(), embeddedModels()],
    agents: openCodeAgents,
    confirm: hasTerminal() ? confirm : undefined,
    finish() {
      progress.close();
      process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
      return exitCode;
    },
  };
}
