import { setTimeout as sleep } from "node:timers/promises";
import {
  type Backend,
  type Call,
  type Expert,
  isLoopback,
  type ModelChoice,
  type Prompt,
  plainLine,
  type Reply,
  SeatError,
  type Usage,
} from "@xp-gate/core";

export interface Failure {
  code: string;
  /** The host's or the provider's words. */
  message: string;
  /** Whether the same request may succeed in a moment. */
  canPass?: boolean;
  /** The wait that the provider asked for. */
  waitMs?: number;
  /** What the failed request cost. */
  usage?: Usage;
}

/** One request to a model through a host. */
export type Attempt = (prompt: Prompt, call: Call) => Promise<Reply | Failure>;

const ATTEMPTS = 4;
const LONGEST_WAIT_MS = 60_000;

/** The host holds the keys, so one that a provider echoes can be told only by its place or its look. */
function withoutKeys({ code, message }: Failure): string {
  if (code === "AUTH") return "the provider refused the key or the login";
  return plainLine(message.replace(/\b(?:Bearer\s+\S+|sk-[\w.-]{8,}|(?=[\w-]*\d)[\w-]{32,})/gi, "[key]"), 300);
}

function retrying(attempt: Attempt, host: string, model: string): Expert {
  return async (prompt, call) => {
    for (let tried = 1; ; tried++) {
      call.signal.throwIfAborted();
      const outcome = await attempt(prompt, call);
      if ("text" in outcome) return outcome;
      if (outcome.usage) call.onWasted?.(outcome.usage);
      call.signal.throwIfAborted();
      const { code, canPass, waitMs = 500 * 2 ** tried } = outcome;
      if (!canPass || tried === ATTEMPTS || waitMs > LONGEST_WAIT_MS) {
        const fix = canPass ? "Call again later" : `Check that the model answers in ${host}, then call again`;
        throw new SeatError(code, `${model} failed in ${host}: ${withoutKeys(outcome).replace(/\.$/, "")}. ${fix}.`);
      }
      call.onStatus?.(`retrying in ${Math.ceil(waitMs / 1000)} s`);
      await sleep(waitMs, undefined, { signal: call.signal });
    }
  };
}

interface Route extends Pick<Backend, "contextTokens" | "maxTokens"> {
  host: string;
  choice: ModelChoice;
  /** As the host's settings have it, if they do. */
  baseUrl: unknown;
}

/** A model whose requests go through a host. It retries what can pass, a bounded number of times. */
export function hostedBackend(attempt: Attempt, { host, choice, baseUrl, ...limits }: Route): Backend {
  const isLocal = typeof baseUrl === "string" && URL.canParse(baseUrl) && isLoopback(baseUrl);
  return {
    endpoint: `${host.toLowerCase()}:${choice.provider}`,
    channel: isLocal ? "local" : "external",
    ...limits,
    ask: retrying(attempt, host, `${choice.provider}/${choice.model}`),
  };
}
