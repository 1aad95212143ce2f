import { isObject } from "../../json.js";
import { SeatError } from "../expert.js";
import { apiRoots, parseBaseUrl } from "./address.js";
import { valuesOf } from "./body.js";
import { judge, Refusal } from "./faults.js";
import { secretsOf } from "./secrets.js";
import { timingsOf } from "./timings.js";
import { type Access, exchange } from "./transport.js";
import { startWatch } from "./watch.js";

const TIMINGS = { ...timingsOf({ timeoutSeconds: 20 }), attemptMs: 40_000 };

async function modelsAt(root: string, access: Access, signal: AbortSignal): Promise<string[] | undefined> {
  const watch = startWatch(signal, TIMINGS);
  try {
    const { value } = await valuesOf(await exchange(access, root, watch, (api) => api.models.list())).next();
    const list: unknown = isObject(value) ? value.data : value;
    if (!Array.isArray(list)) return list === null ? [] : undefined;
    return [...new Set(list.flatMap((entry) => (typeof entry?.id === "string" ? [entry.id as string] : [])))];
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw judge(watch.signal.aborted ? watch.signal.reason : error, secretsOf(access));
  } finally {
    watch.end();
  }
}

/** The ids of the models that an endpoint offers, in its own order. A person is waiting, so nothing is retried. */
export async function listModels(
  endpoint: Pick<Access, "baseUrl" | "apiKey" | "env">,
  signal: AbortSignal,
): Promise<string[]> {
  const url = parseBaseUrl(endpoint.baseUrl, "The base URL");
  for (const root of apiRoots(url)) {
    const models = await modelsAt(root, { ...endpoint, baseUrl: url.href }, signal);
    if (models) return models;
  }
  throw new SeatError(
    "NOT_FOUND",
    "The endpoint has no list of models. Check the base URL, or name the models yourself.",
  );
}
