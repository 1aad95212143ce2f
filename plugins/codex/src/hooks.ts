import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import { parsed, VERSION } from "@xp-gate/core";
import type { Site } from "@xp-gate/host";
import spawn from "cross-spawn";

const PATIENCE_MS = 60_000;

interface Hook {
  command: string;
  /** `user` or `project`, among others. */
  source: string;
  enabled: boolean;
  trustStatus: string;
}

interface Reply {
  id?: number;
  result?: { data?: { hooks: Hook[]; errors: { message: string }[] }[] };
  error?: { message: string };
}

/** The hooks that Codex finds for a project. Its own server is asked, since the hash that it trusts is not documented. */
export async function listHooks(program: string, { root, env }: Site): Promise<Hook[]> {
  const server = spawn(program, ["app-server"], { cwd: root, env, stdio: "pipe", timeout: PATIENCE_MS });
  const { stdin, stdout, stderr } = server as ChildProcessWithoutNullStreams;
  const send = (message: object) => stdin.write(`${JSON.stringify(message)}\n`);
  // A server that cannot start ends its output, which is reported below.
  for (const source of [server, stdin]) source.on("error", () => {});
  stderr.resume();
  try {
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "xp-gate", version: VERSION } } });
    for await (const line of createInterface({ input: stdout })) {
      const { id, result, error = result?.data?.[0]?.errors[0] } = (parsed(line) ?? {}) as Reply;
      if (error) throw new Error(error.message);
      if (id === 2) return result?.data?.[0]?.hooks ?? [];
      if (id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [root] } });
    }
    throw new Error("`codex app-server` ended with no answer");
  } finally {
    stdin.end();
    stdout.resume();
  }
}
