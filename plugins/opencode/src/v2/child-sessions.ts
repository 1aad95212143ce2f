import { CONTEXT_OVERFLOW, nearestEffort } from "@xp-gate/core";
import type { Attempt } from "@xp-gate/host";
import { agentName } from "../agents.js";
import { Child, ONE_REQUEST, type SeatModel, titleOf } from "../child.js";
import { STAND_IN_TEXT, STAND_INS, standInFor } from "../lookups.js";
import { entriesOf, type Piece } from "../transcript.js";
import { type Context, type Draft, only, type RequestMessage } from "./context.js";
import { pieceOf, requestMessage } from "./messages.js";
import { failureOf, outcomeOf } from "./outcome.js";

const EVENTS = ["text.delta", "reasoning.delta", "tool.input.delta", "execution.failed"].map((end) => `session.${end}`);

function hideStandIns({ tools }: Draft): void {
  for (const name of STAND_INS) delete tools[name];
}

/** Puts a seat's turn in the place of all that OpenCode would send. */
function rewrite(draft: Draft, { request, seat }: Child): void {
  draft.system = [{ type: "text", text: request.system }];
  draft.messages = entriesOf(request.messages).map(requestMessage);
  draft.tools = Object.fromEntries(
    request.tools.flatMap(({ name, description, parameters: input }) => {
      const standIn = draft.tools[standInFor(name)];
      return standIn ? [[name, Object.assign(standIn, { description, input })]] : [];
    }),
  );
  draft.options.maxTokens &&= seat.maxTokens ?? draft.options.maxTokens;
}

/** Takes seats' turns in child sessions, until `unloaded` fires. */
export async function childSessions({ session, tool, event }: Context, unloaded: AbortSignal) {
  const children = new Map<string, Child>();
  const histories = new Map<string, RequestMessage[]>();

  await tool.transform((tools) => {
    const execute = async () => ({ content: STAND_IN_TEXT });
    for (const name of STAND_INS) {
      tools.add({ name, description: STAND_IN_TEXT, input: { type: "object" }, options: { codemode: false }, execute });
    }
  });
  await session.hook("context", async (draft) => {
    const child = children.get(draft.sessionID);
    if (!child) return hideStandIns(draft);
    await child.admit();
    rewrite(draft, child);
  });
  await session.hook("compaction", async (draft) => {
    const child = children.get(draft.sessionID);
    if (!child) return hideStandIns(draft);
    // It would pay to summarise the subject.
    child.failure ??= { code: CONTEXT_OVERFLOW, message: "the prompt does not fit the model's context" };
    await child.admit();
  });
  await session.hook("generate", (draft) => {
    if (!children.has(draft.sessionID)) return hideStandIns(draft);
    histories.set(draft.sessionID, draft.messages);
    throw new Error(ONE_REQUEST);
  });
  await session.hook("model.request", ({ sessionID, headers }) => {
    Object.assign(headers, children.get(sessionID)?.headers);
  });
  await session.hook("http.response", (reply) => {
    const child = children.get(reply.sessionID);
    if (child) reply.response = child.watch(reply.response);
  });
  await session.hook("retry", (retry) => {
    const child = children.get(retry.sessionID);
    if (!child) return;
    child.failure ??= failureOf(retry.error, retry.decision.retry);
    retry.decision = { retry: false };
  });

  async function listen(): Promise<void> {
    for await (const { data } of event.subscribe({ types: EVENTS, signal: unloaded })) {
      const child = children.get(data.sessionID ?? "");
      if (data.delta) child?.wrote(data.delta);
      else if (child && data.error) child.failure ??= failureOf(data.error);
    }
  }
  listen().catch(() => {});

  /**
   * OpenCode stores signatures without the name that it files them under in a request, and tells a plugin that name
   * nowhere. So it is asked to draft a next request, which the `generate` hook reads and refuses.
   */
  async function readBack(sessionID: string): Promise<Piece[]> {
    await session.generate({ sessionID, prompt: ONE_REQUEST }).catch(() => {});
    const said = histories.get(sessionID)?.find(({ role }) => role === "assistant");
    return said?.content.flatMap(pieceOf) ?? [];
  }

  return (parentID: string, seat: SeatModel, variant: string | undefined): Attempt =>
    async (request, call) => {
      const title = titleOf(request);
      const { id: sessionID } = await session.create({
        parentID,
        title,
        agent: agentName(request.role),
        model: {
          providerID: seat.provider,
          id: seat.model,
          variant: variant ?? nearestEffort(request.effort, seat.variants),
        },
        permissions: only(STAND_INS),
      });
      const child = new Child(request, seat, call, () => session.interrupt({ sessionID }));
      children.set(sessionID, child);
      try {
        await child.untilCancelled(async () => {
          await session.prompt({ sessionID, text: title });
          await session.wait({ sessionID });
        });
        const answer = (await session.context({ sessionID })).find(({ type }) => type === "assistant");
        return await outcomeOf(answer, child, () => readBack(sessionID));
      } finally {
        children.delete(sessionID);
        histories.delete(sessionID);
      }
    };
}
