import { awaitsMigration, projectRoot } from "@xp-gate/core/gates";
import { runGate } from "./commands/gate.js";

// The gates run on every push and every edit, so they answer before the rest of the command line is loaded.
async function run(args: string[]): Promise<void> {
  // Only the whole command line can move the records of an earlier version.
  const gateExit = awaitsMigration(projectRoot(process.cwd())) ? undefined : await runGate(args);
  if (gateExit === undefined) await (await import("./main.js")).main(args);
  else process.exitCode = gateExit;
}

void run(process.argv.slice(2));
