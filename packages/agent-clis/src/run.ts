import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, parsed, type ToolCall, type Turn, type TurnRequest } from "@xp-gate/core";
import type { AgentCli, Listener, Run } from "./agent-cli.js";
import { cliFault, faultOf } from "./faults.js";
import type { Installed } from "./inspect.js";
import { runProgram } from "./process.js";
import { promptOf } from "./prompt.js";
import { inSandbox } from "./sandbox.js";
import { serveTools } from "./tool-server.js";

interface CliSeat extends Installed {
  cli: AgentCli;
  model: string;
  env: NodeJS.ProcessEnv;
}

const LONGEST_LAG_MS = 3000;

/** Collects what a CLI reports. `reply` gives the last turn, unless more was said or called after it. */
function listen(cli: AgentCli, call: Call): { listener: Listener; noteCall(): void; reply(): Turn | undefined } {
  let said: string[] = [];
  let hasCalled = false;
  let last: Turn | undefined;
  const listener: Listener = {
    text: (text) => void said.push(text),
    turn(turn) {
      // A CLI goes on by itself after the output limit, and what it then says is only the end of a reply.
      const cutOff = turn.cutOff || Boolean(last?.cutOff);
      last = hasCalled ? undefined : { ...turn, cutOff, text: said.join("\n"), toolCalls: [] };
      [said, hasCalled] = [[], false];
      call.toolLoop?.onTurn(turn);
    },
    foreignTools(names) {
      throw cliFault.foreignTools(cli, names);
    },
    failure(failure) {
      throw faultOf(cli, failure);
    },
    status: (status) => call.onStatus?.(status),
  };
  return {
    listener,
    noteCall() {
      hasCalled = true;
    },
    reply: () => (hasCalled || said.length > 0 ? undefined : last),
  };
}

/** A CLI's output can lag behind its tool calls. Waits for it, so that each call is counted in the right turn. */
async function untilReported(run: Run | undefined, callNumber: number): Promise<void> {
  for (let waitMs = 1; waitMs < LONGEST_LAG_MS; waitMs *= 2) {
    await sleep(waitMs);
    run?.catchUp?.();
    if (run?.hasReachedCall?.(callNumber) !== false) return;
  }
}

/** One run of a CLI, from our prompt to its reply, with our tools and nothing else. */
export async function runSeat(seat: CliSeat, request: TurnRequest, call: Call): Promise<Turn> {
  const { cli, program, account, model } = seat;
  const { toolLoop } = call;
  const failed = new AbortController();
  const signal = AbortSignal.any([call.signal, failed.signal]);
  const { listener, noteCall, reply } = listen(cli, call);
  let run: Run | undefined;
  let callsMade = 0;

  async function runTool(toolCall: ToolCall): Promise<string> {
    try {
      call.onAlive?.();
      await untilReported(run, ++callsMade);
      signal.throwIfAborted();
      noteCall();
      return (await toolLoop?.runTool(toolCall)) ?? "There are no tools.";
    } catch (error) {
      failed.abort(error);
      throw error;
    }
  }

  const server = await serveTools(request.tools, runTool);
  return inSandbox(cli, seat.env, async (place) => {
    const { folder } = place;
    const systemFile = join(folder, "system.md");
    writeFileSync(systemFile, request.system);
    const tools = { toolsUrl: server.url, toolNames: request.tools.map(({ name }) => name) };
    run = cli.start({ folder, account, model, effort: request.effort, systemFile, ...tools }, listener);
    const { code, lastLogLine } = await runProgram({
      ...place,
      program,
      args: run.args,
      env: { ...place.env, ...run.env },
      input: promptOf(toolLoop?.transcript() ?? request.messages),
      signal,
      onLogLine: run.onLogLine,
      onLine(line) {
        call.onAlive?.();
        run?.onEvent(parsed(line));
      },
    });
    run.catchUp?.();
    const turn = reply();
    if (code !== 0 || !turn) {
      throw cliFault.broken(
        cli,
        `it ended with ${code ?? "a signal"} and no reply${lastLogLine && `: ${lastLogLine}`}`,
      );
    }
    if (request.tools.length > 0 && !server.wasListed()) throw cliFault.broken(cli, "it did not load our tools");
    return turn;
  }).finally(server.close);
}
