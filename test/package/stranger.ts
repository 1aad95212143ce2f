import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { REPOSITORY } from "../support/project.js";

/** Runs a program to its end, and gives what `project.run` gives. */
export function run(program, args, options) {
  return new Promise((ended) =>
    execFile(program, args, options, (error, stdout, stderr) => ended({ code: error?.code ?? 0, stdout, stderr })),
  );
}

/**
 * Someone with Node, npm and git, an empty HOME and none of our tools on the PATH. Only the way to the registry is
 * this machine's.
 */
export function stranger() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "xp-gate-")));
  const folder = (name) => {
    mkdirSync(join(top, name), { recursive: true });
    return join(top, name);
  };
  const network = Object.entries(process.env).filter(([name]) => /proxy|cert|registry|cafile/i.test(name));
  const env = {
    ...Object.fromEntries(network),
    HOME: folder("home 家"),
    PATH: process.env.PATH.split(delimiter)
      .filter((path) => !path.includes("node_modules"))
      .join(delimiter),
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), ".npmrc"),
    npm_config_prefix: folder("prefix 前缀"),
    npm_config_cache: folder("cache"),
  };
  return {
    env,
    folder,
    npm: (args, cwd = top) => run("npm", args, { cwd, env }),
    /** A repository of the files in this work tree as they are now, with nothing installed or built. */
    checkout(name) {
      const copy = folder(name);
      const git = (cwd, ...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" });
      const paths = git(REPOSITORY, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
      for (const path of paths.filter((path) => path && existsSync(join(REPOSITORY, path)))) {
        cpSync(join(REPOSITORY, path), join(copy, path));
      }
      git(copy, "init");
      git(copy, "add", "--all");
      git(copy, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "Copy");
      return copy;
    },
    leave: () => rmSync(top, { recursive: true, force: true }),
  };
}
