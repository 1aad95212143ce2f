import { personaOf, ROLES } from "@xp-gate/core";
import { TOOL } from "@xp-gate/host";
import { type Agents, agentName, READING_TOOLS } from "../agents.js";
import type { SeatModel } from "../child.js";
import { guard } from "../guard.js";
import { type Find, opencodeModels } from "../models.js";
import { review } from "../review.js";
import type { Shown, Toast } from "../toasts.js";
import { childSessions } from "./child-sessions.js";
import { type Context, only } from "./context.js";

/** Adds the three subagents. What the user's config says of them, such as their models, stands. */
async function addAgents({ agent }: Context): Promise<void> {
  for (const role of ROLES) {
    const { description, body } = await personaOf(role);
    await agent.transform((agents) =>
      agents.update(agentName(role), (reviewer) => {
        reviewer.description ??= description;
        reviewer.system ??= body;
        reviewer.mode = "subagent";
        reviewer.permissions.push(...only(READING_TOOLS));
      }),
    );
  }
}

function finder(context: Context): Find {
  return async (choice) => {
    const [providers, models] = await Promise.all([context.provider.list(), context.model.list()]);
    const provider = providers.data.find(({ id }) => id === choice.provider);
    const model = models.data.find(({ providerID, id }) => providerID === choice.provider && id === choice.model);
    if (!model) return { hasProvider: provider !== undefined };
    const baseUrl = model.settings?.baseURL ?? provider?.settings?.baseURL;
    const variants = model.variants?.map(({ id }) => id) ?? [];
    return {
      hasProvider: true,
      model: { baseUrl, variants, limit: model.limit, takesTools: model.capabilities.tools },
    };
  };
}

const shown = (delphiToast: Toast): Shown => ({ delphiToast });

/** The plugin in OpenCode 2. It gives what to do when OpenCode unloads it. */
export async function setup(context: Context): Promise<() => void> {
  const cwd = context.location.directory;
  const unloaded = new AbortController();
  await context.tool.hook("execute.before", ({ tool, input }) => guard(cwd, tool, input));
  await addAgents(context);
  const attempt = await childSessions(context, unloaded.signal);

  // OpenCode would refuse what does not fit a registered schema, where the tool mends it or says what to send.
  // So the schema is only shown to the model.
  const input = TOOL.jsonSchema();
  for (const name of ["context", "compaction", "generate"] as const) {
    await context.session.hook(name, ({ tools }) => Object.assign(tools[TOOL.name] ?? {}, { input }));
  }
  await context.tool.transform((tools) =>
    tools.add({
      name: TOOL.name,
      description: TOOL.description,
      input: { type: "object" },
      options: { codemode: false },
      async execute(sent, { sessionID, signal, progress }) {
        const { data } = await context.agent.list();
        const agents: Agents = Object.fromEntries(data.map(({ id, model }) => [id, { model }]));
        const reviewers = data.filter(({ id }) => ROLES.map(agentName).includes(id)).map(({ model }) => model);
        const attemptOn = (seat: SeatModel) => {
          const named = reviewers.find((model) => model?.providerID === seat.provider && model.id === seat.model);
          return attempt(sessionID, seat, named?.variant);
        };
        const source = opencodeModels(agents, finder(context), attemptOn);
        const showProgress = (toast: Toast) => progress(shown(toast)).catch(() => {});
        const { text, toast } = await review(sent, { cwd, signal, agents, source, showProgress });
        return { content: text, metadata: shown(toast) };
      },
    }),
  );
  return () => unloaded.abort();
}
