import * as z from "zod/mini";
import { type Api, collect, Refusal } from "./api.js";
import type { Comment, Forge, User } from "./forge.js";
import {
  Account,
  commentOf,
  factsOf,
  hasWritePermission,
  isWriting,
  Posted,
  Pull,
  requestOf,
} from "./github-shapes.js";
import { isFromXpGate } from "./markers.js";
import type { ForgeRepository } from "./targets.js";

const WithBase = z.extend(Pull, { merge_base: z.string() });
const Review = z.object({ id: z.number(), state: z.string(), body: z.string(), user: z.nullable(Account) });
const OnLine = z.extend(Posted, { path: z.string(), position: z.number(), original_position: z.number() });
const Team = z.object({
  id: z.number(),
  permission: z.string(),
  units_map: z.nullish(z.record(z.string(), z.string())),
});

const ACTIONS_ACCOUNT = -2;

/** Gitea has no parent ids. It shows the comments on one line as one thread, so the line is the thread's name. */
function inlineCommentOf(one: z.infer<typeof OnLine>): Comment {
  const place = { path: one.path, new_position: one.position, old_position: one.original_position };
  return { ...commentOf(one), thread: JSON.stringify(place), startsInlineThread: true };
}

/** Forgejo's API is the same. */
export function gitea(api: Api, { repository }: ForgeRepository): Forge {
  const repo = `/repos/${repository}`;

  /** A user's repository has no teams, and answers 405. */
  const teams = () =>
    api.read(`${repo}/teams`, z.array(Team)).catch((error) => {
      if (error instanceof Refusal && error.status === 405) return [];
      throw error;
    });

  /**
   * Gitea has no one call for this. Only an administrator may ask for another's permission, and the answer leaves out
   * what a team gives. Anyone may list the possible assignees, but a team that only reads is among them too.
   */
  async function mayWrite(user: User): Promise<boolean | undefined> {
    const isAmong = (accounts: { id: number }[]) => accounts.some(({ id }) => id === user.id);
    const directly = await hasWritePermission(api, repo, user);
    if (directly) return true;
    try {
      if (!isAmong(await api.read(`${repo}/assignees`, z.array(Account)))) return false;
      const all = await teams();
      const writing = all.filter(({ permission, units_map }) =>
        isWriting(units_map ? units_map["repo.code"] : permission),
      );
      if (writing.length === all.length) return true;
      for (const { id } of writing) if (isAmong(await collect(api.list(`/teams/${id}/members`, Account)))) return true;
      return directly;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  return {
    async *openRequests() {
      for await (const pull of api.list(`${repo}/pulls?state=open`, Pull)) yield requestOf(pull);
    },
    async conversation(number) {
      const pull = await api.read(`${repo}/pulls/${number}`, WithBase);
      const account = await api.read("/user", Account);
      const [general, reviews] = [`${repo}/issues/${number}/comments`, `${repo}/pulls/${number}/reviews`];
      const commentsIn = async ({ id }: z.infer<typeof Review>) =>
        (await api.read(`${reviews}/${id}/comments`, z.array(OnLine))).map(inlineCommentOf);
      const edit = ({ id }: Comment, body: string) =>
        api.write<void>("PATCH", `${repo}/issues/comments/${id}`, { body });
      let draft: z.infer<typeof Review> | undefined;

      /** Posting a review also submits the account's draft. A failed run's draft is deleted; a person's is kept. */
      async function clearDraft(): Promise<void> {
        if (!draft) return;
        const comments = await commentsIn(draft);
        if (comments.length === 0 ? draft.body : comments.some(({ body }) => !isFromXpGate(body))) {
          throw new Refusal(422, "This account has a review pending on the request. Submit or discard it first.");
        }
        await api.write("DELETE", `${reviews}/${draft.id}`);
        draft = undefined;
      }

      async function addOnLine(comment: object): Promise<z.infer<typeof Review>> {
        await clearDraft();
        return api.write("POST", reviews, { event: "COMMENT", commit_id: pull.head.sha, comments: [comment] }, Review);
      }

      return {
        ...factsOf(pull),
        mergeBase: pull.merge_base,
        accountId: async () => account.id,
        isJobAccount: ({ id }) => id === ACTIONS_ACCOUNT,
        mayWrite,
        async comments() {
          const all = await collect(api.list(reviews, Review));
          draft = all.find(({ state, user }) => state === "PENDING" && user?.id === account.id);
          const inline: Comment[] = [];
          for (const review of all) if (review.state !== "PENDING") inline.push(...(await commentsIn(review)));
          inline.sort((a, b) => Number(a.id) - Number(b.id));
          return [...(await collect(api.list(general, Posted))).map(commentOf), ...inline];
        },
        suggestionLabel: () => "suggestion",
        addGeneral: (body) => api.write("POST", general, { body }),
        editGeneral: edit,
        async addInline([{ path, line, oldLine }], body) {
          const review = await addOnLine({
            path,
            body,
            ...(line === null ? { old_position: oldLine } : { new_position: line }),
          });
          return (await commentsIn(review))[0]?.url ?? "";
        },
        editInline: edit,
        async addReply({ thread = "" }, body) {
          await addOnLine({ ...JSON.parse(thread), body });
        },
        // Gitea has had this call since 1.26. An older one refuses it.
        setResolved: ({ id }, isResolved) =>
          api.write("POST", `${repo}/pulls/comments/${id}/${isResolved ? "resolve" : "unresolve"}`),
      };
    },
  };
}
