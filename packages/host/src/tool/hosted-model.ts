import {
  type Call,
  isLoopback,
  type Model,
  type ModelChoice,
  NO_TOOLS,
  PassingFault,
  SeatError,
  type Turn,
  type TurnRequest,
  type Usage,
  withoutKeys,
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

export const UNFINISHED: Failure = {
  code: "STREAM_CLOSED",
  message: "the reply ended before it was complete",
  canPass: true,
};

/** One request to a model through a host. */
export type Attempt = (request: TurnRequest, call: Call) => Promise<Turn | Failure>;

function faultOf(failure: Failure, host: string, { provider, model }: ModelChoice): SeatError {
  const words = failure.code === "AUTH" ? "the provider refused the key or the login" : withoutKeys(failure.message);
  const cause = `${provider}/${model} failed in ${host}: ${words.replace(/\.$/, "")}.`;
  return failure.canPass
    ? new PassingFault(failure.code, cause, failure.waitMs, "Call again later.")
    : new SeatError(failure.code, `${cause} Check that the model answers in ${host}, then call again.`);
}

interface Route extends Pick<Model, "contextTokens" | "maxTokens"> {
  host: string;
  choice: ModelChoice;
  /** As the host's settings have it, if they do. */
  baseUrl: unknown;
  /** Without it, a request that has tools is refused before anything is paid. */
  takesTools?: boolean;
}

/** A model whose requests go through a host. */
export function hostedModel(attempt: Attempt, { host, choice, baseUrl, takesTools, ...limits }: Route): Model {
  const isLocal = typeof baseUrl === "string" && URL.canParse(baseUrl) && isLoopback(baseUrl);
  return {
    endpoint: `${host.toLowerCase()}:${choice.provider}`,
    channel: isLocal ? "local" : "external",
    ...limits,
    async turn(request, call) {
      if (request.tools.length > 0 && !takesTools) {
        throw new SeatError(NO_TOOLS, `${choice.provider}/${choice.model} takes no tools in ${host}.`);
      }
      const outcome = await attempt(request, call);
      if ("text" in outcome) return outcome;
      if (outcome.usage) call.onWasted?.(outcome.usage);
      throw faultOf(outcome, host, choice);
    },
  };
}
