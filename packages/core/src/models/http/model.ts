import { catalogued } from "../catalogue.js";
import { SeatError } from "../faults.js";
import { FREE, type Limits, limitsOf } from "../limits.js";
import type { Call, Model, Prices, Turn, TurnRequest } from "../model.js";
import type { Access } from "./access.js";
import { apiRoots, isLoopback, parseBaseUrl } from "./address.js";
import { type Api, apiOf } from "./api.js";
import { ask, type EndpointModel, isCutOff, reportWaste, rootOf } from "./attempts.js";
import { dialectMemory } from "./dialect-memory.js";
import type { Reply } from "./format.js";
import { factsIn, modelsAt } from "./list-models.js";
import { cappedLimit, type Question } from "./question.js";
import { scrub, scrubAll, secretsOf } from "./secrets.js";
import { ANSWER_MS, askWindow, checkWindow, isSelfHosted, type Window } from "./window.js";

interface HttpSettings extends Access, Partial<Limits>, Pick<Question, "model" | "temperature" | "body"> {
  api?: Api;
  /** Where dialects are kept between runs. */
  dialectFile?: string;
}

export interface HttpModel extends Model {
  /** The limits by the server, its list of models or the catalogue. With no `signal`, nothing is sent. */
  learnLimits(signal?: AbortSignal): Promise<Limits>;
  /** What the endpoint itself has said that the model costs. */
  ownPrices(): Prices | undefined;
}

const PROBE_TOKENS = 256;

/** The output limit came before the first word of the answer. */
function ranOutThinking(reply: Reply): boolean {
  const said = reply.text.replace(/^\s*<(think|thinking|thought|reasoning)>[\s\S]*?(?:<\/\1>|$)/i, "");
  return isCutOff(reply) && said.trim() === "" && reply.toolCalls.length === 0;
}

function turnOf(reply: Reply, prompt: TurnRequest, secrets: string[]): Turn {
  const { text, toolCalls, model } = reply;
  // Vendors want their reasoning back only where there are tools, and it is long, so it is not stored otherwise.
  const state = prompt.tools.length > 0 ? { state: reply.turn } : {};
  return {
    ...scrubAll({ text, toolCalls, model, ...state }, secrets),
    usage: reply.usage ?? { inputTokens: 0, cachedTokens: 0, outputTokens: 0 },
    cutOff: isCutOff(reply),
  };
}

/** One model behind an HTTP endpoint, in any wire format. Nothing is loaded or read before the first call. */
export function httpModel(settings: HttpSettings): HttpModel {
  const { model, temperature, body } = settings;
  const url = parseBaseUrl(settings.baseUrl, "The base URL");
  const access = { ...settings, baseUrl: url.href };
  const api = apiOf(access);
  const secrets = secretsOf(access);
  const roots = apiRoots(url);
  const endpoint = scrub(roots[0], secrets);
  // Each format has a dialect of its own. In the file, the default format's has the bare endpoint.
  const memory = dialectMemory(settings.dialectFile, api === "openai-chat" ? endpoint : `${endpoint} ${api}`, model);
  const target: EndpointModel = { access, api, roots, secrets, memory };
  /** As told in this run. One from an earlier run may be out of date, and must not cost a paid reply. */
  let told: Window | undefined;
  let catalogueWindow: number | undefined;

  /** A server of the user's own may be set up anew at any time, so it is asked in each run. A vendor is asked once. */
  const isAskedEachRun = () => isSelfHosted(url) || memory.recall().toldWindow !== undefined;

  async function askEndpoint(signal: AbortSignal, isOwnServer: boolean): Promise<void> {
    const root = rootOf(target, memory.recall());
    const asking = { ...access, headers: { ...access.headers, "x-delphi-step": "window" } };
    const patience = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]);
    const listing = modelsAt(root, asking, api, { signal: patience }).catch(() => undefined);
    if (isOwnServer) told = (await askWindow(access, root, model, listing, signal)) ?? told;
    if (told) memory.keep({ toldWindow: told.tokens });
    const list = await listing;
    if (list) memory.keep({ listed: factsIn(list.get(model)) });
  }

  async function window(signal: AbortSignal): Promise<number | undefined> {
    if (!told && isAskedEachRun()) await askEndpoint(signal, true);
    return memory.recall().toldWindow;
  }

  function limits(): Limits {
    const { toldWindow, listed } = memory.recall();
    const contextTokens =
      settings.contextTokens && Math.min(settings.contextTokens, toldWindow ?? Number.POSITIVE_INFINITY);
    return limitsOf({ contextTokens, maxTokens: settings.maxTokens }, toldWindow ?? listed?.window ?? catalogueWindow);
  }

  function ownPrices(): Prices | undefined {
    const { toldWindow, listed } = memory.recall();
    // A server on this machine that tells its window runs the model itself, and is no gateway to a paid one.
    return listed?.prices ?? (toldWindow && isLoopback(url.href) ? FREE : undefined);
  }

  async function learnLimits(signal?: AbortSignal): Promise<Limits> {
    const asked = signal && (isAskedEachRun() ? window(signal) : memory.recall().listed || askEndpoint(signal, false));
    [{ window: catalogueWindow }] = await Promise.all([catalogued(model, endpoint), asked]);
    return limits();
  }

  /** A whole reply from a model that had all of the prompt before it. */
  async function within(limit: number, prompt: TurnRequest, call: Call): Promise<Reply> {
    checkWindow(told, prompt);
    const reply = await ask(
      target,
      { model, prompt, limit: Math.min(limit, told?.tokens ?? limit), temperature, body },
      call,
    );
    if (reply.isFromOllama && !told) await askEndpoint(call.signal, true);
    try {
      checkWindow(told, prompt, reply.usage ?? undefined);
    } catch (overflow) {
      reportWaste(reply, prompt, call);
      throw overflow;
    }
    return reply;
  }

  /** Asks once more, with a higher output limit, when reasoning took the whole reply. */
  async function withRoomToThink(prompt: TurnRequest, call: Call): Promise<Reply> {
    const { raisedLimit } = memory.recall();
    const from = limits().maxTokens;
    const usual = raisedLimit?.from === from ? raisedLimit.to : from;
    const first = await within(usual, prompt, call);
    if (!ranOutThinking(first)) return first;
    reportWaste(first, prompt, call);
    call.onStatus?.("reasoning took the whole reply, asking again with more room");
    const raised = Math.max(2 * usual, Math.min(4 * usual, 32_000));
    const second = await within(raised, prompt, call);
    if (ranOutThinking(second)) {
      reportWaste(second, prompt, call);
      throw new SeatError(
        "REASONING_EXHAUSTED",
        `The model spent its whole output on reasoning twice, the second time with max_tokens ${cappedLimit(raised, memory.recall())}. ` +
          "Raise max_tokens for this seat, lower its effort, or seat another model.",
      );
    }
    memory.keep({ raisedLimit: { from, to: raised } });
    return second;
  }

  async function turn(prompt: TurnRequest, call: Call): Promise<Turn> {
    const isProbe = prompt.step === "probe";
    const reply = await (isProbe
      ? within(Math.min(limits().maxTokens, PROBE_TOKENS), prompt, call)
      : withRoomToThink(prompt, call));
    return turnOf(reply, prompt, secrets);
  }

  const channel = isLoopback(url.href) ? "local" : "external";
  return { endpoint, channel, ...limitsOf(settings), turn, window, learnLimits, ownPrices };
}
