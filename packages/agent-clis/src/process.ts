import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";

export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Deleted if this process is killed. */
  folder: string;
  input?: string;
  signal: AbortSignal;
  /** Takes each line of the standard output. If it throws, the program is ended. */
  onLine(line: string): void;
  /** The same for the standard error. */
  onLogLine?(line: string): void;
}

/**
 * Descriptor 3 is a pipe from this process, which closes even on `kill -9`. The shell then ends the program's whole
 * process group, and deletes its folder. On Windows, Node's job object ends the children.
 */
const WATCHDOG = `(trap '' TERM; read -r _ <&3; kill -TERM 0; /bin/sleep 1; /bin/rm -rf "$0"; kill -KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

function start({ program, args, cwd, env, folder }: Launch): ChildProcess {
  if (process.platform === "win32") return spawn(program, args, { cwd, env, windowsHide: true });
  const stdio = ["pipe", "pipe", "pipe", "pipe"] as const;
  return spawn("/bin/sh", ["-c", WATCHDOG, folder, program, ...args], { cwd, env, stdio: [...stdio], detached: true });
}

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawn.sync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

/** Not `readline`, which on later versions of Node also breaks a line at the U+2028 in a JSON string. */
function eachLine(stream: Readable | null, take: (line: string) => void): void {
  let rest = "";
  const add = (text: string) => {
    const lines = (rest + text).split(/\r?\n/);
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) take(line);
  };
  stream
    ?.setEncoding("utf8")
    .on("data", add)
    .on("end", () => add("\n"));
}

/** Runs a program to its end, and leaves none of its processes behind. After an abort it throws the signal's reason. */
export async function runProgram(launch: Launch): Promise<{ code: number | null; lastLogLine: string }> {
  const { signal, input = "" } = launch;
  signal.throwIfAborted();
  const child = start(launch);
  const kill = () => killTree(child);
  const closed = once(child, "close");
  let lastLogLine = "";
  let thrown: { error: unknown } | undefined;
  signal.addEventListener("abort", kill);
  child.once("exit", kill);
  child.stdin?.on("error", () => {}).end(input);
  const guarded = (take: (line: string) => void) => (line: string) => {
    try {
      if (!thrown && !signal.aborted) take(line);
    } catch (error) {
      thrown = { error };
      kill();
    }
  };
  eachLine(child.stdout, guarded(launch.onLine));
  eachLine(
    child.stderr,
    guarded((line) => {
      lastLogLine = line;
      launch.onLogLine?.(line);
    }),
  );
  const [code] = await closed.finally(() => signal.removeEventListener("abort", kill));
  if (thrown) throw thrown.error;
  signal.throwIfAborted();
  return { code, lastLogLine };
}
