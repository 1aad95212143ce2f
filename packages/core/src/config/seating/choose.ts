import { DelphiConfigError, DelphiInputError, DelphiSetupError, NoPanelError } from "../../errors.js";
import type { ModelSource } from "../../models/source.js";
import { type Config, readUserConfig } from "../config.js";
import type { ConfigFile } from "../file.js";
import type { AgentDirectory, Agents } from "./agents.js";
import { hasSeats, type Lineup, lineupOf } from "./lineup.js";
import { planFromFlags, planFromLineup, planFromSource, type SeatPlan } from "./plan.js";

export interface PanelRequest {
  profile?: string;
  /** With `models`: one endpoint for all three seats, its key from `DELPHI_API_KEY`. */
  baseUrl?: string;
  models?: string[];
  /** Seat the panel of the source named `embedded`. */
  embedded?: boolean;
  /** Seat that source's three small models. */
  trial?: boolean;
}

/** Where seats can come from, besides the config. */
export interface SeatSources {
  env: NodeJS.ProcessEnv;
  sources: ModelSource[];
  agents?: Agents;
}

export const EMBEDDED = "embedded";

const NO_AGENTS: AgentDirectory = {
  choiceOf(_agent, place) {
    throw new DelphiSetupError(
      `${place} names an agent, and no host's agents are known here. Give it a provider and a model.`,
    );
  },
  routeOf: () => undefined,
  ownPanel: () => undefined,
};

function configuredLineup(config: Config, profile: string | undefined, { env, agents }: SeatSources): Lineup {
  const file = config.file && hasSeats(config.file) ? config.file : readUserConfig(env);
  if (file && hasSeats(file)) return lineupOf(file, profile);
  const fault = config.path ? `${config.path} names no experts` : "There is no .delphi-config.json";
  const init = "`xp-gate init --global` in a terminal to choose three models";
  const inHost = agents?.(config.root, env).ownPanel();
  if (inHost) throw new NoPanelError(`${fault}, and ${inHost.fact}. ${inHost.advice}.`, `Or run ${init}.`);
  const flags = "`xp-gate review` also takes --trial, --embedded, or --base-url URL --models a,b,c.";
  throw new NoPanelError(`${fault}, so there is no panel.`, `Run ${init}. ${flags}`);
}

/** The config's seats if they are all embedded. What is wrong with other seats must not stop `--embedded`. */
function embeddedLineup(config: Config, profile: string | undefined, options: SeatSources): Lineup | undefined {
  try {
    const lineup = configuredLineup(config, profile, options);
    return Object.values(lineup.seats).every((seat) => seat.provider === EMBEDDED) ? lineup : undefined;
  } catch (error) {
    if (profile || (config.named && error instanceof DelphiConfigError)) throw error;
    return undefined;
  }
}

export const trialOf = (sources: ModelSource[]) => sources.find(({ trial }) => trial)?.trial;
const namesEndpoint = ({ baseUrl, models = [] }: PanelRequest) => baseUrl !== undefined || models.length > 0;

/** The three seats that the request, the host or the config names, and the file that names them. */
export function choosePlans(config: Config, request: PanelRequest, options: SeatSources): [SeatPlan[], ConfigFile?] {
  const { profile, baseUrl, models = [], embedded } = request;
  const { env, sources } = options;
  const fromLineup = (lineup: Lineup): [SeatPlan[], ConfigFile] => [
    planFromLineup(lineup, options.agents?.(config.root, env) ?? NO_AGENTS),
    lineup.file,
  ];
  if (request.trial) {
    if (embedded || profile || namesEndpoint(request)) {
      throw new DelphiInputError(
        "--trial names a whole panel, as --embedded, --profile and --base-url do. Give one of them.",
      );
    }
    const panel = trialOf(sources)?.panel;
    if (panel) return [planFromSource("trial", panel)];
    throw new DelphiSetupError("The trial panel is not available here. Use `xp-gate review --trial`.");
  }
  if (embedded) {
    if (namesEndpoint(request)) {
      throw new DelphiInputError("--embedded and --base-url each name a whole panel. Give one of them.");
    }
    const lineup = embeddedLineup(config, profile, options);
    if (lineup) return fromLineup(lineup);
    const panel = sources.find(({ name }) => name === EMBEDDED)?.panel;
    if (panel) return [planFromSource(EMBEDDED, panel)];
    throw new DelphiSetupError("The embedded panel is not available here. Use `xp-gate review --embedded`.");
  }
  if (namesEndpoint(request)) return [planFromFlags(baseUrl, models, env)];
  const host = config.named || profile ? undefined : sources.find(({ name, panel }) => panel && name !== EMBEDDED);
  return host?.panel ? [planFromSource(host.name, host.panel)] : fromLineup(configuredLineup(config, profile, options));
}
