import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { REPOSITORY, scratchProject } from "../support/project.js";

export const HOMES = {
  opencode: ".config/opencode",
  dsh: ".dsh",
  qoder: ".qoder",
  workbuddy: ".workbuddy",
  "claude-code": ".claude",
  codex: ".codex",
};

const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();

export function put(path, content, mode = undefined) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    { mode },
  );
}

/** A scratch project and HOME with these hosts' folders. Its PATH has git alone, so no host of this machine is found. */
export function machine(hosts = [], options = {}) {
  const project = scratchProject(options);
  const bin = join(project.top, "bin");
  mkdirSync(bin);
  symlinkSync(GIT, join(bin, "git"));
  project.env.PATH = bin;
  for (const host of hosts) mkdirSync(join(project.home, HOMES[host]), { recursive: true });
  return Object.assign(project, {
    bin,
    init: (...flags) => project.run(["init", "--yes", ...flags]),
    inHome: (path) => join(project.home, path),
    homeText: (path) => readFileSync(join(project.home, path), "utf8"),
    homeJson: (path) => JSON.parse(readFileSync(join(project.home, path), "utf8")),
  });
}

/** Every file and folder below `top`, with its mode and bytes, and with its time where a rewrite must show too. */
export function tree(top, { times = false } = {}) {
  const entries = readdirSync(top, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    const { mode, mtimeMs } = lstatSync(path);
    return [relative(top, path), entry.isFile() ? [mode, readFileSync(path, "latin1"), times && mtimeMs] : mode];
  });
  return Object.fromEntries(entries);
}

/** A second installation of the built package, at an awkward path. It can be changed like a release, or removed. */
export function installation(project, name = "it's a 新 version") {
  const folder = join(project.top, name);
  for (const part of ["dist", "agents", "skills", "package.json"]) {
    if (existsSync(join(REPOSITORY, part))) cpSync(join(REPOSITORY, part), join(folder, part), { recursive: true });
  }
  const run = (...args) => {
    const options = { cwd: project.root, env: project.env, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [join(folder, "dist/xp-gate.cjs"), ...args],
      options,
    );
    return { code: status, stdout, stderr };
  };
  return { folder, run };
}
