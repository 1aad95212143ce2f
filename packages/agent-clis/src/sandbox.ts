import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { findProgram } from "@xp-gate/core";
import type { AgentCli } from "./agent-cli.js";
import type { Launch } from "./process.js";

/**
 * What a CLI gets of the environment. It is a list of what is harmless, since a key would turn a seat on a plan into a
 * paid one, and a base URL would send the login elsewhere.
 */
const HARMLESS =
  /^(?:PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|(?:HTTPS?|ALL|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS|SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(?:LOCAL)?APPDATA|TE?MP)$/i;

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME || env.USERPROFILE || homedir();

/** On PATH, or where the CLIs' own installers put them, since a desktop app gives its children a bare PATH. */
export function programOf({ program }: AgentCli, env: NodeJS.ProcessEnv): string | undefined {
  const usual = [join(homeOf(env), ".local", "bin"), join(homeOf(env), `.${program}`, "bin")];
  return findProgram(program, { PATH: [env.PATH, ...usual].join(delimiter) });
}

function harmlessIn(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const direct = [env.no_proxy || env.NO_PROXY, "127.0.0.1"].filter(Boolean).join();
  const kept = Object.fromEntries(Object.entries(env).filter(([name]) => HARMLESS.test(name)));
  return { ...kept, NO_PROXY: direct, no_proxy: direct };
}

/** Gives `work` a private folder, an empty one to start in, and the CLI's environment. All is deleted afterwards. */
export async function inSandbox<T>(
  cli: AgentCli,
  env: NodeJS.ProcessEnv,
  work: (place: Pick<Launch, "folder" | "cwd" | "env">) => Promise<T>,
): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "xp-gate-seat-")));
  try {
    const cwd = join(folder, "empty");
    mkdirSync(cwd);
    return await work({ folder, cwd, env: { ...harmlessIn(env), ...cli.isolate(folder, env) } });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
