import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const settings = (folder, socket, url) => `
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${folder}
[server]
PROTOCOL = http+unix
HTTP_ADDR = ${socket}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[api]
MAX_RESPONSE_ITEMS = 2
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`;

/** Asks until the answer is truthy. Gitea does much of its work in the background, and the test's limit ends the wait. */
export async function until(ask) {
  while (!(await ask())) await sleep(200);
}

/**
 * A real Gitea whose lists have two items to a page. `users` gives the scopes of each one's token. It listens on a
 * socket in its own folder, behind a loopback port that is ours before Gitea starts, so no other program can take it.
 */
export async function startGitea(program, users) {
  const folder = mkdtempSync(join(tmpdir(), "xp-gate-"));
  const [socket, config] = ["socket", "app.ini"].map((name) => join(folder, name));
  const relay = createServer((outer) => pipeline(outer, connect(socket), outer, () => {}));
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${relay.address().port}`;
  writeFileSync(config, settings(folder, socket, url));

  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };
  const gitea = (...args) => promisify(execFile)(program, ["--config", config, ...args], options);
  await gitea("migrate");
  const tokens = {};
  for (const [name, scopes] of Object.entries(users)) {
    const account = ["--username", name, "--email", `${name}@example.com`, "--random-password"];
    const { stdout } = await gitea(
      "admin",
      "user",
      "create",
      ...account,
      "--must-change-password=false",
      "--access-token",
      `--access-token-scopes=${scopes}`,
    );
    tokens[name] = /\b[0-9a-f]{40}\b/.exec(stdout)[0];
  }

  const server = spawn(program, ["--config", config, "web"], options);
  let log = "";
  for (const pipe of [server.stdout, server.stderr]) pipe.on("data", (text) => (log += text));
  const exited = once(server, "close");
  await until(async () => {
    if (server.exitCode !== null) throw new Error(`Gitea ended:\n${log}`);
    return existsSync(socket);
  });

  return {
    url,
    tokens,
    /** Calls the API as this user. */
    async as(name, path, body = undefined, method = body ? "POST" : "GET") {
      const headers = { authorization: `token ${tokens[name]}`, "content-type": "application/json" };
      const reply = await fetch(`${url}/api/v1${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      if (!reply.ok) throw new Error(`${path} gave ${reply.status}: ${await reply.text()}\n${log}`);
      return reply.headers.get("content-type")?.includes("json") ? reply.json() : reply.text();
    },
    /** Plays a runner of the repository's Actions, in the protocol that `act_runner` speaks. */
    async runnerFor(owner, repo) {
      let headers = { "content-type": "application/json" };
      const call = async (method, body) => {
        const options = { method: "POST", headers, body: JSON.stringify(body) };
        const reply = await fetch(`${url}/api/actions/runner.v1.RunnerService/${method}`, options);
        if (!reply.ok) throw new Error(`${method} gave ${reply.status}: ${await reply.text()}`);
        return reply.json();
      };
      const { token } = await this.as(owner, `${repo}/actions/runners/registration-token`, {});
      const { runner } = await call("Register", { name: "test", token, labels: ["ubuntu-latest"] });
      headers = { ...headers, "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };
      /** Waits for a job, hands `work` its `github` context, and reports whether it passed. */
      return async (work) => {
        let task;
        await until(async () => {
          ({ task } = await call("FetchTask", {}));
          return task;
        });
        const job = await work(task.context);
        await call("UpdateTask", {
          state: { id: task.id, result: job.code === 0 ? "RESULT_SUCCESS" : "RESULT_FAILURE" },
        });
        return job;
      };
    },
    async stop() {
      server.kill("SIGKILL");
      await exited;
      relay.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
