import {
  CONTEXT_OVERFLOW,
  DelphiSetupError,
  estimateTokens,
  type ModelChoice,
  type ModelSource,
  messageOf,
  NO_TOOLS,
  nearestEffort,
  type TurnRequest,
  type Usage,
} from "@xp-gate/core";
import { type Attempt, type Failure, hostedModel, UNFINISHED } from "@xp-gate/host";
import type { Block, Llm, Settings } from "./context.js";
import { dshMessages, saidIn } from "./messages.js";

const CAN_PASS = ["RATE_LIMIT", "SERVER", "TIMEOUT", "TRANSPORT", UNFINISHED.code];

interface Services {
  llm: Llm;
  settings?: Settings;
  /** The version of DSH's session format, which also fixes the form of a message. */
  format?: number;
}

function baseUrlOf(route: string, { llm, settings }: Services): unknown {
  const entry = llm.listConfigurableProviders?.().find(({ provider }) => provider === route);
  if (!entry) return undefined;
  const step = (value: unknown, key: string) => (value as Record<string, unknown> | undefined)?.[key];
  const section = settings?.describe().find(({ ns }) => ns === entry.settingsNs);
  return [...entry.settingsPath, "baseURL"].reduce(step, section?.value);
}

/**
 * A server that takes no tools says so in words of its own and with any status, llama.cpp even with 500. So a refusal
 * of a conversation's first request counts as that when it speaks of tools. Any other cause shows again without them.
 */
function refusesTools({ code, message }: Failure, { tools, messages }: TurnRequest, model: string): boolean {
  const isFirst = tools.length > 0 && messages.every(({ from }) => from === "user");
  const isRefusal = /^(INVALID_REQUEST|SERVER|PI_AI_ERROR|HTTP_\d+)$/.test(code);
  return isFirst && isRefusal && /tool|function.?call|工具|函数调用/i.test(message.replaceAll(model, ""));
}

/** DSH sends just what it is given, with no prompt or history of its own, and reports a failure in the last chunk. */
function attemptOn(
  { llm, format }: Services,
  choice: ModelChoice,
  maxTokens: number | undefined,
  efforts?: string[],
): Attempt {
  return async (turn, { signal, onTokens }) => {
    const { system, messages, tools } = turn;
    const request = { ...choice, system, messages: dshMessages(messages, choice, format), tools, maxTokens, signal };
    // Blocks may end in another order than they began in.
    const byIndex: Block[] = [];
    let tokens = 0;
    let usage: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
    for await (const chunk of llm.stream({ ...request, reasoningEffort: nearestEffort(turn.effort, efforts) })) {
      if (chunk.type === "text-delta" || chunk.type === "reasoning-delta" || chunk.type === "tool-call-delta") {
        tokens += estimateTokens(chunk.type === "tool-call-delta" ? chunk.argumentsDelta : chunk.text);
        onTokens?.(tokens);
      } else if (chunk.type === "block-end") {
        byIndex[chunk.index] = chunk.block;
      } else if (chunk.type === "usage") {
        const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = chunk.usage;
        const allInput = inputTokens + cacheReadTokens + cacheWriteTokens;
        usage = { inputTokens: allInput, cachedTokens: cacheReadTokens, cacheWriteTokens, outputTokens };
      } else if (chunk.type === "finish") {
        const { kind, failure } = chunk.reason;
        const { replayState } = chunk;
        // An empty reply is the protocol's to ask for again.
        if (!failure || failure.code === "EMPTY_RESPONSE") {
          // DSH names the provider's model only where it differs from the one in its own record of the call.
          const model = replayState?.response?.responseModel ?? choice.model;
          return {
            ...saidIn({ blocks: Object.values(byIndex), replayState }),
            model,
            usage,
            cutOff: kind === "max-tokens",
          };
        }
        if (refusesTools(failure, turn, choice.model)) return { code: NO_TOOLS, message: failure.message, usage };
        const code = failure.code === "CONTEXT_WINDOW_EXCEEDED" ? CONTEXT_OVERFLOW : failure.code;
        const waitMs = failure.providerRetryAfterMs;
        return { code, message: failure.message, canPass: CAN_PASS.includes(code), waitMs, usage };
      }
    }
    return { ...UNFINISHED, usage };
  };
}

/** The models of DSH's own routes, on the keys that DSH holds. */
export function dshModels(services: Services): ModelSource {
  const { llm, format } = services;
  return {
    name: "dsh",
    async model(choice, limits) {
      if (!llm.listProviders().some(({ id }) => id === choice.provider)) return undefined;
      const info = await llm.resolveModelInfo(choice.provider, choice.model).catch((error) => {
        throw new DelphiSetupError(
          `DSH's route ${choice.provider} cannot serve ${choice.model}: ${messageOf(error)}. ` +
            "Add the model to that route in DSH's settings, or name another in .delphi-config.json.",
        );
      });
      const maxTokens = limits.maxTokens ?? info.defaultMaxTokens;
      const efforts = info.reasoning?.efforts.map(({ id }) => id);
      return hostedModel(attemptOn(services, choice, maxTokens, efforts), {
        host: "DSH",
        choice,
        baseUrl: baseUrlOf(choice.provider, services),
        takesTools: format !== undefined,
        contextTokens: limits.contextTokens ?? info.context?.contextWindow,
        maxTokens,
      });
    },
  };
}
