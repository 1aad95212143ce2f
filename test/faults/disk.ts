import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { promisify } from "node:util";

const UNSHARE = ["--map-root-user", "--mount"];
const PAGE = 4096;

export function canMount() {
  const tools = 'mount -t tmpfs none "$1" && command -v nsenter';
  return spawnSync("unshare", [...UNSHARE, "sh", "-c", tools, "sh", tmpdir()]).status === 0;
}

/** The machine's own disk. `outside` spells a path for this process, and `inside` a command that is to use the disk. */
export const PLAIN_DISK = { outside: (path) => path, inside: (_cwd, command) => command, mend() {}, close() {} };

/** Puts a small tmpfs with the same content in the place of `folder`, in a mount namespace that nothing else sees. */
export async function smallDisk(folder) {
  const script = 'cd "$1" && mount -t tmpfs -o size=2m none "$1" && cp -a ./. "$1" && echo && read -r _';
  const holder = spawn("unshare", [...UNSHARE, "sh", "-c", script, "sh", folder], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(holder, "close");
  await Promise.race([once(holder.stdout, "data"), ended]);
  if (holder.exitCode !== null) throw new Error(`No tmpfs could be mounted on ${folder}`);

  const outside = (path) => `/proc/${holder.pid}/root${path}`;
  const enter = ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
  const inside = (cwd, command) => [...enter, `--wd=${outside(cwd)}`, ...command];
  const ballast = outside(`${folder}/ballast`);
  async function remount(mode) {
    const [program, ...args] = inside("/", ["mount", "-o", `remount,${mode}`, folder]);
    // The kernel says "busy" while a file is open for writing.
    for (let tries = 1; ; tries++) {
      try {
        return await promisify(execFile)(program, args);
      } catch (error) {
        if (tries === 50) throw error;
      }
    }
  }
  return {
    outside,
    inside,
    freeze: () => remount("ro"),
    fill(freePages) {
      try {
        writeFileSync(ballast, Buffer.alloc((statfsSync(outside(folder)).bavail - freePages) * PAGE));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    async mend() {
      await remount("rw");
      rmSync(ballast, { force: true });
    },
    async close() {
      holder.stdin.end();
      await ended;
    },
  };
}
