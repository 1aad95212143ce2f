import type { ModelPrice } from "@pydantic/genai-prices";
import type { ModelFacts } from "./limits.js";
import type { Prices } from "./model.js";

/** Some models cost more, for the whole call, once its input passes a size. */
function pricesOf(listed: ModelPrice, inputTokens: number): Prices | undefined {
  const price = (key: string) => {
    const one = listed[key];
    return typeof one === "object" ? (one.tiers.findLast(({ start }) => inputTokens > start)?.price ?? one.base) : one;
  };
  const [input, output] = [price("input_mtok"), price("output_mtok")];
  if (input === undefined || output === undefined) return undefined;
  return { input, output, cached: price("cache_read_mtok"), cache_write: price("cache_write_mtok") };
}

/**
 * A model's window and its prices in US dollars, from the data that ships in `@pydantic/genai-prices`. It is large, so
 * it is loaded by the first question. The package makes no request unless `updatePrices` is called, and it never is.
 */
export async function catalogued(model: string, endpoint: string, inputTokens = 0): Promise<ModelFacts> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  const name = model.toLowerCase().replace(/.*\//, "");
  const resold = findProvider({ providerId: "openrouter" })?.models.find(({ id }) => id.endsWith(`/${name}`));
  // The endpoint's own entry, else the maker's, else a reseller's, which also has the makers that the data lacks.
  const entries = [
    calcPrice({}, model, { providerApiUrl: endpoint }),
    calcPrice({}, name),
    resold && calcPrice({}, resold.id, { providerId: "openrouter" }),
  ].flatMap((entry) => entry ?? []);
  return {
    window: entries.map((entry) => entry.model.context_window).find(Boolean),
    prices: entries.map((entry) => pricesOf(entry.model_price, inputTokens)).find(Boolean),
  };
}
