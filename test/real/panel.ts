import { homedir } from "node:os";
import { join } from "node:path";
import { TOOLS } from "../support/tools.js";

/** The product installs its runtime on first use, with this machine's npm settings. It is kept with the other tools. */
export function embeddedEnv() {
  const settings = Object.entries(process.env).filter(([name]) => /^npm_config_|_proxy$|_CA_CERTS$|^PATH$/i.test(name));
  return {
    npm_config_userconfig: join(homedir(), ".npmrc"),
    ...Object.fromEntries(settings),
    XDG_CACHE_HOME: join(TOOLS, "embedded"),
    XP_GATE_THREADS: "1",
  };
}
