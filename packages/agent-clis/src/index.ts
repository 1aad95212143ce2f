import { cancelled, DelphiConfigError, type ModelSource, messageOf, SeatError, shown } from "@xp-gate/core";
import type { AgentCli } from "./agent-cli.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { cliFault } from "./faults.js";
import type { Installed } from "./inspect.js";
import { openCode } from "./opencode.js";

const CLIS: AgentCli[] = [claudeCode, codex, openCode];
export const AGENT_CLI_PROGRAMS = CLIS.map(({ program }) => program);

const inspect = async (cli: AgentCli, env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<Installed> =>
  (await import("./inspect.js")).inspect(cli, env, signal);

export interface FoundCli {
  /** As a seat's `provider` names it. */
  provider: string;
  title: string;
  state: "ready" | "not-installed" | "logged-out" | "unusable";
  /** As a seat's `model` names them. Claude Code's and Codex's come most capable first. Empty unless it is ready. */
  models: string[];
  /** The cause and the fix, unless it is ready. */
  fault?: string;
}

const STATES: Record<string, FoundCli["state"]> = { CLI_MISSING: "not-installed", AUTH: "logged-out" };

/** Asks each CLI whether it is logged in, and for its models. It reads no login, calls no model and never throws. */
export function findAgentClis(env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<FoundCli[]> {
  return Promise.all(
    CLIS.map(async (cli): Promise<FoundCli> => {
      const { provider, title } = cli;
      try {
        return { provider, title, state: "ready", models: (await inspect(cli, env, signal)).account.models };
      } catch (error) {
        const state = (error instanceof SeatError && STATES[error.code]) || "unusable";
        return { provider, title, state, models: [], fault: messageOf(error) };
      }
    }),
  );
}

interface Options {
  env?: NodeJS.ProcessEnv;
  /** The host that the review runs in. OpenCode has a provider called `opencode` itself, with ids of another form. */
  host?: string;
}

/** Seats whose provider is an agent CLI, on the user's own login. No CLI starts until a call is due. */
export function agentCliModels({ env = process.env, host }: Options = {}): ModelSource {
  const inspected = new Map<AgentCli, Promise<Installed>>();
  const seated: ((signal: AbortSignal) => Promise<Installed>)[] = [];
  return {
    name: "agent-clis",
    async model({ provider, model }, { contextTokens }) {
      const cli = CLIS.find((one) => one.provider === provider.toLowerCase());
      if (!cli) return undefined;
      if (!cli.modelIds.pattern.test(model)) {
        if (host === provider) return undefined;
        const fix = `Write it like "${cli.modelIds.example}"`;
        throw new DelphiConfigError(`"${shown(model)}" is not the id of a model in ${cli.title}. ${fix}.`);
      }
      const ready = async (signal: AbortSignal): Promise<Installed> => {
        const inspection = inspected.get(cli) ?? inspect(cli, env, signal);
        inspected.set(cli, inspection);
        const installed = await inspection;
        const { models } = installed.account;
        if (cli.takesUnlistedModels || models.includes(model)) return installed;
        throw cliFault.unknownModel(cli, model, models);
      };
      seated.push(ready);
      return {
        endpoint: `cli:${cli.provider}`,
        channel: "external",
        contextTokens: contextTokens ?? cli.contextTokens,
        runsOwnToolLoop: true,
        async turn(request, call) {
          const [{ runSeat }, installed] = await Promise.all([import("./run.js"), ready(call.signal)]);
          return runSeat({ ...installed, cli, model, env }, request, call);
        },
      };
    },
    /** So that no seat is paid for while another's CLI cannot run. */
    async prepare({ signal }) {
      const checks = await Promise.allSettled(seated.map((ready) => ready(signal)));
      if (signal.aborted) throw cancelled();
      const faults = checks.flatMap((check) => (check.status === "rejected" ? check.reason : []));
      const code = faults[0] instanceof SeatError ? faults[0].code : "CLI_FAILED";
      if (faults.length > 0) throw new SeatError(code, [...new Set(faults.map(messageOf))].join("\n"));
    },
  };
}
