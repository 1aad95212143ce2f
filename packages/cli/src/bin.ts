import { loadCompiled } from "./compiled.js";

type Gates = typeof import("./commands/gate.js");
type Main = typeof import("./main.js");

// The gates run on every push and every edit, and a review after every fix, so these two come compiled.
async function run(args: string[]): Promise<void> {
  const isGate = args[0] === "verify" || args[0] === "hook";
  const gateExit = isGate ? await loadCompiled<Gates>("gate").runGate(args) : undefined;
  if (gateExit !== undefined) process.exitCode = gateExit;
  else await (args[0] === "review" ? loadCompiled<Main>("review") : await import("./main.js")).main(args);
}

void run(process.argv.slice(2));
