import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

/** Programs that a machine with Node, npm and git often lacks. */
const OPTIONAL =
  /^(python.*|pip.*|tmux|script|unshare|nsenter|ip|openssl|ps|pgrep|pkill|curl|wget|jq|zip|unzip|make|cc|gcc|git-lfs|micromamba)$/;

/** The variables of a machine that has no test tools and none of those programs. Its folders are made in `folder`. */
export function freshMachine(folder) {
  const [tools, programs] = ["tools", "programs"].map((name) => join(folder, name));
  for (const made of [tools, programs]) mkdirSync(made);
  const seen = new Set();
  for (const source of process.env.PATH.split(delimiter).filter((path) => existsSync(path))) {
    for (const name of readdirSync(source).filter((name) => !OPTIONAL.test(name) && !seen.has(name))) {
      seen.add(name);
      symlinkSync(resolve(source, name), join(programs, name));
    }
  }
  return { XP_GATE_TOOLS: tools, PATH: programs };
}
