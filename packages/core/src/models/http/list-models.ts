import { isObject } from "../../json.js";
import { SeatError } from "../faults.js";
import type { ModelFacts } from "../limits.js";
import type { Call } from "../model.js";
import { timingsOf } from "../timings.js";
import { watched } from "../watch.js";
import type { Access } from "./access.js";
import { apiRoots, parseBaseUrl } from "./address.js";
import { type Api, apiOf } from "./api.js";
import { Connection } from "./connection.js";
import { judge } from "./faults.js";
import { FORMATS } from "./formats.js";
import { countOf, type Fields, fieldsOf, listOf, textOf } from "./json.js";
import { Refusal } from "./refusal.js";
import { secretsOf } from "./secrets.js";

const TIMINGS = { ...timingsOf({ timeoutSeconds: 20 }), attemptMs: 40_000 };
const MOST_PAGES = 50;

/** The query for the page after this one, in Google's, Anthropic's or OpenAI's way. Empty after the last page. */
function nextQuery(page: Fields, lastId: string, api: Api): string {
  const token = textOf(page.nextPageToken ?? page.next_page_token);
  if (token) return `?pageToken=${encodeURIComponent(token)}`;
  const cursor = page.has_more === true && (textOf(page.last_id) || lastId);
  return cursor ? `?${api === "anthropic-messages" ? "after_id" : "after"}=${encodeURIComponent(cursor)}` : "";
}

/** The entries of the list of models by their ids, or undefined when the reply is no such list. */
export async function modelsAt(
  root: string,
  access: Access,
  api: Api,
  call: Call,
): Promise<Map<string, Fields> | undefined> {
  const headers = (await FORMATS[api]()).headers(access);
  const models = new Map<string, Fields>();
  let query = "";
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const connection = new Connection(access, headers, call);
    const page = await connection.json(`${root}/models${query}`).finally(connection.close);
    const list = isObject(page) ? page.data : page;
    if (pages === 0 && list !== null && !Array.isArray(list)) return undefined;
    const known = models.size;
    const listed = listOf(list).filter(({ id }) => textOf(id));
    for (const entry of listed) models.set(textOf(entry.id), entry);
    query = nextQuery(fieldsOf(page), textOf(listed.at(-1)?.id), api);
    // A server that ignores the cursor sends the same page again.
    if (!query || models.size === known) break;
  }
  return models;
}

/** The names that OpenRouter and Kimi, Anthropic and LiteLLM, Groq, and Mistral give the window. */
const WINDOW_FIELDS = ["context_length", "max_input_tokens", "context_window", "max_context_length"];

/** What an entry of the list says. Prices are read in OpenRouter's shape, as text and for one token. */
export function factsIn(entry: Fields = {}): ModelFacts {
  const perMillion = (name: string) => {
    const price = Number.parseFloat(textOf(fieldsOf(entry.pricing)[name])) * 1e6;
    return Number.isFinite(price) && price >= 0 ? Number(price.toPrecision(12)) : undefined;
  };
  const [input, output] = [perMillion("prompt"), perMillion("completion")];
  const cache = { cached: perMillion("input_cache_read"), cache_write: perMillion("input_cache_write") };
  return {
    window: WINDOW_FIELDS.map((name) => Math.floor(countOf(entry[name]))).find(Boolean),
    prices: input === undefined || output === undefined ? undefined : { input, output, ...cache },
  };
}

/** The ids of the models that an endpoint offers, in its own order. A person is waiting, so nothing is retried. */
export async function listModels(
  endpoint: Pick<Access, "baseUrl" | "apiKey" | "env"> & { api?: Api },
  signal: AbortSignal,
): Promise<string[]> {
  const url = parseBaseUrl(endpoint.baseUrl, "The base URL");
  const access = { ...endpoint, baseUrl: url.href };
  for (const root of apiRoots(url)) {
    try {
      const models = await watched({ signal }, TIMINGS, (call) => modelsAt(root, access, apiOf(access), call));
      if (models) return [...models.keys()];
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw judge(error, secretsOf(access));
    }
  }
  throw new SeatError(
    "NOT_FOUND",
    "The endpoint has no list of models. Check the base URL, or name the models yourself.",
  );
}
