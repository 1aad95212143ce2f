import { ACCOUNTS, AUTHOR, pageOf, startMock } from "./mock.js";

const PROJECT = "/api/v4/projects/acme%2Fweb%2Fshop";
const REQUESTS = `${PROJECT}/merge_requests`;
const LEVELS = { read: 20, write: 30, maintain: 40 };
const BAD_LINE = '400 Bad request - Note {:line_code=>["can\'t be blank", "must be a valid line code"]}';

/** A GitLab, after its descriptions of the merge request, notes and discussions APIs. */
export async function startGitLab(project) {
  const mock = await startMock(project, (forge) => {
    const refs = () => ({ base_sha: forge.mergeBase(), start_sha: forge.target(), head_sha: forge.head() });
    const request = () => ({
      iid: 7,
      web_url: `${forge.url}/acme/web/shop/-/merge_requests/7`,
      source_branch: "feature",
      sha: forge.head(),
      ...{ title: forge.title, description: forge.description, author: AUTHOR },
    });
    const note = ({ id, user, body, place, parent, created_at, updated_at, resolved_at }) => ({
      ...{ id, created_at, updated_at, resolved_at, system: false },
      author: user,
      body,
      type: (parent ?? { place }).place ? "DiffNote" : parent ? "DiscussionNote" : null,
    });
    const discussion = (first) => ({
      id: `d${first.id}`,
      individual_note: !first.place,
      notes: [first, ...forge.comments.filter(({ parent }) => parent === first)].map(note),
    });
    const paged = (all, call) => {
      const { items, next } = pageOf(all, call, 20);
      return [200, items, { "x-next-page": next }];
    };
    const change = (id, fields) => {
      const comment = forge.comments.find((one) => one.id === Number(id));
      return comment ? [200, note(Object.assign(comment, fields))] : [404, { message: "404 Not found" }];
    };
    return {
      "GET /api/v4/user": () => [200, forge.account],
      [`GET ${REQUESTS}`]: (call) => paged([{ ...request(), iid: 8, sha: null }, request()], call),
      [`GET ${PROJECT}/members/all/(\\d+)`]: (_, id) => {
        const access_level = LEVELS[ACCOUNTS.find((one) => one.id === Number(id)).role];
        return access_level ? [200, { access_level }] : [404, { message: "404 Not found" }];
      },
      [`POST ${REQUESTS}/7/discussions/d(\\d+)/notes`]: ({ body: { body } }, id) => [
        201,
        note(forge.add({ body, parent: forge.comments.find((one) => one.id === Number(id)) })),
      ],
      [`GET ${REQUESTS}/7`]: () => [200, { ...request(), diff_refs: refs() }],
      [`GET ${REQUESTS}/7/discussions`]: (call) =>
        paged(forge.comments.filter(({ parent }) => !parent).map(discussion), call),
      [`POST ${REQUESTS}/7/notes`]: ({ body: { body } }) => [201, note(forge.add({ body }))],
      [`POST ${REQUESTS}/7/discussions`]: ({ body: { body, position } }) => {
        const { new_path, old_path, new_line, old_line } = position;
        const hasRefs = Object.entries({ ...refs(), position_type: "text" }).every(([key, is]) => position[key] === is);
        // An added line has its new number alone, a removed one its old, and an unchanged one both.
        const place = forge
          .lines()
          .find(
            (one) => one.path === new_path && one.oldPath === old_path && one.now === new_line && one.old === old_line,
          );
        if (!hasRefs || !place || new_path === forge.refusedPath) return [400, { message: BAD_LINE }];
        return [201, discussion(forge.add({ body, place, resolved: false }))];
      },
      [`PUT ${REQUESTS}/7/notes/(\\d+)`]: ({ body: { body } }, id) => change(id, { body }),
      [`PUT ${REQUESTS}/7/discussions/d(\\d+)/notes/\\1`]: ({ body: { body } }, id) => change(id, { body }),
      [`PUT ${REQUESTS}/7/discussions/d(\\d+)`]: ({ body: { resolved } }, id) =>
        forge.mayNotResolve ? [403, { message: "403 Forbidden" }] : change(id, { resolved }),
    };
  });
  return Object.assign(mock, {
    remote: `${mock.url}/acme/web/shop.git`,
    ref: "refs/merge-requests/7/head",
    variables: { host: "GITLAB_HOST", token: "GITLAB_TOKEN" },
    rateLimit: (seconds) => [429, "Retry later", { "retry-after": seconds, "content-type": "text/plain" }],
    job: { GITLAB_CI: "true", CI_SERVER_URL: mock.url, CI_PROJECT_PATH: "acme/web/shop", CI_MERGE_REQUEST_IID: "7" },
  });
}
