// Prints the tables of docs/benchmarks.md, and exits with 1 when a target is missed.
import { execFileSync, spawnSync } from "node:child_process";
import { cpus, loadavg, networkInterfaces, totalmem } from "node:os";
import { parseArgs } from "node:util";

const SECTIONS = {
  targets: async () => (await import("./targets.mjs")).measureTargets(),
  ballot: async () => (await import("./ballot.mjs")).measureBallot(),
  acceptance: async () => (await import("./acceptance.mjs")).measureAcceptance(),
  cache: async () => (await import("./cache.mjs")).measureCache(),
  startup: async () => (await import("./startup.mjs")).measureStartup(),
  lookups: async () => (await import("./lookups.mjs")).measureLookUps(),
  search: async () => (await import("./search.mjs")).measureSearch(),
  history: async () => (await import("./history.mjs")).measureHistory(),
  scale: async () => (await import("./scale.mjs")).measureScale(),
  growth: async () => (await import("./growth.mjs")).measureGrowth(),
  "lookups-growth": async () => (await import("./lookups-growth.mjs")).measureLookUpGrowth(),
  "agent-clis": async () => (await import("./agent-clis.mjs")).measureAgentClis({ isIsolated }),
  peers: async () => (await import("./peers.mjs")).measurePeers({ isIsolated }),
};
const isIsolated = Object.values(networkInterfaces()).every((addresses) => addresses.every(({ internal }) => internal));

/** Runs a command in a network namespace that has nothing but loopback. */
function isolate(command, stdio) {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return spawnSync("unshare", ["--map-root-user", "--net", "sh", "-c", script, "sh", ...command], { stdio }).status;
}

function machine() {
  const git = execFileSync("git", ["--version"], { encoding: "utf8" }).split(" ")[2].trim();
  const hardware = `${cpus().length} cores (${cpus()[0].model}) and ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `Measured on ${hardware}, with Node ${process.versions.node} and git ${git}, at a load average of ${loadavg()[0].toFixed(1)}.`;
}

async function measure(names) {
  console.log(machine());
  let holds = true;
  for (const name of names) {
    const section = await SECTIONS[name]();
    console.log(`\n${section.text}`);
    holds &&= section.holds;
  }
  await (await import("./provider.mjs")).close();
  return holds ? 0 : 1;
}

const { positionals } = parseArgs({ allowPositionals: true, strict: false });
if (positionals.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: pnpm bench [${Object.keys(SECTIONS).join(" | ")}]…`);
  process.exitCode = 2;
} else if (!isIsolated && isolate(["true"], "ignore") === 0) process.exitCode = isolate(process.argv, "inherit") ?? 1;
else process.exitCode = await measure(positionals.length > 0 ? positionals : Object.keys(SECTIONS));
