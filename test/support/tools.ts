import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";

/** Where the scripts in `test/tools/` install the real programs and models that some tests drive. */
export const TOOLS = process.env.XP_GATE_TOOLS || join(homedir(), ".cache", "xp-gate-test-tools");

/** The path of an installed tool. Without it the test is skipped, with the script that installs it as the reason. */
export function requireTool(context, path, script) {
  context.skip(!existsSync(join(TOOLS, path)), `${path} is not installed: run test/tools/${script}`);
  return join(TOOLS, path);
}

/** The path of a system program that a fresh machine may lack. Without it the test is skipped. */
export function requireProgram(context, name) {
  const path = which.sync(name, { nothrow: true });
  context.skip(!path, `${name} is not on PATH`);
  return path;
}
