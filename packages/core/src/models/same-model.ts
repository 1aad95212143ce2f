// The one rule by which a review and the gates tell whether two seats had the same model. It imports nothing.

export interface ModelNames {
  asked: string;
  /** By the provider's reply or the host's record. Null when neither says. */
  answered: string | null;
}

/** A date, as `-2024-08-06`, `-20240806`, `-0613` or `-08-2024`, or Google's `-001`. */
const VERSION = /-(20\d\d-?\d\d-?\d\d|\d\d-20\d\d|\d\d-\d\d|\d{6}|\d{4}|00\d)$/;
/** Suffixes that choose a route, a price or a setting. Any other tag, such as Ollama's `:8b`, is part of the name. */
const ROUTING =
  /(?::(?:free|nitro|floor|online|exacto|extended|beta|thinking|fastest|cheapest|cloud)|[-:@]latest|@default|-maas|\[1m\])+$/;
/** Bedrock's `region.vendor.model-v1:0`. */
const BEDROCK =
  /^(?:[a-z-]+\.)?(ai21|amazon|anthropic|cohere|deepseek|google|meta|minimax|mistral|moonshot(?:ai)?|nvidia|openai|qwen|writer|zai)\.(.+?)(?:-v1|-v?\d:\d(?::\w+)?)?$/;

/** Without what gateways and clouds put around a model's name. */
function bare(id: string): string {
  const name = id.replace(/^.*\//, "").replace(ROUTING, "");
  const [, vendor, model = name] = BEDROCK.exec(name) ?? [];
  // Bedrock has `deepseek.r1`, and Vertex has a revision before the date, as in `-v2@20241022`.
  return vendor === "deepseek" ? `deepseek-${model}` : model.replace(/^(claude.*)-v\d(?=@)|^(nova-.*)-v1$/, "$1$2");
}

/** A name in one spelling, and its version, which is empty where it has none. */
function partsOf(id: string): { model: string; version: string } {
  const lower = id.trim().toLowerCase();
  // In a file's path, the folders may be all that tells two apart.
  if (lower.endsWith(".gguf")) return { model: lower, version: "" };
  const name = bare(lower).replace(/[._:@ ]/g, "-");
  const model = name
    .replace(VERSION, "")
    .replace(/^claude-([\d-]+)-([a-z]+)/, "claude-$2-$1")
    .replace(/^(claude-[a-z]+-\d)-0$/, "$1")
    .replace(/(?<=[a-z])-(?=\d)/g, "");
  return { model, version: VERSION.exec(name)?.[1]?.replaceAll("-", "") ?? "" };
}

/** Whether the model that answered is the one asked for, in any spelling and of any date. */
export function gotWhatItAsked({ asked, answered }: ModelNames): boolean {
  const [wanted, got] = [partsOf(asked).model, partsOf(answered ?? asked).model];
  // Claude Code takes the name of a family, such as `opus`, for its newest model.
  return got === wanted || got.replace(/^claude-([a-z]+).*/, "$1") === wanted;
}

/**
 * `same`: one model, as far as names can show. `versions`: two dated versions of one model that the user asked for by
 * name, which is allowed. A name with no date may stand for any version, so it is `same` beside each. So is a seat that
 * landed on another's model unasked, whatever the date.
 */
export function compareModels(one: ModelNames, other: ModelNames): "same" | "versions" | "different" {
  const asked = compareNames(one.asked, other.asked);
  const answered = compareNames(one.answered ?? one.asked, other.answered ?? other.asked);
  if (asked === "same") return "same";
  return answered === "versions" && !(gotWhatItAsked(one) && gotWhatItAsked(other)) ? "same" : answered;
}

function compareNames(one: string, other: string): ReturnType<typeof compareModels> {
  const [first, second] = [partsOf(one), partsOf(other)];
  if (first.model !== second.model) return "different";
  return first.version && second.version && first.version !== second.version ? "versions" : "same";
}

/** The first two seats whose models compare so. */
export function pairThatIs<T extends ModelNames>(kind: "same" | "versions", seats: T[]): [T, T] | undefined {
  const pairs = seats.flatMap((one, at) => seats.slice(at + 1).map((other): [T, T] => [one, other]));
  return pairs.find(([one, other]) => compareModels(one, other) === kind);
}

export function versionWarnings(seats: ModelNames[]): string[] {
  const pair = pairThatIs("versions", seats);
  if (!pair) return [];
  return [`${pair[0].asked} and ${pair[1].asked} are two versions of one model, so they may miss the same faults.`];
}
