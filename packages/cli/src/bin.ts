import { runGate } from "./commands/gate.js";

// The gates run on every push and every edit, so they answer before the rest of the command line is loaded.
async function run(args: string[]): Promise<void> {
  const gateExit = await runGate(args);
  if (gateExit === undefined) await (await import("./main.js")).main(args);
  else process.exitCode = gateExit;
}

void run(process.argv.slice(2));
