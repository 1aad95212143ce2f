import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const TOKEN = "forge-token-0123456789";
const account = (id, name, role) => ({ id, login: name, username: name, role });
export const [US, THEM] = [account(41, "panel", "write"), account(99, "stranger", "none")];
export const [AUTHOR, MAINTAINER, READER] = [
  account(1, "ann", "write"),
  account(2, "max", "maintain"),
  account(3, "rita", "read"),
];
export const ACCOUNTS = [US, THEM, AUTHOR, MAINTAINER, READER];

/** A loopback server that records its calls. `answer` gives `[status, body, headers]`, or "drop" to hang up. */
export async function serve(answer) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const url = new URL(request.url, `http://${request.headers.host}`);
    const call = { method: request.method, url, headers: request.headers, body: text ? JSON.parse(text) : undefined };
    calls.push(call);
    const reply = answer(call);
    if (reply === "drop") return void response.destroy();
    const [status, body, headers] = reply;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}

/** The lines of the request's diff, with their old and new numbers. */
export function linesInDiff(project, base, head) {
  const rows = project.git("-c", "core.quotePath=false", "diff", "--find-renames", `${base}...${head}`).split("\n");
  const lines = [];
  let [oldPath, path, old, now] = ["", "", 0, 0];
  for (const row of rows) {
    if (row.startsWith("--- ")) oldPath = row.slice(6).trim();
    else if (row.startsWith("+++ ")) path = row.slice(6).trim();
    else if (row.startsWith("@@")) [old, now] = row.match(/(?<= [-+])\d+/g).map(Number);
    else if (/^[ +-]/.test(row) && path) {
      const paths = { path: path === "ev/null" ? oldPath : path, oldPath: oldPath === "ev/null" ? path : oldPath };
      lines.push({ ...paths, old: row[0] === "+" ? undefined : old++, now: row[0] === "-" ? undefined : now++ });
    } else if (row.startsWith("diff ")) path = "";
  }
  return lines;
}

/**
 * What the two mocks share: request 7, of the branch `feature` into `forge.base`, and its comments. A comment is
 * `{ id, user, body, created_at, updated_at }`, with `place` and `resolved` when it heads a thread, and `parent` when it is a reply.
 * `forge.intercept(call, proceed)` may answer in the forge's place.
 */
export async function startMock(project, routesOf) {
  const forge = {
    comments: [],
    base: "main",
    title: "Take payments",
    description: null,
    /** Whose the token is. */
    account: US,
    intercept: (_call, proceed) => proceed(),
    head: () => project.git("rev-parse", "feature"),
    mergeBase: () => project.git("merge-base", forge.base, "feature"),
    target: () => project.git("rev-parse", forge.base),
    lines: () => linesInDiff(project, forge.base, "feature"),
    add(comment) {
      const { length } = forge.comments;
      const now = new Date(Date.UTC(2026, 0, 1, 0, length)).toISOString();
      forge.comments.push({
        id: 5_000_000_000 + length,
        user: forge.account,
        created_at: now,
        updated_at: now,
        ...comment,
      });
      return forge.comments.at(-1);
    },
    summaries: () =>
      forge.comments.filter(
        ({ user, place, parent, body }) => user === US && !place && !parent && body.includes(" summary -->"),
      ),
    threads: () => forge.comments.filter(({ user, place }) => user === US && place),
  };
  const routes = Object.entries(routesOf(forge));
  const route = (call) => {
    if (call.headers.authorization !== `Bearer ${TOKEN}`) return [401, { message: "Bad credentials" }];
    for (const [pattern, answer] of routes) {
      const match = new RegExp(`^${pattern}$`).exec(`${call.method} ${call.url.pathname}`);
      if (match) return answer(call, ...match.slice(1));
    }
    return [404, { message: "Not Found" }];
  };
  return Object.assign(forge, await serve((call) => forge.intercept(call, () => route(call))));
}

/** The ref at which a forge offers request 7. The project itself is the repository that is fetched from. */
export function offerRequest(project, forge) {
  project.git("update-ref", forge.ref, "feature");
}

/** One page of a list, and the number of the next if there is one. */
export function pageOf(items, { url }, usualSize) {
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? usualSize));
  const page = Number(url.searchParams.get("page") ?? 1);
  return { items: items.slice((page - 1) * size, page * size), next: page * size < items.length ? page + 1 : "" };
}
