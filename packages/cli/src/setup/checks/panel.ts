import { agentCliModels } from "@xp-gate/agent-clis";
import {
  type Config,
  DelphiError,
  hasSeats,
  loadConfig,
  type ModelSource,
  type Panel,
  requireConsentToChecks,
  SeatError,
  seatPanel,
  userFolder,
} from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import type { Check, Host, Site } from "@xp-gate/host";
import { openCodeAgents } from "@xp-gate/opencode-config";
import { shown } from "../print.js";
import { ONLY_IN_HOST } from "./seats.js";

interface PanelChoice {
  /** For a caller that goes on to ask the seats, and so has to close it. */
  embedded?: ModelSource;
  config?: string;
  profile?: string;
  confirm?: (question: string) => Promise<boolean>;
}

interface PanelState {
  checks: Check[];
  /** The panel that the config seats, if it does. */
  panel?: Panel;
  /** Set when no config names a seat: whether some host seats a panel by itself. */
  unconfigured?: { inHost: boolean };
}

const CHOOSE = "Run `xp-gate init --global` on a terminal. It proposes three models, or asks for them.";

/** Claims the seats that only a host can call, so that the rest of the config can still be checked. */
function standIn(host: Host, site: Site): ModelSource {
  const turn = () => Promise.reject(new SeatError(ONLY_IN_HOST, `Only ${host.title} can call this seat.`));
  return {
    name: host.name,
    model: async ({ provider }) =>
      host.ownProviders?.(site).includes(provider) ? { endpoint: host.title, channel: "external", turn } : undefined,
  };
}

async function seat(config: Config, site: Site, hosts: Host[], choice: PanelChoice): Promise<Panel> {
  const { env } = site;
  const { profile, confirm, embedded = embeddedModels(env) } = choice;
  const seatsAlone = await seatPanel(
    config,
    { profile },
    { env, agents: openCodeAgents, sources: [agentCliModels({ env }), embedded], dryRun: true },
  ).then(
    () => true,
    () => false,
  );
  // A seat that can be reached without its host is left to be probed.
  const standIns = seatsAlone ? [] : hosts.map((host) => standIn(host, site));
  return seatPanel(
    config,
    { profile },
    {
      env,
      agents: openCodeAgents,
      sources: [agentCliModels({ env, host: "opencode" }), embedded, ...standIns],
      confirm,
    },
  );
}

/** Checks the config and its keys, and names the panels that hosts seat by themselves. It makes no call. */
export async function checkConfig(site: Site, hosts: Host[], choice: PanelChoice = {}): Promise<PanelState> {
  const { root, env } = site;
  const inHosts = hosts.flatMap((host): Check[] => {
    const models = host.ownPanel?.(site)?.join(", ");
    return models ? [{ status: "ok", text: `Inside ${host.title}, /delphi-review seats ${models}.` }] : [];
  });
  try {
    const config = loadConfig({ root, cwd: process.cwd(), env, path: choice.config });
    await requireConsentToChecks(config, { env, confirm: choice.confirm });
    const file =
      config.file && hasSeats(config.file) ? config.file : loadConfig({ root: userFolder(env), cwd: root, env }).file;
    if (!file || !hasSeats(file)) {
      const inHost = inHosts.length > 0;
      const text = inHost
        ? "There is no panel anywhere else: no config names one."
        : "There is no panel: no config names one.";
      return {
        checks: [...inHosts, { status: inHost ? "warn" : "fail", text, fix: CHOOSE }],
        unconfigured: { inHost },
      };
    }
    const panel = await seat(config, site, hosts, choice);
    const text = `${shown(file.path)} seats ${panel.seats.map(({ model }) => model).join(", ")}, and no key is missing.`;
    const warnings = panel.warnings.map((text): Check => ({ status: "warn", text }));
    return { panel, checks: [...inHosts, { status: "ok", text }, ...warnings] };
  } catch (error) {
    if (!(error instanceof DelphiError)) throw error;
    return { checks: [...inHosts, { status: "fail", text: error.message }] };
  }
}
