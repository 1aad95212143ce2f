// What a model's id says of it. These guesses only shape a proposal and its warnings: any model may take a seat.

/** In the order in which they are proposed. */
const VENDORS = Object.entries({
  Anthropic: /claude|^(opus|sonnet|haiku)\b/,
  OpenAI: /^(gpt-|o\d|chatgpt)/,
  Google: /gemini|gemma/,
  DeepSeek: /deepseek/,
  Moonshot: /kimi|moonshot/,
  Zhipu: /glm/,
  Alibaba: /qwen|qwq/,
  xAI: /grok/,
  MiniMax: /minimax/,
  Mistral: /stral|mixtral/,
  Meta: /llama/,
});
export const VENDOR_NAMES = VENDORS.map(([name]) => name);

/** A model with fewer billions of parameters is called too small. */
const FEWEST_BILLIONS = 14;
const SIZE = /(?<![a-z\d.])e?(?:(\d+)x)?(\d+(?:\.\d+)?b|\d{2,3}m)\b/g;
const SIZES_AND_DATES = /\d+(?:\.\d+)?[bmk]\b|\d{4,}(?:-\d\d)*|\d\d-\d{4}|\b0\d-\d\d/g;

/** No chat model; or one whose price is ten times the usual, or is paid with what it is sent. */
const NEVER_PROPOSED =
  /embed|rerank|tts|whisper|audio|speech|transcri|realtime|live|image|video|vision|ocr|omni|moderation|guard|search|robot|computer|-(vl|mt|asr|math)\b|\dv\b|[:-](free|batch)$|^(gpt-|o\d).*-pro\b/;
const LIGHT = /\b(mini|lite|flashx?|haiku|air|small|turbo|distill|instant|fast|chat|gemma|oss)\b/;
const FLAGSHIP = /\b(opus|max|pro|large)\b/;

/** Without the gateway's prefix. */
const nameOf = (id: string) => id.toLowerCase().replace(/.*\//, "");

export function vendorOf(id: string): string | undefined {
  return VENDORS.find(([, pattern]) => pattern.test(nameOf(id)))?.[0];
}

export function isTooSmall(id: string): boolean {
  const billions = [...nameOf(id).matchAll(SIZE)].map(
    ([, experts = 1, size = ""]) => (Number(experts) * Number.parseFloat(size)) / (size.endsWith("m") ? 1000 : 1),
  );
  return billions.length > 0 ? Math.max(...billions) < FEWEST_BILLIONS : /nano|tiny|smol/.test(nameOf(id));
}

function versionOf(name: string): number {
  const [, major = 0, minor = 0] = /(\d+)(?:[.-](\d+))?/.exec(name.replace(SIZES_AND_DATES, "")) ?? [];
  return Number(`${major}.${minor}`);
}

/** Those of one vendor's models that can review: full ones before light ones, then the newest, then the flagship. */
export function mostCapableFirst(ids: string[]): string[] {
  const has = (pattern: RegExp, id: string) => Number(pattern.test(nameOf(id)));
  return ids
    .filter((id) => !has(NEVER_PROPOSED, id) && !isTooSmall(id))
    .sort(
      (a, b) =>
        has(LIGHT, a) - has(LIGHT, b) ||
        versionOf(nameOf(b)) - versionOf(nameOf(a)) ||
        has(FLAGSHIP, b) - has(FLAGSHIP, a) ||
        // A longer id is a dated copy or a special edition.
        nameOf(a).split("-").length - nameOf(b).split("-").length,
    );
}

/** What weakens a panel of these models. */
export function panelWarnings(ids: string[]): string[] {
  const shared = VENDOR_NAMES.flatMap((vendor) => {
    const own = ids.filter((id) => vendorOf(id) === vendor);
    return own.length > 1
      ? `${new Intl.ListFormat("en-GB").format(own)} share a vendor, ${vendor}, so they may miss the same faults.`
      : [];
  });
  const small = ids
    .filter(isTooSmall)
    .map((id) => `${id} is too small to judge: seat a model of ${FEWEST_BILLIONS}B parameters or more.`);
  return [...shared, ...small];
}
