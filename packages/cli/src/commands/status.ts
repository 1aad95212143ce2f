import { projectRoot, renderStatus, statusOf } from "@xp-gate/core";
import { runsPushHook } from "../setup/push-hook/reach.js";
import { type Format, printJson } from "../terminal/output.js";

/** A closed gate is no failure of this command. `xp-gate verify` has the exit code for that. */
export async function statusCommand({ json, format }: { json?: boolean; format: Format }): Promise<number> {
  const status = await statusOf(process.cwd(), process.env, runsPushHook(projectRoot(process.cwd())));
  if (json || format === "json") printJson(status);
  else console.log(renderStatus(status));
  return 0;
}
