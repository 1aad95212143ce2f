import { delimiter, dirname, join } from "node:path";
import { AGENT_CLI_PROGRAMS } from "@xp-gate/agent-clis";
import { findProgram } from "@xp-gate/core";
import { realPath } from "./disk.js";

/** The PATH that a desktop app gives its children. */
export const BARE_PATH = process.env.SYSTEMROOT ? [join(process.env.SYSTEMROOT, "System32")] : ["/usr/bin", "/bin"];

/** Homebrew deletes the versioned folder that these links lead to at each upgrade. */
const LASTING_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/home/linuxbrew/.linuxbrew/bin/node"];

export function nodeProgram(): string {
  return LASTING_NODES.find((link) => realPath(link) === process.execPath) ?? process.execPath;
}

/** What a review needs of this shell's environment, where that is not the default: the user's config, git and the CLIs. */
export function unusualEnv(env: NodeJS.ProcessEnv): Record<string, string> {
  const elsewhere = ["git", ...AGENT_CLI_PROGRAMS]
    .flatMap((name) => findProgram(name, env) ?? [])
    .filter((path) => !BARE_PATH.includes(dirname(realPath(path))));
  // Not PATH itself, which would replace the fuller one of a host that was started from a shell.
  const folders = new Set([...elsewhere, nodeProgram()].map((path) => dirname(path)));
  return {
    ...(env.XDG_CONFIG_HOME && { XDG_CONFIG_HOME: env.XDG_CONFIG_HOME }),
    ...(elsewhere.length > 0 && { XP_GATE_PATH: [...folders].join(delimiter) }),
  };
}

/** Adds the folders that `init` noted to the host's PATH, ahead of the system's own. */
export function extendPath(env: NodeJS.ProcessEnv): void {
  if (!env.XP_GATE_PATH) return;
  const own = (env.PATH ?? "").split(delimiter).filter((folder) => folder && !BARE_PATH.includes(folder));
  env.PATH = [...own, env.XP_GATE_PATH, ...BARE_PATH].join(delimiter);
}
