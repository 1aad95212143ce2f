import { spawnSync } from "node:child_process";
import { gitEnv, gitFailed } from "./git.js";

/** The content of each of these objects that git has, by a name such as `HEAD:a.txt`. Links within a commit are followed. */
export function objectsNamed(root: string, names: string[]): Map<string, Buffer> {
  const args = ["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"];
  const input = names.map((name) => `${name}\n`).join("");
  const run = spawnSync("git", args, { cwd: root, input, env: gitEnv(), maxBuffer: 1 << 30, windowsHide: true });
  if (run.status !== 0) throw gitFailed(root, args, run.error?.message ?? String(run.stderr));
  const objects = new Map<string, Buffer>();
  let at = 0;
  for (const name of names) {
    const start = run.stdout.indexOf("\n", at) + 1;
    const [, type, size] = /^(\w+) (\d+)\n$/.exec(run.stdout.toString("utf8", at, start)) ?? [];
    if (type === "blob" || type === "commit") objects.set(name, run.stdout.subarray(start, start + Number(size)));
    at = type ? start + Number(size) + 1 : start;
  }
  return objects;
}
