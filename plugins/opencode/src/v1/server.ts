import type { Config, Hooks, PluginInput, ToolDefinition } from "@opencode-ai/plugin";
import { personaOf, ROLES } from "@xp-gate/core";
import { TOOL } from "@xp-gate/host";
import { type Agents, agentName, READING_TOOLS } from "../agents.js";
import { guard } from "../guard.js";
import { type Find, opencodeModels } from "../models.js";
import { review } from "../review.js";
import type { Toast } from "../toasts.js";
import { childSessions } from "./child-sessions.js";

/** Adds the three subagents. What the user's config says of them, such as their models, stands. */
async function addAgents(config: Config): Promise<Agents> {
  const agents: Record<string, { model?: unknown; permission?: object } | undefined> = config.agent ?? {};
  const reading = Object.fromEntries(READING_TOOLS.map((name) => [name, "allow"]));
  for (const role of ROLES) {
    const { description, body } = await personaOf(role);
    // OpenCode gives each agent of the config a `permission`, though the user wrote none.
    const own = agents[agentName(role)];
    // Without `doom_loop`, a reply that makes one look-up three times would wait for a person's consent.
    const permission = { "*": "deny", ...reading, ...own?.permission, doom_loop: "allow" };
    const reviewer = { description, prompt: body, mode: "subagent", ...own, permission };
    agents[agentName(role)] = reviewer;
  }
  Object.assign(config, { agent: agents });
  return agents;
}

/** The plugin in OpenCode 1. It must not await `client`: OpenCode answers that only once every plugin has loaded. */
export async function server({ client, directory }: PluginInput): Promise<Hooks> {
  const children = childSessions(client);
  let agents: Agents = {};

  const find: Find = async (choice) => {
    const { data } = await client.config.providers({ throwOnError: true });
    const provider = data.providers.find(({ id }) => id === choice.provider);
    const model = provider?.models[choice.model];
    if (!model) return { hasProvider: provider !== undefined };
    const baseUrl = provider.options.baseURL ?? model.api.url;
    const variants = Object.keys((model as { variants?: object }).variants ?? {});
    return {
      hasProvider: true,
      model: { baseUrl, variants, limit: model.limit, takesTools: model.capabilities.toolcall },
    };
  };
  const show = (body: Toast) => client.tui.showToast({ body }).catch(() => {});

  const tool: ToolDefinition = {
    description: TOOL.description,
    args: TOOL.shape as unknown as ToolDefinition["args"],
    async execute(sent, { directory: cwd, abort: signal, sessionID }) {
      const source = opencodeModels(agents, find, (seat) => children.attempt(sessionID, seat));
      const { verdict, text, toast } = await review(sent, { cwd, signal, agents, source, showProgress: show });
      await show(toast);
      return { title: verdict, output: text };
    },
  };

  return {
    ...children.hooks,
    tool: { ...children.hooks.tool, [TOOL.name]: tool },
    async config(config) {
      agents = await addAgents(config);
    },
    "tool.execute.before": async (call, { args }) => guard(directory, call.tool, args),
  };
}
