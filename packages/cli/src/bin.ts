import { runGate } from "./commands/gate.js";

// The gates run on every push and every edit, so they answer before the rest of the command line is loaded.
const args = process.argv.slice(2);
const gateExit = runGate(args);
if (gateExit === undefined) void import("./main.js").then(({ main }) => main(args));
else void Promise.resolve(gateExit).then((code) => (process.exitCode = code));
