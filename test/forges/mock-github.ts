import { ACCOUNTS, AUTHOR, pageOf, startMock } from "./mock.js";

const REPO = "/api/v3/repos/acme/shop";
const invalid = (field, message) => [422, { message: "Validation Failed", errors: [{ field, message }] }];

/** A GitHub Enterprise Server, after the REST and GraphQL descriptions, as a workflow's token sees it. */
export async function startGitHub(project) {
  const mock = await startMock(project, (forge) => {
    const page = `${REPO}/pull/7`.replace("/api/v3/repos", "");
    const shown = ({ id, user, body, parent, created_at, updated_at }) => ({
      ...{ id, user, body, created_at, updated_at, html_url: `${forge.url}${page}#comment-${id}` },
      ...(parent && { in_reply_to_id: parent.id }),
    });
    const pull = () => ({
      number: 7,
      html_url: forge.url + page,
      ...{ title: forge.title, body: forge.description, user: AUTHOR },
      head: { ref: "feature", sha: forge.head() },
      base: { ref: forge.base, sha: forge.target() },
    });
    const paged = (all, call) => {
      const { items, next } = pageOf(all, call, 30);
      return [200, items, next && { link: `<${forge.linksTo ?? forge.url}/api/v3/next?page=${next}>; rel="next"` }];
    };
    const isOnLine = ({ place, parent }) => Boolean(place || parent);
    const save = (body, then) => (body.length > 65_536 ? invalid("body", "is too long") : then());
    const edit =
      (onLine) =>
      ({ body: { body } }, id) => {
        const comment = forge.comments.find((one) => one.id === Number(id) && isOnLine(one) === onLine);
        return comment ? save(body, () => [200, shown(Object.assign(comment, { body }))]) : [404, {}];
      };

    function graphql({ query, variables }) {
      const threads = forge.comments.filter(({ place }) => place);
      if (query.includes("viewer")) return { data: { viewer: { databaseId: forge.account.id } } };
      const [, change] = /(\w+)ReviewThread\(/.exec(query) ?? [];
      if (change && forge.mayNotResolve) {
        return { data: {}, errors: [{ type: "FORBIDDEN", message: "Resource not accessible by integration" }] };
      }
      if (change) {
        threads.find(({ id }) => `PRRT_${id}` === variables.id).resolved = change === "resolve";
        return { data: { [`${change}ReviewThread`]: { thread: { id: variables.id } } } };
      }
      const from = Number(variables.after ?? 0);
      const nodes = threads
        .slice(from, from + 100)
        .map(({ id }) => ({ id: `PRRT_${id}`, comments: { nodes: [{ fullDatabaseId: String(id) }] } }));
      const pageInfo = { hasNextPage: from + 100 < threads.length, endCursor: String(from + 100) };
      return { data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } } };
    }

    return {
      "GET /api/v3/user": () => [403, { message: "Resource not accessible by integration" }],
      "POST /api/graphql": ({ body }) => [200, graphql(body)],
      [`GET ${REPO}/pulls`]: (call) => paged([pull()], call),
      [`GET ${REPO}/pulls/7`]: () => [200, pull()],
      [`GET ${REPO}/compare/(\\w+)\\.{3}(\\w+)`]: (_, base, head) => [
        200,
        { merge_base_commit: { sha: project.git("merge-base", base, head) } },
      ],
      [`GET ${REPO}/issues/7/comments`]: (call) =>
        paged(forge.comments.filter((one) => !isOnLine(one)).map(shown), call),
      [`GET ${REPO}/pulls/7/comments`]: (call) => paged(forge.comments.filter(isOnLine).map(shown), call),
      [`POST ${REPO}/issues/7/comments`]: ({ body: { body } }) => save(body, () => [201, shown(forge.add({ body }))]),
      [`POST ${REPO}/pulls/7/comments`]: ({ body: { body, commit_id, path, line, side, start_line, start_side } }) => {
        const place = forge.lines().find((one) => one.path === path && one[side === "LEFT" ? "old" : "now"] === line);
        if (commit_id !== forge.head()) return invalid("commit_id", "is not part of the pull request");
        if (!place || path === forge.refusedPath) return invalid("line", "could not be resolved");
        const hasStart =
          start_side === side &&
          start_line < line &&
          forge.lines().some((one) => one.path === path && one.now === start_line);
        if (start_line !== undefined && !hasStart)
          return invalid("start_line", "must be part of the same hunk as the line");
        return save(body, () => [201, shown(forge.add({ body, place, start_line, resolved: false }))]);
      },
      [`POST ${REPO}/pulls/7/comments/(\\d+)/replies`]: ({ body: { body } }, id) => {
        const parent = forge.comments.find((one) => one.id === Number(id) && one.place);
        return parent ? save(body, () => [201, shown(forge.add({ body, parent }))]) : [404, { message: "Not Found" }];
      },
      [`GET ${REPO}/collaborators/([^/]+)/permission`]: (_, name) => {
        const role = ACCOUNTS.find(({ login }) => login === name)?.role;
        return role ? [200, { permission: role === "maintain" ? "write" : role, role_name: role }] : [404, {}];
      },
      [`GET ${REPO}/actions/workflows/delphi.yml/runs`]: ({ url: { searchParams } }) => {
        const isMeant = searchParams.get("event") === "pull_request" && searchParams.get("head_sha") === forge.head();
        return [200, { workflow_runs: isMeant ? (forge.runs ?? []) : [] }];
      },
      [`POST ${REPO}/actions/runs/(\\d+)/rerun`]: (_, id) => {
        Object.assign(
          forge.runs.find((run) => run.id === Number(id)),
          { status: "queued", conclusion: null },
        );
        return [201, {}];
      },
      [`PATCH ${REPO}/issues/comments/(\\d+)`]: edit(false),
      [`PATCH ${REPO}/pulls/comments/(\\d+)`]: edit(true),
    };
  });
  return Object.assign(mock, {
    remote: `${mock.url}/acme/shop.git`,
    ref: "refs/pull/7/head",
    variables: { host: "GH_HOST", token: "GH_ENTERPRISE_TOKEN" },
    rateLimit: (seconds) => [403, { message: "You have exceeded a secondary rate limit." }, { "retry-after": seconds }],
    job: {
      GITHUB_ACTIONS: "true",
      GITHUB_SERVER_URL: mock.url,
      GITHUB_API_URL: `${mock.url}/api/v3`,
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_REF: "refs/pull/7/merge",
    },
  });
}
