import { dirname, join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import type { Config } from "../config/config.js";
import { shown } from "../config/jsonc.js";
import { choosePlans, EMBEDDED, type PanelRequest, type SeatSources, trialOf } from "../config/seating/choose.js";
import { checkPlans, type SeatPlan } from "../config/seating/plan.js";
import { openRoute } from "../config/seating/route.js";
import { type Disclosure, requireConsent } from "../config/seating/trust.js";
import { DelphiConfigError, DelphiError, DelphiSetupError } from "../errors.js";
import { catalogued } from "../models/catalogue.js";
import { type HttpModel, httpModel } from "../models/http/model.js";
import { FREE, limitsOf } from "../models/limits.js";
import type { Call, Model, Seat, TakeTurn } from "../models/model.js";
import { withRetries } from "../models/retry.js";
import type { Confirm, ModelSource } from "../models/source.js";
import { timingsOf } from "../models/timings.js";
import { digestOf } from "../system/hash.js";
import { userFolder } from "../system/project.js";
import { costOf } from "./budget.js";

interface PanelOptions extends SeatSources {
  /** Absent where there is no terminal. */
  confirm?: Confirm;
  /** No call will be made, so keys need not be present. */
  dryRun?: boolean;
}

/** A seat with the limits and prices that the config gives it, or the defaults. `withModelFacts` gives the real ones. */
interface PanelSeat extends Seat {
  learnFacts?(signal?: AbortSignal): Promise<Partial<Seat>>;
}

export interface Panel {
  /** In the order of `ROLES`. */
  seats: [PanelSeat, PanelSeat, PanelSeat];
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
  model: Model & Partial<HttpModel>;
  disclosures: Disclosure[];
  keys: string[];
  source?: ModelSource;
}

/** A shorter one is a stand-in such as `ollama`, and masking it would hide ordinary words. */
const SHORTEST_KEY = 16;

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
    ...limits,
    temperature,
    env: options.env,
    dialectFile: join(userFolder(options.env), "dialects.json"),
  });
  const keys = [route.apiKey ?? "", ...(route.secrets ?? [])].filter((key) => key.length >= SHORTEST_KEY);
  return { model: backend, disclosures, keys };
}

function seatOf(
  { role, provider, model, tuning }: SeatPlan,
  reached: Reached["model"],
  queue?: LimitFunction,
): PanelSeat {
  const { learnLimits, ownPrices, ...backend } = reached;
  const set = {
    contextTokens: backend.contextTokens ?? tuning.context_tokens,
    maxTokens: backend.maxTokens ?? tuning.max_tokens,
  };
  const fixedPrices = () => tuning.prices ?? ownPrices?.() ?? (provider === EMBEDDED ? FREE : undefined);
  const listPrices = async (name: string, inputTokens = 0) =>
    (await catalogued(name, backend.endpoint, inputTokens)).prices;
  const retried = withRetries(backend.turn, timingsOf(tuning, backend.channel === "local"));
  const turn: TakeTurn = async (request, call) => {
    const reply = await retried({ ...request, effort: tuning.effort ?? request.effort }, call);
    const { usage } = reply;
    if (usage.cost !== undefined) return reply;
    // Behind an alias, only the reply says which model is billed.
    const prices =
      fixedPrices() ??
      (await listPrices(reply.model ?? model, usage.inputTokens)) ??
      (await listPrices(model, usage.inputTokens));
    return prices ? { ...reply, usage: { ...usage, cost: costOf(usage, prices) } } : reply;
  };
  return {
    ...backend,
    role,
    model,
    maxTokens: set.maxTokens,
    contextTokens: limitsOf(set).contextTokens,
    prices: tuning.prices,
    turn: queue ? (request, call) => queue(() => turn(request, call)) : turn,
    async learnFacts(signal) {
      const [limits, { window, prices }] = await Promise.all([
        learnLimits?.(signal),
        catalogued(model, backend.endpoint),
      ]);
      return { ...(limits ?? { contextTokens: limitsOf(set, window).contextTokens }), prices: fixedPrices() ?? prices };
    },
  };
}

/**
 * The seats with their models' real windows and prices. Call it only when a call is to be made or planned. With a
 * `signal` the endpoints are asked; without one, as in a dry run, nothing is sent.
 */
export function withModelFacts(seats: PanelSeat[], signal?: AbortSignal): Promise<Seat[]> {
  return Promise.all(seats.map(async (seat) => ({ ...seat, ...(await seat.learnFacts?.(signal)) })));
}

async function fillSeats(plans: SeatPlan[], options: PanelOptions): Promise<[Panel["seats"], Reached[]]> {
  checkPlans(plans);
  const queues = new Map(
    plans.map(({ provider, tuning }) => [provider, tuning.concurrency ? pLimit(tuning.concurrency) : undefined]),
  );
  const seats: PanelSeat[] = [];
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
