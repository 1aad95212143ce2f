import { findAgentClis } from "@xp-gate/agent-clis";
import { type Api, listModels, messageOf, parseBaseUrl } from "@xp-gate/core";
import { PRESETS } from "./presets.js";

/** Somewhere that a seat's model can come from. */
export interface Provider {
  /** As a seat's `provider` names it. */
  name: string;
  /** For a person. */
  title: string;
  /** Absent where the config needs no new entry: for an agent CLI, and for a provider that it has already. */
  endpoint?: {
    baseUrl: string;
    api?: Api;
    /** Without a `variable`, the key goes into a file. Absent for an endpoint that asks for none. */
    key?: { secret: string; variable?: string };
  };
  isAgentCli?: boolean;
  /** Empty when it gave no list. */
  models: string[];
}

export interface FoundProviders {
  /** The agent CLIs come first. */
  providers: Provider[];
  /** Why a CLI that is installed, or a key that is set, cannot be used. */
  faults: string[];
}

/** A provider if the preset's variable holds a key, or why it does not list its models. */
async function fromKey(
  preset: (typeof PRESETS)[number],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<(Provider | string)[]> {
  const { name, label, variable } = preset;
  const secret = env[variable]?.trim();
  if (!secret) return [];
  try {
    // A key that has a base URL beside it is a gateway's, and must not go to the vendor.
    const urlVariable = ["BASE_URL", "API_BASE"].map((end) => variable.replace("API_KEY", end)).find((one) => env[one]);
    const url = parseBaseUrl(urlVariable ? (env[urlVariable] ?? "") : preset.baseUrl, urlVariable ?? label);
    if (url.username || url.password) return [`${urlVariable} holds a login, which a config must not.`];
    const access = { baseUrl: url.href, api: name === "anthropic" ? ("anthropic-messages" as const) : undefined };
    const models = await listModels({ ...access, apiKey: secret, env }, signal);
    const title = `${urlVariable ? url.host : label}, with ${variable}`;
    return [{ name, title, endpoint: { ...access, key: { secret, variable } }, models }];
  } catch (error) {
    return [`${variable} is set, but lists no models. ${signal.aborted ? "No answer came." : messageOf(error)}`];
  }
}

/** Asks the logged-in agent CLIs, and the vendors whose usual variables hold a key, for their models. It calls none. */
export async function findProviders(env: NodeJS.ProcessEnv, patienceMs = 60_000): Promise<FoundProviders> {
  const signal = AbortSignal.timeout(patienceMs);
  const [clis, ...keys] = await Promise.all([
    findAgentClis(env, signal),
    ...PRESETS.map((one) => fromKey(one, env, signal)),
  ]);
  const fromClis = clis.flatMap(({ provider, title, state, models, fault = "" }): (Provider | string)[] => {
    if (state === "ready") return [{ name: provider, title: `your ${title} login`, isAgentCli: true, models }];
    return state === "not-installed" ? [] : [fault];
  });
  const found = [...fromClis, ...keys.flat()];
  return {
    providers: found.filter((one) => typeof one !== "string"),
    faults: found.filter((one) => typeof one === "string"),
  };
}
