import { type Call, type Confirm, type ModelSource, SeatError } from "@xp-gate/core";
import { footprintOf, startEngine, threadsOf } from "./engine.js";
import { DEFAULT_PANEL, EMBEDDED, isTrialModel, TRIAL_CONTEXT_TOKENS, TRIAL_PANEL, TRIAL_ROUNDS } from "./panels.js";
import { isOnHub, type ModelPlace, placeOf } from "./place.js";
import { createQueue } from "./queue.js";
import { withQuotesFrom } from "./quotes.js";
import { runtimeFolder } from "./runtime.js";
import { checkSupplied, supply } from "./supply.js";

const CONTEXT_TOKENS = 16_384;
const MAX_TOKENS = 4_096;
/** The faults that smaller models, from other repositories, may get round. */
const TRIAL_MAY_HELP = /^(MODEL_|DOWNLOAD_DECLINED$)/;

/** The models that run on this machine. Nothing is installed, downloaded or loaded before `prepare` or a turn. */
export function embeddedModels(env: NodeJS.ProcessEnv = process.env): ModelSource {
  const queue = createQueue();
  /** By path. The whole panel is fetched at once, so that its size is known before the download starts. */
  const seated = new Map<string, ModelPlace>();
  let isTrial = true;
  /** Seats that ask at the same time share one download. */
  let supplied: Promise<void> | undefined;

  function suggestTrial(error: unknown): never {
    if (isTrial || !(error instanceof SeatError && TRIAL_MAY_HELP.test(error.code))) throw error;
    throw new SeatError(error.code, `${error.message} To see a review by three tiny models (1.7 GB), use --trial.`);
  }

  function supplySeats(call: Call, confirm?: Confirm): Promise<void> {
    supplied ??= supply([...seated.values()], env, call, confirm).finally(() => (supplied = undefined));
    return supplied;
  }

  return {
    name: EMBEDDED,
    panel: DEFAULT_PANEL,
    trial: { panel: TRIAL_PANEL, maxRounds: TRIAL_ROUNDS },
    async model({ provider, model }, tuning) {
      if (provider.toLowerCase() !== EMBEDDED) return undefined;
      const usualWindow = isTrialModel(model) ? TRIAL_CONTEXT_TOKENS : CONTEXT_TOKENS;
      const { contextTokens = Math.max(usualWindow, 2 * (tuning.maxTokens ?? 0)), temperature = 0 } = tuning;
      const { maxTokens = Math.min(MAX_TOKENS, Math.ceil(contextTokens / 4)) } = tuning;
      const place = placeOf(model, tuning.folder ?? process.cwd(), env);
      const loading = { runtime: runtimeFolder(env), path: place.path, contextTokens, threads: threadsOf(env) };
      seated.set(place.path, place);
      isTrial &&= isTrialModel(model);
      return {
        endpoint: EMBEDDED,
        channel: "local",
        contextTokens,
        maxTokens,
        download: isOnHub(place) ? model.trim() : undefined,
        async turn({ step, system, messages, tools, mustAnswer, subject = [], schema, grammar: shape = schema }, call) {
          if (step === "probe") checkSupplied(place, env);
          else await supplySeats(call).catch(suggestTrial);
          const start = () => startEngine(loading, env);
          const loadable = { path: place.path, bytes: footprintOf(place, contextTokens), start };
          // A seat that can look things up may quote other files.
          const quotesSubjectOnly = shape && isTrialModel(model) && tools.length === 0;
          const grammar = quotesSubjectOnly ? withQuotesFrom(subject, shape) : shape;
          const question = { system, messages, tools, mustAnswer, grammar, maxTokens, temperature };
          return queue.run(loadable, call, (engine) => engine.ask(question, call)).catch(suggestTrial);
        },
      };
    },
    async prepare(call, confirm) {
      if (seated.size > 0) await supplySeats(call, confirm).catch(suggestTrial);
    },
    close: queue.close,
  };
}
