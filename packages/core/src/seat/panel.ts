import { dirname, join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { type Config, readUserConfig } from "../config/config.js";
import type { ConfigFile } from "../config/file.js";
import { shown } from "../config/jsonc.js";
import type { AgentDirectory, Agents } from "../config/seating/agents.js";
import { hasSeats, type Lineup, lineupOf } from "../config/seating/lineup.js";
import { checkPlans, planFromFlags, planFromLineup, planFromSource, type SeatPlan } from "../config/seating/plan.js";
import { openRoute } from "../config/seating/route.js";
import { type Disclosure, requireConsent } from "../config/seating/trust.js";
import { DelphiConfigError, DelphiError, DelphiInputError, DelphiSetupError } from "../errors.js";
import { httpModel } from "../models/http/model.js";
import type { Call, Model, Seat } from "../models/model.js";
import { withRetries } from "../models/retry.js";
import type { Confirm, ModelSource } from "../models/source.js";
import { timingsOf } from "../models/timings.js";
import { digestOf } from "../system/hash.js";
import { userFolder } from "../system/project.js";

interface PanelRequest {
  profile?: string;
  /** With `models`: one endpoint for all three seats, its key from `DELPHI_API_KEY`. */
  baseUrl?: string;
  models?: string[];
  /** Seat the panel of the source named `embedded`. */
  embedded?: boolean;
  /** Seat that source's three small models. */
  trial?: boolean;
}

interface PanelOptions {
  env: NodeJS.ProcessEnv;
  sources: ModelSource[];
  agents?: Agents;
  /** Absent where there is no terminal. */
  confirm?: Confirm;
  /** No call will be made, so keys need not be present. */
  dryRun?: boolean;
}

export interface Panel {
  /** In the order of `ROLES`. */
  seats: [Seat, Seat, Seat];
  warnings: string[];
  /** The turns in which a seat may look things up. Default: by level. */
  lookups?: number;
  /** The last round, in place of the config's. */
  maxRounds?: number;
  /** The seats' own keys, which no look-up may show. A function, so that printing a panel prints none. */
  keys?(): string[];
  /** Makes the models ready, as by downloading them. */
  prepare?(call: Pick<Call, "signal" | "onStatus">): Promise<void>;
}

/** A seat's model, and what comes with seating it. */
interface Reached {
  model: Model;
  disclosures: Disclosure[];
  keys: string[];
  source?: ModelSource;
}

const EMBEDDED = "embedded";
const DEFAULT_CONTEXT_TOKENS = 64_000;
/** A shorter one is a stand-in such as `ollama`, and masking it would hide ordinary words. */
const SHORTEST_KEY = 16;
const DEFAULT_MAX_TOKENS = 16_000;

const NO_AGENTS: AgentDirectory = {
  choiceOf(_agent, place) {
    throw new DelphiSetupError(
      `${place} names an agent, and no host's agents are known here. Give it a provider and a model.`,
    );
  },
  routeOf: () => undefined,
  ownPanel: () => undefined,
};

function configuredLineup(config: Config, profile: string | undefined, { env, agents }: PanelOptions): Lineup {
  const file = config.file && hasSeats(config.file) ? config.file : readUserConfig(env);
  if (file && hasSeats(file)) return lineupOf(file, profile);
  const fault = config.path ? `${config.path} names no experts` : "There is no .delphi-config.json";
  const init = "`xp-gate init --global` in a terminal to choose three models";
  const inHost = agents?.(config.root, env).ownPanel();
  throw new DelphiSetupError(
    inHost
      ? `${fault}, and ${inHost.fact}. ${inHost.advice}, or run ${init}.`
      : `${fault}, so there is no panel. Run ${init}. \`xp-gate review\` also takes --trial, --embedded, or --base-url URL --models a,b,c.`,
  );
}

/** The config's seats if they are all embedded. What is wrong with other seats must not stop `--embedded`. */
function embeddedLineup(config: Config, profile: string | undefined, options: PanelOptions): Lineup | undefined {
  try {
    const lineup = configuredLineup(config, profile, options);
    return Object.values(lineup.seats).every((seat) => seat.provider === EMBEDDED) ? lineup : undefined;
  } catch (error) {
    if (profile || (config.named && error instanceof DelphiConfigError)) throw error;
    return undefined;
  }
}

const trialOf = (sources: ModelSource[]) => sources.find(({ trial }) => trial)?.trial;
const namesEndpoint = ({ baseUrl, models = [] }: PanelRequest) => baseUrl !== undefined || models.length > 0;

function choosePlans(config: Config, request: PanelRequest, options: PanelOptions): [SeatPlan[], ConfigFile?] {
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

function noEndpoint(plan: SeatPlan): Error {
  const provider = shown(plan.provider);
  const fault = `${plan.place} uses the provider "${provider}", which has no endpoint.`;
  const fix = `Add "${provider}" under "providers", with a base_url`;
  return provider.toLowerCase() === "local"
    ? new DelphiConfigError(`${fault} ${fix} such as http://localhost:11434/v1, or use the provider "${EMBEDDED}".`)
    : new DelphiSetupError(`${fault} ${fix} and an api_key, or run the review in the host that has this provider.`);
}

function downloadOf({ download }: Model, { origin }: SeatPlan): Disclosure[] {
  if (!download || !origin) return [];
  return [
    { kind: "download", what: `model ${download}`, endpoint: EMBEDDED, address: digestOf(download), origins: [origin] },
  ];
}

async function reach(plan: SeatPlan, options: PanelOptions): Promise<Reached> {
  const { provider, model, tuning, origin } = plan;
  const folder = origin && dirname(origin.path);
  const { temperature } = tuning;
  const limits = { contextTokens: tuning.context_tokens, maxTokens: tuning.max_tokens };
  for (const source of plan.offered ? options.sources : []) {
    const backend = await source.model({ provider, model }, { ...limits, temperature, folder });
    if (backend)
      return { model: backend, disclosures: options.dryRun ? [] : downloadOf(backend, plan), keys: [], source };
  }
  if (!plan.route) throw noEndpoint(plan);
  const { disclosures, ...route } = openRoute(plan.route, options);
  const backend = httpModel({
    ...route,
    api: plan.route.api,
    model,
    maxTokens:
      limits.maxTokens ?? Math.min(DEFAULT_MAX_TOKENS, Math.ceil((limits.contextTokens ?? DEFAULT_CONTEXT_TOKENS) / 4)),
    isLimitOurs: limits.maxTokens === undefined,
    temperature,
    env: options.env,
    dialectFile: join(userFolder(options.env), "dialects.json"),
  });
  const keys = [route.apiKey ?? "", ...(route.secrets ?? [])].filter((key) => key.length >= SHORTEST_KEY);
  return { model: backend, disclosures, keys };
}

function seatOf({ role, model, tuning }: SeatPlan, backend: Model, queue: LimitFunction | undefined): Seat {
  const maxTokens = backend.maxTokens ?? tuning.max_tokens;
  const turn = withRetries(backend.turn, timingsOf(tuning, backend.channel === "local"));
  return {
    ...backend,
    role,
    model,
    maxTokens,
    // A model that may write this much has a window to match.
    contextTokens:
      backend.contextTokens ?? tuning.context_tokens ?? Math.max(DEFAULT_CONTEXT_TOKENS, 2 * (maxTokens ?? 0)),
    prices: tuning.prices,
    turn(request, call) {
      const ask = () => turn({ ...request, effort: tuning.effort ?? request.effort }, call);
      return queue ? queue(ask) : ask();
    },
  };
}

async function fillSeats(plans: SeatPlan[], options: PanelOptions): Promise<[Panel["seats"], Reached[]]> {
  checkPlans(plans);
  const queues = new Map(
    plans.map(({ provider, tuning }) => [provider, tuning.concurrency ? pLimit(tuning.concurrency) : undefined]),
  );
  const seats: Seat[] = [];
  const reached: Reached[] = [];
  for (const plan of plans) {
    const one = await reach(plan, options);
    seats.push(seatOf(plan, one.model, queues.get(plan.provider)));
    reached.push(one);
  }
  return [seats as Panel["seats"], reached];
}

/** Chooses the three models and checks all that can be checked without a call. */
export async function seatPanel(config: Config, request: PanelRequest, options: PanelOptions): Promise<Panel> {
  const warnings = new Set(config.warnings);
  try {
    const [plans, seatFile] = choosePlans(config, request, options);
    for (const warning of seatFile?.warnings ?? []) warnings.add(warning);
    const [seats, reached] = await fillSeats(plans, options);
    const unsaved = await requireConsent(
      reached.flatMap(({ disclosures }) => disclosures),
      config.root,
      options,
    );
    const lookups = config.own.hasNoLookups ? 0 : (config.lookups ?? seatFile?.settings.lookups);
    const sources = new Set(reached.map(({ source }) => source));
    return {
      seats,
      warnings: [...warnings, ...unsaved],
      ...(request.trial ? { lookups: 0, maxRounds: trialOf(options.sources)?.maxRounds } : { lookups }),
      keys: () => reached.flatMap(({ keys }) => keys),
      async prepare(call) {
        for (const source of sources) await source?.prepare?.(call, options.confirm);
      },
    };
  } catch (error) {
    // What seems to be missing is often there under a misspelt key.
    if (error instanceof DelphiError) error.message = [error.message, ...warnings].join("\n");
    throw error;
  }
}
