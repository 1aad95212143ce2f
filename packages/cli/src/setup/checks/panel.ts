import {
  type Config,
  DelphiError,
  DelphiSetupError,
  hasSeats,
  loadConfig,
  type ModelSource,
  type Panel,
  seatPanel,
  userFolder,
} from "@xp-gate/core";
import { embeddedModels } from "@xp-gate/embedded";
import type { Check, Host, Site } from "@xp-gate/host";
import { shown } from "../print.js";
import { checkSeats, seatName } from "./seats.js";

interface PanelChoice {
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

const CHOOSE = "Run `xp-gate init --global` on a terminal, and choose three models.";

/** Claims the seats that only a host can call, so that the rest of the config can still be checked. */
function standIn(host: Host, site: Site): ModelSource {
  const ask = () => Promise.reject(new Error(`Only ${host.title} can call this seat.`));
  return {
    name: host.name,
    backend: async ({ provider }) =>
      host.ownProviders?.(site).includes(provider) ? { endpoint: host.title, channel: "external", ask } : undefined,
  };
}

async function seat(config: Config, site: Site, hosts: Host[], { profile, confirm }: PanelChoice): Promise<Panel> {
  const { env } = site;
  const using = (sources: ModelSource[]) =>
    seatPanel(config, { profile }, { env, confirm, sources: [embeddedModels(env), ...sources] });
  try {
    return await using([]);
  } catch (error) {
    if (!(error instanceof DelphiSetupError)) throw error;
    // Whatever else is wrong was asked or said in the first attempt.
    confirm = undefined;
    return using(hosts.map((host) => standIn(host, site)));
  }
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

/** Probes the seats that have a URL. The others need their host, or a download of several gigabytes. */
export async function checkPanelSeats({ seats }: Panel): Promise<Check[]> {
  const reachable = seats.filter(({ endpoint }) => /^https?:/.test(endpoint));
  const others = seats
    .filter((seat) => !reachable.includes(seat))
    .map(
      (seat): Check => ({
        status: "warn",
        text: `${seatName(seat)} was not probed: it runs only in ${seat.endpoint}.`,
      }),
    );
  return [...(await checkSeats(reachable)), ...others];
}
