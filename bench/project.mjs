import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { configFor, url } from "./provider.mjs";

export const XP_GATE = [process.execPath, fileURLToPath(new URL("../dist/xp-gate.cjs", import.meta.url))];
export const WALKTHROUGH = [...XP_GATE, "review", "--mode", "code-walkthrough"];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "xp-gate-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A repository whose `main` holds `before` and is pushed, on a branch with one more commit that holds `after`. */
export function projectOf({ before, after }) {
  const home = mkdtempSync(join(scratch, "home-"));
  const root = join(home, "project");
  // Variables such as NODE_EXTRA_CA_CERTS slow down every start of Node, and so would flatter each ratio.
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: root, env, stdio: "pipe", maxBuffer: 1 << 30 }).toString();

  function write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  }

  function commit(files, message) {
    write(files);
    git("add", "--all");
    git("commit", "--allow-empty", "--message", message);
  }

  /** Times a command from its start to its end. Any exit code but `exits` stops the benchmark. */
  async function run([program, ...args], { input, exits = [0], variables } = {}) {
    const start = performance.now();
    const child = spawn(program, args, { cwd: root, env: { ...env, ...variables } });
    child.stdin.on("error", () => {}).end(input);
    let output = "";
    for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (chunk) => (output += chunk));
    const [code] = await once(child, "close");
    const ms = performance.now() - start;
    if (!exits.includes(code)) throw new Error(`${[program, ...args].join(" ")} exited with ${code}:\n${output}`);
    return { ms, code, output };
  }

  write({
    "../.gitconfig": "[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n",
    "../.config/xp-gate/.delphi-config.json": JSON.stringify(configFor(url)),
  });
  mkdirSync(root, { recursive: true });
  git("init", "--initial-branch=main");
  commit(before, "Start the shop");
  git("init", "--bare", "../origin.git");
  git("remote", "add", "origin", "../origin.git");
  git("push", "--set-upstream", "origin", "main");
  git("switch", "--create", "work");
  commit(after, "Handle refunds and coupons");
  return { home, root, git, write, commit, run };
}
