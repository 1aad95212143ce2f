import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./project.js";

const DOORWAY = fileURLToPath(new URL("namespace-doorway.mjs", import.meta.url));
const UNSHARE = ["--map-root-user", "--net"];
const SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/** Skips a test on a machine that cannot give a program a network of its own. */
export function requireNamespace(context) {
  const { status } = spawnSync("unshare", [...UNSHARE, "ip", "link", "set", "lo", "up"], {
    env: { PATH: SYSTEM_PATH },
  });
  context.skip(status !== 0, "this machine cannot make a network namespace: it needs Linux, unshare and ip");
}

/**
 * Starts a program in a network namespace in which nothing exists but the loopback servers at the URLs in `reaches`.
 * If it listens on the port `serves`, `send` makes a JSON request to it. It is killed when the test ends.
 */
export async function startIsolated(command, { cwd, env, reaches = [], serves = undefined }) {
  const sockets = scratchFolder();
  const ports = reaches.map((url) => Number(new URL(url).port));
  for (const port of ports) {
    const relay = createServer((inner) => pipeline(inner, connect(port, "127.0.0.1"), inner, () => {}));
    await once(relay.listen(join(sockets, String(port))), "listening");
    onTestFinished(() => void relay.close());
  }
  const plan = JSON.stringify({ sockets, ports, serves, command, env });
  const child = spawn("unshare", [...UNSHARE, process.execPath, DOORWAY, plan], {
    cwd,
    env: { PATH: SYSTEM_PATH },
    detached: true,
  });
  let output = "";
  for (const pipe of [child.stdout, child.stderr]) pipe.setEncoding("utf8").on("data", (text) => (output += text));
  const exited = once(child, "close").then(([code]) => ({ code, output }));
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  });

  const open = (path, body = undefined) =>
    new Promise((answered, failed) => {
      const headers = { host: `127.0.0.1:${serves}`, "content-type": "application/json" };
      const options = { socketPath: join(sockets, "in"), path, method: body ? "POST" : "GET", headers, agent: false };
      request(options, answered).on("error", failed).end(JSON.stringify(body));
    });

  return {
    exited,
    open,
    async send(path, body = undefined) {
      const response = await open(path, body);
      const text = Buffer.concat(await response.toArray()).toString();
      if (response.statusCode >= 300) throw new Error(`${path} gave ${response.statusCode}: ${text}\n${output}`);
      return text && JSON.parse(text);
    },
    /** Waits until the program has printed this. */
    printed: (pattern) =>
      new Promise((seen, failed) => {
        child.stdout.on("data", () => pattern.test(output) && seen(undefined));
        exited.then(() => failed(new Error(`${command[0]} ended:\n${output}`)));
      }),
  };
}
