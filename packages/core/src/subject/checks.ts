import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { Config } from "../config/config.js";
import { contentOf, fillIn } from "../config/seating/references.js";
import { DelphiError } from "../errors.js";
import { plainLine } from "../system/plain.js";
import { maskSecretsAndKeys } from "./snapshot/hidden.js";
import type { Note } from "./subject.js";

interface CheckOptions {
  root: string;
  env: NodeJS.ProcessEnv;
  /** The providers' keys. No variable that holds one is passed on, and none is shown. */
  keys: string[];
  signal?: AbortSignal;
  onStart?(command: string): void;
}

/** The variables in which a provider's key is usually kept, whether or not this panel uses it. */
const PROVIDER_VARIABLE =
  /^(?:DELPHI|OPENAI|AZURE_OPENAI|CODEX|ANTHROPIC|CLAUDE_CODE|OPENCODE|OPENROUTER|GEMINI|GOOGLE(?:_GENERATIVE_AI)?|DEEPSEEK|DASHSCOPE|ZHIPU(?:AI)?|ZAI|MOONSHOT|KIMI|MINIMAX|MISTRAL|GROQ|XAI|TOGETHER|FIREWORKS)_(?:API_KEY|O?AUTH_TOKEN)$/i;

const LONGEST_MINUTES = 30;
/** How long a command's processes have to end by themselves. */
const GRACE_MS = 2000;
/** Far more is masked than is shown, so that no secret is cut before it is known for one. */
const OUTPUT = { keptBytes: 1 << 18, lines: 60, width: 300 };

/** A shorter value is a stand-in such as `ollama`, or no key at all. */
const SHORTEST_KEY = 8;

/** A reference that is malformed, or leads to nothing, gives no key. It is reported when a seat uses it. */
function quietly(follow: () => unknown): void {
  try {
    follow();
  } catch {}
}

/** The keys of every provider in the config, also of those that this panel does not use. */
export function keysInConfig({ file }: Pick<Config, "file">, env: NodeJS.ProcessEnv): string[] {
  const keys: string[] = [];
  function collect(value: unknown, name: string, parent: string): void {
    if (typeof value === "object") for (const [key, one] of Object.entries(value ?? {})) collect(one, key, name);
    if (!file || typeof value !== "string" || (name !== "api_key" && parent !== "headers")) return;
    if (name === "api_key") keys.push(value);
    quietly(() =>
      fillIn({ value, origin: file, place: name }, env, (reference) => {
        quietly(() => keys.push(contentOf(reference, name, env)));
        return "";
      }),
    );
  }
  collect(file?.settings, "", "");
  return keys.filter((key) => key.length >= SHORTEST_KEY);
}

function environmentFor({ env, keys }: CheckOptions): NodeJS.ProcessEnv {
  const holdsKey = (name: string, value = "") =>
    PROVIDER_VARIABLE.test(name) || keys.some((key) => value.includes(key));
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => !holdsKey(name, value)));
}

/** A test runner may start its servers in process groups of their own. */
function descendantsOf(pid: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).stdout ?? "";
  const rows = table.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([pid]);
  for (const member of tree) for (const [child, parent] of rows) if (child && parent === member) tree.add(child);
  return [...tree];
}

/** Gives a function that signals the command's process group, and each process that descends from it now. */
function processTreeOf({ pid, exitCode, signalCode }: ChildProcess): (signal: NodeJS.Signals) => void {
  const isRunning = exitCode === null && signalCode === null;
  if (pid === undefined) return () => {};
  if (process.platform === "win32") {
    return () => isRunning && spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  }
  const targets = [-pid, ...(isRunning ? descendantsOf(pid) : [])];
  return (signal) => {
    for (const target of targets) {
      try {
        process.kill(target, signal);
      } catch {}
    }
  };
}

/** Runs a command in the shell, and leaves none of its processes behind. `failure` is absent when it passed. */
function runCommand(command: string, options: CheckOptions): Promise<{ failure?: string; output: Buffer }> {
  const { root: cwd, signal } = options;
  const detached = process.platform !== "win32";
  const child = spawn(command, { cwd, env: environmentFor(options), shell: true, detached, windowsHide: true });
  let output = Buffer.of();
  let failure: string | undefined;
  let signalTree: ReturnType<typeof processTreeOf> | undefined;
  let grace: NodeJS.Timeout | undefined;

  function kill(): void {
    (signalTree ?? processTreeOf(child))("SIGKILL");
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  }
  function stop(): void {
    signalTree ??= processTreeOf(child);
    signalTree("SIGTERM");
    grace ??= setTimeout(kill, GRACE_MS);
  }
  const limit = setTimeout(() => {
    failure = `did not end within ${LONGEST_MINUTES} minutes`;
    stop();
  }, LONGEST_MINUTES * 60_000);

  child.stdin.end();
  for (const pipe of [child.stdout, child.stderr]) {
    pipe.on("data", (chunk) => (output = Buffer.concat([output, chunk]).subarray(-OUTPUT.keptBytes)));
  }
  signal?.addEventListener("abort", stop);
  process.on("exit", kill);
  child.on("error", (error) => (failure = `could not be started (${error.message})`));
  child.on("exit", (code, name) => {
    if (code !== 0) failure ??= code === null ? `was ended by ${name}` : `failed with exit code ${code}`;
    // What it left in the background would hold the pipes open.
    stop();
  });
  return new Promise((resolve) =>
    child.on("close", () => {
      kill();
      for (const timer of [limit, grace]) clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      process.off("exit", kill);
      resolve({ failure, output });
    }),
  );
}

/** The last lines, masked, each behind a bar so that none reads as a CI runner's command. */
function endOfOutput(output: Buffer, keys: string[]): string {
  const whole = stripVTControlCharacters(output.toString());
  const text = output.length < OUTPUT.keptBytes ? whole : whole.replace(/^.*/, "");
  const lines = maskSecretsAndKeys(text, "", keys).trimEnd().split(/\r?\n/);
  if (lines.join("") === "") return "It printed nothing that can be shown.";
  const indentOf = (line: string) => /^[ \t]{0,40}/.exec(line)?.[0];
  const shown = lines.slice(-OUTPUT.lines).map((line) => `| ${indentOf(line)}${plainLine(line, OUTPUT.width)}`);
  return [lines.length > OUTPUT.lines ? "The end of its output:" : "Its output:", ...shown].join("\n");
}

/**
 * Runs the user's commands in turn, at the project root. It throws at the first that fails, and gives the note that
 * tells the seats of a pass. Their output is never sent.
 */
export async function runChecks(commands: string[], options: CheckOptions): Promise<Note> {
  const { keys, signal, onStart } = options;
  const shown = (command: string) => plainLine(maskSecretsAndKeys(command, "", keys), OUTPUT.width);
  for (const command of commands) {
    signal?.throwIfAborted();
    onStart?.(shown(command));
    const { failure, output } = await runCommand(command, options);
    signal?.throwIfAborted();
    if (!failure) continue;
    const what = `The check \`${shown(command)}\` ${failure}, so no seat was asked. Make it pass, and review again.`;
    throw new DelphiError("CHECK_FAILED", `${what} ${endOfOutput(output, keys)}`);
  }
  const text = commands.map((command) => `- ${shown(command)}`).join("\n");
  return { label: "The project's own checks, which passed", text };
}
