import { type Call, estimateTokens, type ModelChoice, type TurnRequest, type Usage } from "@xp-gate/core";
import type { Failure } from "@xp-gate/host";

export interface SeatModel extends ModelChoice {
  maxTokens?: number;
  /** The names of the variants among which an effort chooses. */
  variants: string[];
}

/** The reasons for a reply's end that leave it usable. */
export const FINISHES = ["stop", "length", "tool-calls"];

export const ONE_REQUEST = "A Delphi seat makes one request in a session.";

const MODEL = /"(?:model|modelVersion)"\s*:\s*"([^"\\]+)"/;
const HEAD_LENGTH = 65_536;

export const titleOf = ({ role, step, messages }: TurnRequest): string =>
  `Delphi ${role} ${step}, turn ${messages.filter(({ from }) => from === "model").length + 1}`;

/**
 * One turn of a seat, taken in a child session of its own. Left to itself OpenCode would add the model's name and
 * AGENTS.md to the prompt, run tools, wait as long as a provider asks, and repeat an unfinished reply.
 */
export class Child {
  readonly request: TurnRequest;
  readonly seat: SeatModel;
  /** Ends whatever the session is doing. It never rejects. */
  readonly stop: () => Promise<unknown>;
  /** The model that the provider's reply names. */
  model?: string;
  failure?: Failure;
  hasAsked = false;
  readonly #call: Call;
  #tokens = 0;

  constructor(request: TurnRequest, seat: SeatModel, call: Call, stop: () => Promise<unknown>) {
    this.request = request;
    this.seat = seat;
    this.#call = call;
    this.stop = () => stop().catch(() => {});
  }

  get headers(): Record<string, string> {
    return { "X-Delphi-Role": this.request.role, "X-Delphi-Step": this.request.step };
  }

  /** Lets the first request through and no other. Stopping the session first keeps the throw off the user's screen. */
  async admit(): Promise<void> {
    if (this.hasAsked || this.#call.signal.aborted) {
      await this.stop();
      throw new Error(ONE_REQUEST);
    }
    this.hasAsked = true;
  }

  /** A parent's cancel does not reach its children. */
  async untilCancelled<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.#call;
    signal.throwIfAborted();
    signal.addEventListener("abort", this.stop);
    try {
      return await work();
    } finally {
      signal.removeEventListener("abort", this.stop);
    }
  }

  wrote(text: string): void {
    this.#tokens += estimateTokens(text);
    this.#call.onTokens?.(this.#tokens);
  }

  /**
   * Reads the provider's reply as it passes. OpenCode records the model that it asked for, not the one that answered,
   * so a gateway could otherwise answer two seats with one model unseen.
   */
  watch(response: Response): Response {
    if (!response.ok || !response.body) return response;
    const decoder = new TextDecoder();
    let head = "";
    const passing = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, stream) => {
        this.#call.onAlive?.();
        if (!this.model && head.length < HEAD_LENGTH) {
          head += decoder.decode(chunk, { stream: true });
          this.model = MODEL.exec(head)?.[1];
        }
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(passing), response);
  }
}

export interface Spent {
  tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
  cost?: number;
}

export function usageOf({ tokens, cost }: Spent): Usage {
  const { input = 0, output = 0, reasoning = 0, cache = { read: 0, write: 0 } } = tokens ?? {};
  return {
    inputTokens: input + cache.read + cache.write,
    cachedTokens: cache.read,
    ...(cache.write > 0 && { cacheWriteTokens: cache.write }),
    outputTokens: output + reasoning,
    // OpenCode gives 0 for a price that it does not know.
    ...(cost ? { cost } : {}),
  };
}
