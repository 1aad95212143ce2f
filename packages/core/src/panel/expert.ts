import type { Channel, Role } from "../terms.js";

export type JsonSchema = Record<string, unknown>;

export interface Prompt {
  role: Role;
  /** `round-N`, `specification` or `probe`. */
  step: string;
  system: string;
  user: string;
  /** The reply's shape, valid in strict structured output and equal in every round, so that caches hold. */
  schema?: JsonSchema;
  /** The same shape with bounded lengths and this ballot's ids, for back ends that compile a grammar. */
  grammar?: JsonSchema;
}

export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Absent when neither the provider nor the config gives a price. */
  cost?: number;
}

export interface Reply {
  /** The answer, without reasoning that the provider sent apart from it. */
  text: string;
  /** The model that answered, by the provider's reply or the host's record. Never the model's own word. */
  model: string | null;
  /** Zeros when the provider reported none. */
  usage: Usage;
  /** The output limit ended the reply. */
  cutOff: boolean;
}

export interface Call {
  signal: AbortSignal;
  /** Output tokens so far, reasoning included. */
  onTokens?: (tokens: number) => void;
  /** What the call is waiting for, in a few words: a retry, a download. */
  onStatus?: (status: string) => void;
  /** Reports an attempt that was paid for and that the back end threw away. */
  onWasted?: (usage: Usage) => void;
}

/** Takes a prompt to one model. It retries what can pass, and otherwise throws a `SeatError`. */
export type Expert = (prompt: Prompt, call: Call) => Promise<Reply>;

/** The one failure that the protocol acts on: it splits the subject further and asks again. */
export const CONTEXT_OVERFLOW = "CONTEXT_OVERFLOW";

/** A seat gave no answer. The message says what happened and what to do, and holds no key. */
export class SeatError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** One model and the way to it. */
export interface Backend {
  /** Where prompts go, fit to show and stable between runs: a URL without credentials, or a host's route. */
  endpoint: string;
  channel: Channel;
  contextTokens?: number;
  /** The most that one reply may take of the window. */
  maxTokens?: number;
  ask: Expert;
}

/** Per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cached?: number;
}

export interface Seat extends Backend {
  role: Role;
  /** As the config has it. */
  model: string;
  contextTokens: number;
  prices?: Prices;
}

export interface ModelChoice {
  provider: string;
  model: string;
}

/** What the config says about a seat that a source takes. */
interface SourceSettings extends Pick<Backend, "contextTokens" | "maxTokens"> {
  temperature?: number;
  /** Where a relative path in the model's name starts: the config file's folder. */
  folder?: string;
}

/** Models that are reached without a base URL: a host's own model service, or the embedded panel. */
export interface ModelSource {
  /** `embedded`, or a host's name. */
  name: string;
  /** The three models that this source would seat. A host's panel is used in place of the config's. */
  panel?: Record<Role, ModelChoice>;
  /** The back end for a provider that is this source's own, else undefined. Makes no model call. */
  backend(choice: ModelChoice, settings: SourceSettings): Promise<Backend | undefined>;
  /** Frees what the calls of one review took. */
  close?(): Promise<void>;
}

/** Closes every source. One that fails to close changes no outcome. */
export async function closeSources(sources: ModelSource[] = []): Promise<void> {
  await Promise.allSettled(sources.map((source) => source.close?.()));
}
