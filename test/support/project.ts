import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { configFor, startProvider } from "./provider.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(REPOSITORY, "dist", "xp-gate.cjs");

export const DESIGN = `# Auth service

## Sessions
Sessions live in the database and expire after one hour.
Passwords are stored in plain text.

## Limits
A user may try five passwords a minute.
`;

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "xp-gate-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A git repository with no commit yet and a HOME of its own. Its path has a space and Chinese in it on purpose. */
export function scratchProject({ git = true } = {}) {
  const top = scratchFolder();
  const root = join(top, "my 项目");
  const home = join(top, "home");
  for (const folder of [root, home]) mkdirSync(folder);
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const project = {
    top,
    root,
    home,
    env,
    exists: (path) => existsSync(join(root, path)),
    read: (path) => readFileSync(join(root, path), "utf8"),
    json: (path) => JSON.parse(project.read(path)),
    write(path, content) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      const isData = typeof content !== "string" && !(content instanceof Uint8Array);
      writeFileSync(join(root, path), isData ? JSON.stringify(content, null, 2) : content);
    },
    git: (...args) => execFileSync("git", args, { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim(),
    /** Writes and commits these files alone, and gives the commit's id. */
    commit(files, message = "Change") {
      for (const [path, content] of Object.entries(files)) project.write(path, content);
      if (Object.keys(files).length > 0) project.git("add", "--force", "--", ...Object.keys(files));
      project.git("commit", "--allow-empty", "-m", message);
      return project.git("rev-parse", "HEAD");
    },
    /** Runs the built command. The promise also has the `child`. */
    run(args, { input = "", cwd = root, env: extra = {} } = {}) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...env, ...extra } });
      child.stdin.on("error", () => {}).end(input);
      const all = async (pipe) => Buffer.concat(await pipe.toArray()).toString();
      const exit = new Promise((closed) => child.on("close", closed));
      const done = Promise.all([exit, all(child.stdout), all(child.stderr)]);
      return Object.assign(
        done.then(([code, stdout, stderr]) => ({ code, stdout, stderr })),
        { child },
      );
    },
    /** `xp-gate review … --format json`: the result, with the exit `code` beside its fields. */
    async review(args, options = {}) {
      const { code, stdout } = await project.run(["review", ...args, "--format", "json"], options);
      return { code, ...JSON.parse(stdout) };
    },
  };
  if (git) {
    project.git("init", "--initial-branch=main");
    project.write(".git/info/exclude", ".delphi-config.json\n");
  }
  return project;
}

/** A scratch project with `design.md`, whose config seats three models of a scripted provider. */
export async function projectWithPanel(script = undefined, config = {}) {
  const project = scratchProject();
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  project.write(".delphi-config.json", configFor(provider.url, config));
  project.write("design.md", DESIGN);
  return { project, provider };
}
