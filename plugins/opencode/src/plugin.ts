import type { Config, Hooks, PluginInput, PluginModule, ToolDefinition } from "@opencode-ai/plugin";
import { personaOf, ROLES } from "@xp-gate/core";
import { callTool, editRefusal, TOOL } from "@xp-gate/host";
import { type Agents, agentName, panelFault } from "./agents.js";
import { childSessions } from "./child-sessions.js";
import { opencodeModels } from "./models.js";

const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm;

function editedPaths(tool: string, sent: Record<string, unknown> | undefined): unknown[] {
  if (tool === "write" || tool === "edit" || tool === "multiedit") return [sent?.filePath];
  if (tool !== "apply_patch" && tool !== "patch") return [];
  return [...String(sent?.patchText).matchAll(PATCHED_FILE)].map(([, path]) => path?.trim());
}

/** Adds the three subagents. What the user's config says of them, such as their models, stands. */
async function addAgents(config: Config): Promise<Agents> {
  const agents: Record<string, object | undefined> = config.agent ?? {};
  for (const role of ROLES) {
    const { description, body } = await personaOf(role);
    const permission = { "*": "deny", read: "allow", grep: "allow", glob: "allow" };
    agents[agentName(role)] = { description, prompt: body, mode: "subagent", permission, ...agents[agentName(role)] };
  }
  Object.assign(config, { agent: agents });
  return agents;
}

// Nothing here may await `client`: OpenCode answers it only once every plugin has loaded.
async function server({ client, directory }: PluginInput): Promise<Hooks> {
  const children = childSessions(client);
  let agents: Agents = {};

  const tool: ToolDefinition = {
    description: TOOL.description,
    args: TOOL.shape as unknown as ToolDefinition["args"],
    async execute(sent, context) {
      const { verdict, text } = await callTool(sent, {
        cwd: context.directory,
        signal: context.abort,
        source: opencodeModels(client, agents, (seat) => children.attempt(context.sessionID, seat)),
        heartbeatMs: 30_000,
        onProgress(message) {
          const body = { title: "Delphi review", message, variant: "info", duration: 6_000 } as const;
          client.tui.showToast({ body }).catch(() => {});
        },
      });
      const fault = panelFault(agents);
      return { title: verdict, output: fault ? `${text.trimEnd()}\n\n${fault}` : text };
    },
  };

  return {
    ...children.hooks,
    tool: { [TOOL.name]: tool },
    async config(config) {
      agents = await addAgents(config);
    },
    async "tool.execute.before"(call, { args }) {
      const reason = editRefusal(directory, editedPaths(call.tool, args));
      if (reason) throw new Error(reason);
    },
  };
}

export default { id: "xp-gate", server } satisfies PluginModule;
