import * as z from "zod/mini";
import { type Api, collect, RateLimit, Refusal } from "./api.js";
import type { Forge } from "./forge.js";
import { commentOf, factsOf, hasWritePermission, Posted, Pull, requestOf } from "./github-shapes.js";
import type { ForgeRepository } from "./targets.js";

const Comparison = z.object({ merge_base_commit: z.object({ sha: z.string() }) });
const OnLine = z.extend(Posted, { in_reply_to_id: z.nullish(z.number()) });
const Viewer = z.object({ viewer: z.object({ databaseId: z.number() }) });
const Threads = z.object({
  repository: z.object({
    pullRequest: z.object({
      reviewThreads: z.object({
        pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
        nodes: z.array(
          z.object({
            id: z.string(),
            comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.string() })) }),
          }),
        ),
      }),
    }),
  }),
});

const THREADS = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;

export function github(api: Api, { site, repository }: ForgeRepository): Forge {
  const repo = `/repos/${repository}`;

  /** GraphQL reports its errors with the status 200. An Enterprise Server has it at /api/graphql, beside /api/v3. */
  async function graphql<T>(query: string, variables: object, data: z.ZodMiniType<T>): Promise<T> {
    const errors = z.array(z.object({ type: z.optional(z.string()), message: z.string() }));
    const schema = z.union([z.object({ errors }), z.object({ data })]);
    const path = site.api.endsWith("/v3") ? "/../graphql" : "/graphql";
    const reply = await api.write("POST", path, { query, variables }, schema);
    if ("data" in reply) return reply.data;
    const cause = `${site.web} answered: ${reply.errors.map(({ message }) => message).join(" ")}`;
    throw reply.errors.some(({ type }) => type?.startsWith("RATE_LIMIT"))
      ? new RateLimit(cause)
      : new Refusal(403, cause);
  }

  /** Each thread's id, by that of its first comment. */
  async function threadsOf(number: number): Promise<Map<string | undefined, string>> {
    const [owner, name] = repository.split("/");
    const threads = new Map<string | undefined, string>();
    for (let after: string | null = null; ; ) {
      const page: z.infer<typeof Threads> = await graphql(THREADS, { owner, name, number, after }, Threads);
      const { nodes, pageInfo } = page.repository.pullRequest.reviewThreads;
      for (const { id, comments } of nodes) threads.set(comments.nodes[0]?.fullDatabaseId, id);
      if (!pageInfo.hasNextPage) return threads;
      after = pageInfo.endCursor;
    }
  }

  return {
    async *openRequests() {
      for await (const pull of api.list(`${repo}/pulls?state=open`, Pull)) yield requestOf(pull);
    },
    async conversation(number) {
      const pull = await api.read(`${repo}/pulls/${number}`, Pull);
      const comparison = await api.read(`${repo}/compare/${pull.base.sha}...${pull.head.sha}?per_page=1`, Comparison);
      const [general, inline] = [`${repo}/issues/${number}/comments`, `${repo}/pulls/${number}/comments`];
      let threads: Map<string | undefined, string> | undefined;
      return {
        ...factsOf(pull),
        mergeBase: comparison.merge_base_commit.sha,
        // A workflow's token may not call `GET /user`.
        accountId: async () => (await graphql("query { viewer { databaseId } }", {}, Viewer)).viewer.databaseId,
        isJobAccount: ({ name }) => name === "github-actions[bot]",
        mayWrite: (user) => hasWritePermission(api, repo, user),
        async comments() {
          const onLines = (await collect(api.list(inline, OnLine))).map((one) => ({
            ...commentOf(one),
            thread: String(one.in_reply_to_id ?? one.id),
            startsInlineThread: !one.in_reply_to_id,
          }));
          return [...(await collect(api.list(general, Posted))).map(commentOf), ...onLines];
        },
        suggestionLabel: () => "suggestion",
        addGeneral: (body) => api.write("POST", general, { body }),
        editGeneral: ({ id }, body) => api.write("PATCH", `${repo}/issues/comments/${id}`, { body }),
        // One call for each, since a single refused line would fail a whole review.
        async addInline([{ path, line, oldLine }, ...rest], body) {
          const range = rest.length > 0 && { start_side: "RIGHT", start_line: line, line: rest.at(-1)?.line };
          const place = line === null ? { side: "LEFT", line: oldLine } : { side: "RIGHT", line, ...range };
          return (await api.write("POST", inline, { body, commit_id: pull.head.sha, path, ...place }, Posted)).html_url;
        },
        addReply: ({ thread }, body) => api.write("POST", `${inline}/${thread}/replies`, { body }),
        editInline: ({ id }, body) => api.write("PATCH", `${repo}/pulls/comments/${id}`, { body }),
        async setResolved({ id }, isResolved) {
          threads ??= await threadsOf(number);
          const change = `${isResolved ? "resolve" : "unresolve"}ReviewThread`;
          const query = `mutation($id: ID!) { ${change}(input: { threadId: $id }) { thread { id } } }`;
          await graphql(query, { id: threads.get(id) }, z.object({}));
        },
      };
    },
  };
}
