import { log, password, select, text } from "@clack/prompts";
import { isLoopback, listModels, messageOf, parseBaseUrl, plainLine } from "@xp-gate/core";
import { PRESETS } from "./presets.js";
import { answerTo } from "./question.js";

export interface Provider {
  name: string;
  baseUrl: string;
  /** Without a `variable`, the key goes into a file. Absent for an endpoint that asks for none. */
  key?: { secret: string; variable?: string };
  /** Empty when the endpoint gave no list. */
  models: string[];
}

function urlFault(typed = ""): string | undefined {
  try {
    const { username, password } = parseBaseUrl(typed, "This");
    return username || password ? "Leave the credentials out: the key is asked for next." : undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function askEndpoint(): Promise<{ name: string; baseUrl: string; variable: string }> {
  const presets = PRESETS.map((preset) => ({ value: preset, label: preset.label, hint: preset.baseUrl }));
  const options = [...presets, { value: null, label: "Another OpenAI-compatible URL" }];
  const preset = await answerTo(select<(typeof PRESETS)[number] | null>({ message: "Which provider?", options }));
  if (preset) return preset;
  const typed = await answerTo(text({ message: "Its base URL", placeholder: "https://host/v1", validate: urlFault }));
  const url = parseBaseUrl(typed, "This");
  return { name: url.host.replace(/[^a-z\d.]+/g, "-"), baseUrl: url.href, variable: "DELPHI_API_KEY" };
}

async function askKey(baseUrl: string, usual: string, env: NodeJS.ProcessEnv): Promise<Provider["key"]> {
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

/** Asks for an endpoint and its key until it gives its models, or the user will type them. */
export async function askProvider(env: NodeJS.ProcessEnv): Promise<Provider> {
  for (;;) {
    const { name, baseUrl, variable } = await askEndpoint();
    const provider = { name, baseUrl, key: await askKey(baseUrl, variable, env) };
    log.info("Asking for its models…");
    try {
      const models = await listModels(
        { baseUrl, apiKey: provider.key?.secret ?? "", env },
        new AbortController().signal,
      );
      if (models.length > 0) return { ...provider, models };
      log.error("It lists no models.");
    } catch (error) {
      log.error(plainLine(messageOf(error)));
    }
    const options = [
      { value: true, label: "Choose the provider and the key again" },
      { value: false, label: "Go on, and type the models' ids" },
    ];
    if (!(await answerTo(select({ message: "What now?", options })))) return { ...provider, models: [] };
  }
}
