import { log, password, select, text } from "@clack/prompts";
import { isLoopback, listModels, messageOf, parseBaseUrl, plainLine, probeSeat, ROLES, SeatError } from "@xp-gate/core";
import { mostCapableFirst, PRESETS, type Provider } from "@xp-gate/host";
import { seatsOf } from "./panel-file.js";
import { answerTo } from "./question.js";

type Preset = (typeof PRESETS)[number];
type Key = NonNullable<Provider["endpoint"]>["key"];

/** The faults that no other model of the provider would cure. */
const ACCOUNT_FAULTS = ["CODING_PLAN", "AUTH", "NO_CREDIT"];

function urlFault(typed = ""): string | undefined {
  try {
    const { username, password } = parseBaseUrl(typed, "This");
    return username || password ? "Leave the credentials out: the key is asked for next." : undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function askUrl(): Promise<Preset> {
  const typed = await answerTo(text({ message: "Its base URL", placeholder: "https://host/v1", validate: urlFault }));
  const { host, href } = parseBaseUrl(typed, "This");
  return { name: host.replace(/[^a-z\d.]+/g, "-"), label: host, baseUrl: href, variable: "DELPHI_API_KEY" };
}

async function askKey(baseUrl: string, usual: string, env: NodeJS.ProcessEnv): Promise<Key> {
  const options = [
    { value: "file", label: "In a file that only I can read", hint: "works in every host" },
    { value: "variable", label: "In an environment variable", hint: "desktop apps don't pass variables on" },
    { value: "none", label: "It needs no key" },
  ];
  const initialValue = isLoopback(baseUrl) ? "none" : "file";
  const place = await answerTo(select({ message: "Where is its key to be kept?", options, initialValue }));
  if (place === "none") return undefined;
  if (place === "file") {
    const validate = (typed = "") =>
      /^[!-~]+$/.test(typed.trim()) ? undefined : "Paste the key alone, with no spaces.";
    return { secret: (await answerTo(password({ message: "The key", validate }))).trim() };
  }
  const nameIn = (typed = "") => typed.trim().replace(/^\$\{?|\}$/g, "");
  // What was typed is never repeated: it may be the key itself.
  const validate = (typed?: string) => {
    if (!/^[A-Za-z_]\w*$/.test(nameIn(typed))) return "Give the variable's name, not the key.";
    return env[nameIn(typed)]?.trim()
      ? undefined
      : "That variable is not set in this shell. Name another, or set it and run init again.";
  };
  const variable = nameIn(await answerTo(text({ message: "The variable's name", initialValue: usual, validate })));
  return { secret: env[variable]?.trim() ?? "", variable };
}

/** Makes one tiny call, and says so if the endpoint refuses this key or this client, as a coding plan may. */
export async function refusesUs(provider: Provider, model: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  if (!provider.endpoint) return false;
  try {
    // A panel needs three different models. Only the first seat is called, so the others get their roles as ids.
    const [seat] = await seatsOf(new Map(ROLES.map((role, at) => [role, { provider, model: at ? role : model }])), env);
    if (seat) await probeSeat(seat, AbortSignal.timeout(20_000));
    return false;
  } catch (error) {
    const isRefusal = error instanceof SeatError && ACCOUNT_FAULTS.includes(error.code);
    if (isRefusal) log.error(plainLine(error.message));
    return isRefusal;
  }
}

/** The provider with its models, or with none if the user will type them. Undefined if they would choose again. */
async function withModels(
  { name, label, baseUrl, variable }: Preset,
  env: NodeJS.ProcessEnv,
): Promise<Provider | undefined> {
  const key = await askKey(baseUrl, variable, env);
  const provider = { name, title: label, endpoint: { baseUrl, key } };
  log.info("Asking for its models…");
  try {
    const models = await listModels({ baseUrl, apiKey: key?.secret ?? "", env }, new AbortController().signal);
    if (models.length > 0) return { ...provider, models };
    log.error("It lists no models.");
  } catch (error) {
    log.error(plainLine(messageOf(error)));
  }
  const options = [
    { value: true, label: "Choose the provider and the key again" },
    { value: false, label: "Go on, and type the models' ids" },
  ];
  return (await answerTo(select({ message: "What now?", options }))) ? undefined : { ...provider, models: [] };
}

/** Asks for one of the `known` providers or a new endpoint, until it is one that does not refuse us. */
export async function askProvider(known: Provider[], env: NodeJS.ProcessEnv): Promise<Provider> {
  const options = [
    ...known.map((provider) => ({ value: provider, label: plainLine(provider.title, 100) })),
    ...PRESETS.map((preset) => ({ value: preset, label: preset.label, hint: preset.baseUrl })),
    { value: null, label: "Another OpenAI-compatible URL" },
  ];
  for (;;) {
    const picked = await answerTo(select<Provider | Preset | null>({ message: "Which provider?", options }));
    const provider = picked && "models" in picked ? picked : await withModels(picked ?? (await askUrl()), env);
    if (!provider) continue;
    const [model = "unknown"] = [...mostCapableFirst(provider.models), ...provider.models];
    if (!(await refusesUs(provider, model, env))) return provider;
  }
}
