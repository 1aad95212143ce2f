import { DelphiConfigError, DelphiInputError, DelphiSetupError } from "../../errors.js";
import { isLoopback, parseBaseUrl } from "../../models/http/address.js";
import { compareModels } from "../../models/same-model.js";
import type { ModelChoice } from "../../models/source.js";
import type { TimingSettings } from "../../models/timings.js";
import { ROLES, type Role } from "../../terms.js";
import type { Origin } from "../file.js";
import { shown } from "../jsonc.js";
import type { ProviderSettings, SeatSettings } from "../schema.js";
import type { AgentDirectory } from "./agents.js";
import type { Lineup, Placed } from "./lineup.js";
import { isPlaceholder, variable } from "./references.js";
import type { Route } from "./route.js";

/** Who is to take a seat, before any key is read or any source is asked. */
export interface SeatPlan extends ModelChoice {
  role: Role;
  /** The start of a message about this seat. */
  place: string;
  tuning: Pick<
    ProviderSettings,
    "context_tokens" | "max_tokens" | "effort" | "temperature" | "prices" | "concurrency"
  > &
    TimingSettings;
  /** Whether a host or the embedded panel may claim the seat. */
  offered: boolean;
  route?: Route;
  /** The config file that names the seat. */
  origin?: Origin;
}

export function planFromSource(name: string, panel: Record<Role, ModelChoice>): SeatPlan[] {
  return ROLES.map((role) => ({
    ...panel[role],
    role,
    place: `The ${name} panel's ${role} seat`,
    tuning: {},
    offered: true,
  }));
}

export function planFromFlags(baseUrl: string | undefined, models: string[], env: NodeJS.ProcessEnv): SeatPlan[] {
  if (!baseUrl) throw new DelphiInputError("--models needs --base-url: the endpoint that serves them.");
  if (models.length !== ROLES.length) {
    throw new DelphiConfigError(`--base-url needs exactly three models and has ${models.length}. Give --models a,b,c.`);
  }
  const origin = { path: "", trusted: true };
  const needsKey = variable(env, "DELPHI_API_KEY") || !isLoopback(parseBaseUrl(baseUrl, "--base-url").href);
  const route = {
    baseUrl: { value: baseUrl, origin, place: "--base-url" },
    apiKey: needsKey ? { value: "{env:DELPHI_API_KEY}", origin, place: "--base-url" } : undefined,
    headers: [],
    body: [],
  };
  return ROLES.map((role, at) => {
    const model = models[at]?.trim() ?? "";
    return { role, provider: "", model, place: `--models: the ${role} seat`, tuning: {}, offered: false, route };
  });
}

function writtenIn<S extends Placed<object>, K extends keyof S & string>(
  settings: S | undefined,
  key: K,
  origin: Origin,
) {
  return settings?.[key] ? [{ value: settings[key], origin, place: `${settings.place}.${key}` }] : [];
}

function choiceOf({ provider, model = "", place }: Placed<SeatSettings>): ModelChoice {
  if (provider || !model) return { provider: provider ?? "", model };
  throw new DelphiSetupError(`${place} has no provider. Set "provider" to a name under "providers".`);
}

export function planFromLineup({ file, seats, providerFor }: Lineup, agents: AgentDirectory): SeatPlan[] {
  return ROLES.map((role) => {
    const seat = seats[role];
    const agent = seat.provider && seat.model ? undefined : seat.agent || seat.agent_name;
    const choice = agent ? agents.choiceOf(agent, seat.place) : choiceOf(seat);
    const provider = providerFor(choice.provider);
    const [baseUrl] = writtenIn(provider, "base_url", file);
    const [apiKey] = writtenIn(provider, "api_key", file);
    const own: Route | undefined = baseUrl && { baseUrl, apiKey, headers: [], body: [] };
    const base = own ?? (agent ? agents.routeOf(choice) : undefined);
    const route = base && {
      baseUrl: base.baseUrl,
      api: provider?.api ?? base.api,
      apiKey: apiKey ?? base.apiKey,
      headers: [...base.headers, ...writtenIn(provider, "headers", file), ...writtenIn(seat, "headers", file)],
      body: [...writtenIn(provider, "body", file), ...writtenIn(seat, "body", file)],
    };
    const tuning = {
      context_tokens: seat.context_tokens ?? provider?.context_tokens,
      max_tokens: seat.max_tokens ?? provider?.max_tokens,
      effort: seat.effort ?? provider?.effort,
      temperature: seat.temperature ?? provider?.temperature,
      prices: seat.prices ?? provider?.prices,
      concurrency: provider?.concurrency,
      timeoutSeconds: provider?.timeout_seconds,
      retryWaitSeconds: provider?.retry_wait_seconds,
    };
    return {
      provider: (!agent && provider?.name) || choice.provider,
      model: choice.model,
      role,
      place: seat.place,
      tuning,
      offered: Boolean(agent) || !own,
      route,
      origin: file,
    };
  });
}

/** The rules of the panel that can be seen before a call. */
export function checkPlans(plans: SeatPlan[]): void {
  for (const plan of plans) {
    const { place, model, provider, tuning } = plan;
    const refuse = (fault: string) => new DelphiConfigError(`${place} ${fault}.`);
    if (!model.trim()) throw refuse('has no model. Give it a "provider" and a "model"');
    const placeholder = [model, provider].find(isPlaceholder);
    if (placeholder)
      throw refuse(`still has the placeholder "${shown(placeholder)}". Write the real name in its place`);
    const twin = plans.find(
      (other) => compareModels({ asked: other.model, answered: null }, { asked: model, answered: null }) === "same",
    );
    if (twin && twin !== plan) {
      throw refuse(`has the same model as the ${twin.role} seat, "${shown(model)}". Choose three distinct models`);
    }
    if (tuning.context_tokens && tuning.max_tokens && tuning.max_tokens >= tuning.context_tokens) {
      throw refuse("leaves no room for the prompt. Set max_tokens well below context_tokens");
    }
  }
}
