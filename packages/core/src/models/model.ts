import type { Channel, Effort, Role } from "../terms.js";

export type JsonSchema = Record<string, unknown>;

export interface Tool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, so it may not parse. */
  arguments: string;
}

/** What a model said in one turn. */
export interface Said {
  /** Without reasoning that the provider sent apart from it. */
  text: string;
  /** Any call makes it a tool turn, whatever the text says. */
  toolCalls: ToolCall[];
  /** Reasoning, signatures and whatever else the provider wants back, as JSON. Only its own back end reads it. */
  state?: unknown;
}

export type Message =
  /** `isOpening` marks the subject, which is the same in every round: the place for a vendor's cache mark. */
  | { from: "user"; text: string; isOpening?: boolean }
  | ({ from: "model" } & Said)
  | { from: "tool"; callId: string; name: string; text: string };

/** A conversation so far. It only ever grows at its end, which is what every vendor's cache needs. */
export interface TurnRequest {
  role: Role;
  /** `round-N`, `specification` or `probe`. */
  step: string;
  system: string;
  /** The first is from the user. Several from the user may follow each other. */
  messages: Message[];
  /** The same list in every turn of a conversation. */
  tools: Tool[];
  /** The level's default. A seat whose config names its own effort replaces it. Absent: the model's default. */
  effort?: Effort;
  /** The answer is due. The tools stay declared, and a back end that compiles a grammar holds the reply to it. */
  mustAnswer?: boolean;
  /** The answer's shape, valid in strict structured output and equal in every round, so that caches hold. */
  schema?: JsonSchema;
  /** The same shape with bounded lengths and this ballot's ids, for back ends that compile a grammar. */
  grammar?: JsonSchema;
  /** The text under review, chunk by chunk, for a back end that can restrict quotes to it. The messages have it too. */
  subject?: string[];
}

export interface Usage {
  /** Tokens read from the cache and written to it included. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens?: number;
  outputTokens: number;
  /** Absent when neither the provider nor the config gives a price. */
  cost?: number;
}

export interface Turn extends Said {
  /** The model that answered, by the provider's reply or the host's record. Never the model's own word. */
  model: string | null;
  /** Zeros when the provider reported none. */
  usage: Usage;
  /** The output limit ended the turn. */
  cutOff: boolean;
}

/** Our side of a tool loop that an agent runs. When a function here throws, the agent stops and throws the same. */
export interface ToolLoop {
  /** What the agent starts from, in place of the request's messages. It has the look-ups of any earlier attempt. */
  transcript(): Message[];
  runTool(call: ToolCall): Promise<string>;
  /** Reports each turn of the agent's model, the last one too, after that turn's calls have been answered. */
  onTurn(turn: Pick<Turn, "model" | "usage">): void;
}

/** How a caller stops a turn, and hears of it meanwhile. */
export interface Call {
  signal: AbortSignal;
  /** Output tokens so far, reasoning included. */
  onTokens?: (tokens: number) => void;
  /** A sign of life that brought no text, such as a keep-alive. */
  onAlive?: () => void;
  /** What the call is waiting for, in a few words: a retry, a download. */
  onStatus?: (status: string) => void;
  /** Reports a request that was paid for and that the back end threw away. */
  onWasted?: (usage: Usage) => void;
  /** For a back end that runs its own tool loop. */
  toolLoop?: ToolLoop;
}

export type TakeTurn = (request: TurnRequest, call: Call) => Promise<Turn>;

/** One model and the way to it. */
export interface Model {
  /** Where prompts go, fit to show and stable between runs: a URL without credentials, or a host's route. */
  endpoint: string;
  channel: Channel;
  contextTokens?: number;
  /** The most that one reply may take of the window. */
  maxTokens?: number;
  /** What would be fetched from a model hub and loaded. A tracked config needs the user's consent to name it. */
  download?: string;
  /** It is an agent: its `turn` calls tools through `call.toolLoop`, as often as it needs, and gives the last reply. */
  runsOwnToolLoop?: boolean;
  /** One attempt. It throws a `PassingFault` where another may succeed, and otherwise a `SeatError`. */
  turn: TakeTurn;
  /** The window that the server really gives this model, if it tells. It costs nothing and never throws. */
  window?(signal: AbortSignal): Promise<number | undefined>;
}

/** Per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cached?: number;
  cache_write?: number;
}

/** A model in a role. Its `turn` has the retries and the timers around it. */
export interface Seat extends Model {
  role: Role;
  /** As the config has it. */
  model: string;
  contextTokens: number;
  prices?: Prices;
}

/** All the text of a request, for counting tokens. */
export function textOfRequest({ system, messages }: Pick<TurnRequest, "system" | "messages">): string {
  const argumentsOf = (message: Message) => (message.from === "model" ? message.toolCalls : []).map((c) => c.arguments);
  return [system, ...messages.flatMap((message) => [message.text, ...argumentsOf(message)])].join("\n");
}

/** For a model that names no output limit of its own. */
const USUAL_REPLY = 8192;

/** The tokens of a seat's window that a prompt may take. The reply gets a quarter of it at most. */
export function promptRoom({ contextTokens, maxTokens = USUAL_REPLY }: Seat): number {
  return contextTokens - Math.min(maxTokens, contextTokens / 4);
}
