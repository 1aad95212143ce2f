import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT = fileURLToPath(new URL("..", import.meta.url));

/** What npm was told about the user's own command, such as `--global` or `--dry-run`, is not meant for our steps. */
const NOT_INHERITED = /^npm_config_(global|location|prefix|dry_run|omit|production|only|json|loglevel)$|^NODE_ENV$/i;

/** Runs a command in the checkout. It prints nothing unless it fails, since stdout may belong to a review or to `npm pack`. */
export function step(task, command) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  const options = { cwd: CHECKOUT, env: { ...env, CI: "true" }, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
  // Through the system's own shell, because `npm` is a batch file on Windows.
  const { status, stdout, stderr, error } = spawnSync(command, { ...options, shell: true });
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? error}\nxp-gate could not ${task}. The cause is above.`);
  // 1 would read as a verdict.
  process.exit(2);
}

/** pnpm keeps a copy of the lockfile that it installed from. */
function isInstalled() {
  const [wanted, installed] = ["pnpm-lock.yaml", "node_modules/.pnpm/lock.yaml"].map((path) => join(CHECKOUT, path));
  const text = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  return existsSync(installed) && text(installed) === text(wanted);
}

/** Takes a checkout in any state to a `dist/` that matches its source. */
export function installAndBuild() {
  if (!isInstalled()) {
    console.error("Installing xp-gate's build tools…");
    step("install its build tools", "npm run setup");
  }
  step("be built", "node scripts/build.mjs");
}
