// Runs inside the namespace. Unix sockets are files, so they join its loopback to the test's.
import { execFileSync, spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

const { sockets, ports, serves, command, env } = JSON.parse(process.argv[2]);
const relayTo = (target) => createServer((from) => pipeline(from, connect(target), from, () => {}));

execFileSync("ip", ["link", "set", "lo", "up"]);
for (const port of ports) relayTo({ path: join(sockets, String(port)) }).listen(port, "127.0.0.1");
if (serves) relayTo({ host: "127.0.0.1", port: serves }).listen(join(sockets, "in"));
// Standard input closes when the test's process is killed, which must not leave a host running.
process.stdin.on("end", () => process.kill(-process.pid, "SIGKILL")).resume();
const stdio = ["ignore", "inherit", "inherit"];
spawn(command[0], command.slice(1), { env, stdio }).on("exit", (code) => process.exit(code ?? 1));
