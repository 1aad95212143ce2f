import { DelphiSetupError, type ModelChoice, type ModelSource, ROLES } from "@xp-gate/core";
import { type Attempt, hostedModel } from "@xp-gate/host";
import { type Agents, agentName, panelOf } from "./agents.js";
import type { SeatModel } from "./child.js";

/** The most that one reply may take unless the config says otherwise. OpenCode 1 allows no more by itself. */
const OUTPUT_CAP = 32_000;

/** What OpenCode knows of a model. A limit of 0 is one that it does not know. */
interface Listed {
  baseUrl: unknown;
  limit: { context: number; output: number };
  takesTools: boolean;
  variants: string[];
}

/** What OpenCode's lists hold of a choice. They also hold the providers' keys, so nothing else may leave them. */
export type Find = (choice: ModelChoice) => Promise<{ hasProvider: boolean; model?: Listed }>;

/** OpenCode 2 offers variants even for a model that cannot reason. One that refuses them is asked without. */
function withEffortIfTaken(attemptOn: (seat: SeatModel) => Attempt, seat: SeatModel): Attempt {
  let { variants } = seat;
  const attempt: Attempt = async (request, call) => {
    const offered = variants;
    const outcome = await attemptOn({ ...seat, variants })(request, call);
    const isRefused =
      "code" in outcome && !outcome.canPass && /effort|support\w* (?:thinking|reasoning)/i.test(outcome.message);
    if (!isRefused || offered.length === 0) return outcome;
    variants = [];
    return attempt(request, call);
  };
  return attempt;
}

/** The models that OpenCode can reach, on the user's own logins. */
export function opencodeModels(agents: Agents, find: Find, attemptOn: (seat: SeatModel) => Attempt): ModelSource {
  const panel = panelOf(agents);
  return {
    name: "opencode",
    panel,
    async model(choice, limits) {
      const { hasProvider, model } = await find(choice);
      if (!hasProvider && !panel) return undefined;
      if (!model) {
        throw new DelphiSetupError(
          `OpenCode has no model ${choice.provider}/${choice.model}. Log in with \`opencode auth login\`, or name one ` +
            `from \`opencode models\` in ${panel ? "opencode.json" : ".delphi-config.json"}.`,
        );
      }
      const { baseUrl, limit, takesTools } = model;
      const maxTokens = limits.maxTokens ?? (Math.min(limit.output, OUTPUT_CAP) || undefined);
      const contextTokens = limits.contextTokens ?? (limit.context || undefined);
      const route = { host: "OpenCode", choice, baseUrl, takesTools, contextTokens, maxTokens };
      // A variant that the user gave the agent stands.
      const isChosen = ROLES.some((role) => panel?.[role].model === choice.model && agents[agentName(role)]?.variant);
      return hostedModel(
        withEffortIfTaken(attemptOn, { ...choice, maxTokens, variants: isChosen ? [] : model.variants }),
        route,
      );
    },
  };
}
