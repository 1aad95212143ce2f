import { messageOf, SeatError } from "@xp-gate/core";
import satisfies from "semver/functions/satisfies.js";
import type { Account, AgentCli, Sandbox } from "./agent-cli.js";
import { cliFault } from "./faults.js";
import { runProgram } from "./process.js";
import { inSandbox, programOf } from "./sandbox.js";

/** A CLI that can take a seat. */
export interface Installed {
  program: string;
  version: string;
  account: Account;
}

const PATIENCE_MS = 90_000;

/** Checks that a CLI is installed, recent and logged in, and calls no model. It throws a `SeatError` with the fix. */
export async function inspect(cli: AgentCli, env: NodeJS.ProcessEnv, stop?: AbortSignal): Promise<Installed> {
  const program = programOf(cli, env);
  if (!program) throw cliFault.missing(cli);
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(stop ? [stop] : [])]);
  return inSandbox(cli, env, async (place) => {
    const query: Sandbox["query"] = async (args) => {
      const lines: string[] = [];
      const ended = await runProgram({ ...place, program, args, signal, onLine: (line) => lines.push(line) });
      return { ...ended, stdout: lines.join("\n") };
    };
    const [printed, asked] = await Promise.allSettled([query(["--version"]), cli.account({ ...place, query })]);
    const version = printed.status === "fulfilled" ? /\d+\.\d+\.\d+/.exec(printed.value.stdout)?.[0] : undefined;
    if (!version) throw cliFault.broken(cli, `\`${program} --version\` gave no version`);
    if (!satisfies(version, cli.versions)) throw cliFault.unsupported(cli, version);
    if (asked.status === "rejected") {
      throw asked.reason instanceof SeatError ? asked.reason : cliFault.broken(cli, messageOf(asked.reason));
    }
    if (!asked.value.isLoggedIn) throw cliFault.loggedOut(cli);
    return { program, version, account: asked.value };
  });
}
