import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CONFIG_FILE, messageOf, tryGit, VERSION } from "@xp-gate/core";
import { shellWord, TOOL } from "@xp-gate/host";
import * as z from "zod/mini";
import { BARE_PATH } from "../programs.js";

// Each exported function starts what stands in a deployed file, as its host would, and throws what went wrong.

const PATIENCE_MS = 60_000;

/** What a desktop app gives its children: none of the shell's variables, and none of its PATH. */
function bareEnv(): Record<string, string> {
  return { ...getDefaultEnvironment(), PATH: BARE_PATH.join(delimiter) };
}

/** Node puts the line that matters in the middle of what it prints. */
function gistOf(stderr: string): string {
  return (/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim()).slice(0, 300);
}

function expectExit(
  code: number,
  program: string,
  args: string[],
  options: { cwd: string; input: string; shell?: boolean; env?: NodeJS.ProcessEnv },
): string {
  const { status, stderr, error } = spawnSync(program, args, {
    env: bareEnv(),
    ...options,
    encoding: "utf8",
    timeout: PATIENCE_MS,
  });
  if (status === code) return stderr;
  throw new Error(gistOf(stderr ?? "") || (error?.message ?? `it exited with ${status}, not ${code}`));
}

const Server = z.object({
  command: z.string(),
  args: z.optional(z.array(z.string())),
  env: z.optional(z.record(z.string(), z.string())),
});
const Guard = z.object({ hooks: z.array(z.object({ command: z.string(), args: z.optional(z.array(z.string())) })) });

export async function startServer(entry: unknown, cwd: string): Promise<void> {
  const { data } = Server.safeParse(entry);
  if (!data) throw new Error("its entry names no command");
  const transport = new StdioClientTransport({ ...data, cwd, env: { ...bareEnv(), ...data.env }, stderr: "pipe" });
  let stderr = "";
  transport.stderr?.on("data", (chunk) => (stderr += chunk));
  const client = new Client({ name: "xp-gate doctor", version: VERSION });
  try {
    await client.connect(transport, { timeout: PATIENCE_MS });
    const { tools } = await client.listTools();
    if (!tools.some(({ name }) => name === TOOL.name)) throw new Error(`it does not list ${TOOL.name}`);
  } catch (error) {
    throw new Error(gistOf(stderr) || messageOf(error));
  } finally {
    await client.close();
  }
}

/** Has the guard refuse an edit in a scratch project, where it is switched on and nothing is approved. */
export function startGuard(entry: unknown): void {
  const hook = Guard.safeParse(entry).data?.hooks.find((each) => JSON.stringify(each).includes("pre-tool-use"));
  if (!hook) throw new Error("its entry names no command");
  const cwd = mkdtempSync(join(tmpdir(), "xp-gate-doctor-"));
  try {
    // So that a repository around the temporary folder is not taken for the project.
    tryGit(cwd, ["init", "--quiet"]);
    writeFileSync(join(cwd, CONFIG_FILE), JSON.stringify({ gates: { edit: true } }));
    const call = { hook_event_name: "PreToolUse", cwd, tool_name: "Write", tool_input: { file_path: "main.c" } };
    const reason = expectExit(2, hook.command, hook.args ?? [], {
      cwd,
      input: JSON.stringify(call),
      shell: !hook.args,
    });
    // A shell exits with 2 on a syntax error as well.
    if (!reason.includes("xp-gate refused")) throw new Error(gistOf(reason));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** A loader that only warns, as DSH's does, has failed all the same. */
export function startPlugin(source: unknown, cwd: string): void {
  const stderr = expectExit(0, process.execPath, ["--no-warnings", "--input-type=module"], {
    cwd,
    input: String(source),
  });
  if (stderr.trim()) throw new Error(gistOf(stderr));
}

/** Only the launcher is run, on a push of nothing: the rest of the hook is the user's, and may do anything. */
export function startPushGate(launcher: string, cwd: string): void {
  // Through an alias, because on Windows only git knows where its shell is.
  const alias = `alias.xp-gate-doctor=!. ${shellWord(launcher)}`;
  expectExit(0, "git", ["-c", alias, "xp-gate-doctor"], { cwd, input: "", env: process.env });
}
