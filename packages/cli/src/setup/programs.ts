import { delimiter, dirname, join } from "node:path";
import { findProgram } from "@xp-gate/core";
import { realPath } from "./disk.js";

/** The PATH that a desktop app gives its children. */
export const BARE_PATH = process.env.SYSTEMROOT ? [join(process.env.SYSTEMROOT, "System32")] : ["/usr/bin", "/bin"];

/** Homebrew deletes the versioned folder that these links lead to at each upgrade. */
const LASTING_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/home/linuxbrew/.linuxbrew/bin/node"];

export function nodeProgram(): string {
  return LASTING_NODES.find((link) => realPath(link) === process.execPath) ?? process.execPath;
}

/** What a review needs of this shell's environment, where that is not the default: the user's config, and git. */
export function unusualEnv(env: NodeJS.ProcessEnv): Record<string, string> {
  const git = findProgram("git", env);
  const isElsewhere = git && !BARE_PATH.includes(dirname(realPath(git)));
  return {
    ...(env.XDG_CONFIG_HOME && { XDG_CONFIG_HOME: env.XDG_CONFIG_HOME }),
    ...(isElsewhere && { PATH: [dirname(git), dirname(nodeProgram()), ...BARE_PATH].join(delimiter) }),
  };
}
