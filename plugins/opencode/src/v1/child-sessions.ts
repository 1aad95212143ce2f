import type { Hooks, PluginInput, ToolDefinition } from "@opencode-ai/plugin";
import { LOOKUP_TOOLS, nearestEffort } from "@xp-gate/core";
import type { Attempt } from "@xp-gate/host";
import { agentName } from "../agents.js";
import { Child, ONE_REQUEST, type SeatModel, titleOf } from "../child.js";
import { STAND_IN_TEXT, STAND_INS, standInFor } from "../lookups.js";
import { storedMessages } from "./messages.js";
import { failureOf, outcomeOf } from "./outcome.js";
import { watchReplies } from "./replies.js";

/** An event that the SDK's types lack. */
interface Delta {
  type: "message.part.delta";
  properties: { sessionID: string; delta: string };
}

const each = <T>(names: string[], value: T) => Object.fromEntries(names.map((name) => [name, value]));

/** Takes seats' turns in child sessions. `hooks` must be among the plugin's. */
export function childSessions(client: PluginInput["client"]) {
  const children = new Map<string, Child>();
  const standIn: ToolDefinition = { description: STAND_IN_TEXT, args: {}, execute: async () => STAND_IN_TEXT };

  const hooks = {
    tool: each(STAND_INS, standIn),
    // Given as `args`, a JSON Schema would have all its properties marked as required.
    async "tool.definition"({ toolID }, definition) {
      const tool = LOOKUP_TOOLS.find(({ name }) => standInFor(name) === toolID);
      if (tool) Object.assign(definition, { description: tool.description, jsonSchema: tool.parameters });
    },
    async "experimental.chat.system.transform"({ sessionID = "" }, { system }) {
      const child = children.get(sessionID);
      if (child) system.splice(0, system.length, child.request.system);
    },
    async "experimental.chat.messages.transform"(_input, { messages }) {
      const user = messages[0]?.info;
      const child = user && children.get(user.sessionID);
      if (child) messages.splice(0, messages.length, ...storedMessages(child, user));
    },
    async "chat.params"({ sessionID, message }, parameters) {
      // Hides the stand-ins from every request that has not asked for them, whatever its agent's permissions allow.
      message.tools = { ...each(STAND_INS, false), ...message.tools };
      const child = children.get(sessionID);
      if (!child) return;
      // Also stops compaction, which would pay to summarise the subject.
      await child.admit();
      parameters.maxOutputTokens &&= child.seat.maxTokens ?? parameters.maxOutputTokens;
    },
    async "chat.headers"({ sessionID }, { headers }) {
      Object.assign(headers, children.get(sessionID)?.headers);
    },
    async event(given) {
      const event = given.event as typeof given.event | Delta;
      if (event.type === "message.part.delta") {
        children.get(event.properties.sessionID)?.wrote(event.properties.delta);
      } else if (event.type === "session.error") {
        // The only place where OpenCode gives the reason for an overflow or an unknown agent.
        const { sessionID = "", error } = event.properties;
        const child = children.get(sessionID);
        const isOurs = error?.name === "MessageAbortedError" || error?.data.message === ONE_REQUEST;
        if (child && error && !isOurs) child.failure ??= failureOf(error);
      } else if (event.type === "session.status" && event.properties.status.type === "retry") {
        const { sessionID, status } = event.properties;
        const child = children.get(sessionID);
        if (!child) return;
        const waitMs = Math.max(0, status.next - Date.now());
        child.failure ??= { code: "PROVIDER_ERROR", message: status.message, canPass: true, waitMs };
        void child.stop();
      }
    },
  } satisfies Hooks;

  const attempt =
    (parentID: string, seat: SeatModel): Attempt =>
    async (request, call) => {
      const title = titleOf(request);
      const { id } = (await client.session.create({ body: { parentID, title }, throwOnError: true })).data;
      const child = new Child(request, seat, call, () => client.session.abort({ path: { id } }));
      const offered = request.tools.map(({ name }) => standInFor(name));
      const body = {
        agent: agentName(request.role),
        model: { providerID: seat.provider, modelID: seat.model },
        variant: nearestEffort(request.effort, seat.variants),
        tools: { "*": false, ...each(offered, true) },
        parts: [{ type: "text" as const, text: title }],
      };
      children.set(id, child);
      const unwatch = watchReplies(id, child);
      try {
        const sent = await child.untilCancelled(() => client.session.prompt({ path: { id }, body }));
        if (sent.error) child.failure ??= failureOf(sent.error);
        // The prompt returns the last message, which after a refused second request is not the answer.
        const messages = (await client.session.messages({ path: { id } })).data ?? [];
        const answers = messages.flatMap(({ info, parts }) => (info.role === "assistant" ? { info, parts } : []));
        return outcomeOf(answers[0], child);
      } finally {
        unwatch();
        children.delete(id);
      }
    };

  return { hooks, attempt };
}
