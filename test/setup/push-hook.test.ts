import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { configFor, startProvider } from "../support/provider.js";
import { installation, machine, put, tree } from "./machine.js";

const HUSKY = join(dirname(createRequire(import.meta.url).resolve("husky")), "bin.js");

/** A hook that writes down its name, its first argument and its input, with shell built-ins alone. */
const RECORDER = 'echo "${0##*/} $1" >"$HOME/ran"\nwhile read -r line; do echo "<$line>" >>"$HOME/ran"; done\n';
const NODE_RECORDER = `#!${process.execPath}
const fs = require("fs");
const refs = fs.readFileSync(0, "utf8").replace(/.+/g, "<$&>");
fs.writeFileSync(process.env.HOME + "/ran", process.argv[1].split("/").pop() + " " + process.argv[2] + "\\n" + refs);
`;

/** A repository that has pushed `main` and has one commit more. */
function repository() {
  const m = machine();
  m.git("init", "--bare", join(m.top, "remote.git"));
  m.git("remote", "add", "origin", join(m.top, "remote.git"));
  const base = m.commit({ "a.js": "export const a = 1;\n" });
  m.git("push", "-u", "origin", "main");
  m.commit({ "a.js": "export const a = 2;\n" });
  const push = (refs = ["main"], cwd = m.root) => {
    const { status, stderr } = spawnSync("git", ["push", "origin", ...refs], { cwd, env: m.env, encoding: "utf8" });
    return { code: status, stderr };
  };
  return Object.assign(m, { base, push });
}

const REFUSED = { code: 1, stderr: expect.stringContaining("xp-gate refused the push") };

const ARRANGEMENTS = {
  "a shell hook that ends with exit": (m) =>
    put(join(m.root, ".git/hooks/pre-push"), `#!/bin/sh -eu\n${RECORDER}exit 0`, 0o755),
  "a hook in another language": (m) => put(join(m.root, ".git/hooks/pre-push"), NODE_RECORDER, 0o755),
  "a link to a tracked script"(m) {
    put(join(m.root, "scripts/every-hook"), `#!/bin/sh\n${RECORDER}`, 0o755);
    m.git("add", "scripts");
    symlinkSync("../../scripts/every-hook", join(m.root, ".git/hooks/pre-push"));
  },
  "a tracked folder in core.hooksPath"(m) {
    put(join(m.root, ".githooks/pre-push"), `#!/bin/bash\nset -euo pipefail\n${RECORDER}`, 0o755);
    m.git("add", ".githooks");
    m.git("config", "core.hooksPath", ".githooks");
  },
  "a shared folder in the repository's core.hooksPath"(m) {
    put(m.inHome("team's hooks/pre-push"), `#!/bin/sh\n${RECORDER}`, 0o755);
    m.git("config", "core.hooksPath", "~/team's hooks");
  },
  "global hooks"(m) {
    put(m.inHome("hooks/pre-push"), `#!/bin/sh\n${RECORDER}`, 0o755);
    m.git("config", "--global", "core.hooksPath", m.inHome("hooks"));
  },
  "husky, with a link to a hook that other repositories share"(m) {
    ARRANGEMENTS["the real husky"](m);
    renameSync(join(m.root, ".husky/pre-push"), m.inHome("shared-hook"));
    symlinkSync("../../home/shared-hook", join(m.root, ".husky/pre-push"));
  },
  "the real husky"(m) {
    m.env.PATH = "/usr/bin:/bin";
    execFileSync(process.execPath, [HUSKY], { cwd: m.root, env: m.env });
    m.write(".husky/pre-push", RECORDER);
    m.git("add", ".husky");
  },
};

describe.each(Object.entries(ARRANGEMENTS))("beside %s", (_name, arrange) => {
  test("the gate holds, the user's hook gets git's input as before, and uninstall undoes it all", async () => {
    const m = repository();
    arrange(m);
    const before = { home: tree(m.home), root: tree(m.root) };
    expect((await m.init()).code).toBe(0);
    expect(tree(m.home)).toEqual(before.home);
    expect(m.git("diff")).not.toMatch(new RegExp([REPOSITORY, m.top, process.execPath].join("|")));
    expect((await m.init()).stdout).toContain("Push gate: up to date");
    await m.run(["uninstall"]);
    expect(tree(m.root)).toEqual(before.root);

    await m.init();
    expect(m.push()).toEqual(REFUSED);
    expect(existsSync(m.inHome("ran"))).toBe(false);
    // These bring no new commit, so the gate lets them through.
    expect(m.push(["a", "b"].map((name) => `${m.base}:refs/heads/${name}`)).code).toBe(0);
    const refs = ["a", "b"].map((name) => `<${m.base} ${m.base} refs/heads/${name} ${"0".repeat(40)}>\n`);
    expect(m.homeText("ran")).toBe(`pre-push origin\n${refs.join("")}`);
    expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
    expect(m.homeText("ran")).toBe("pre-push origin\n");
    expect((await m.run(["doctor"])).stdout).toMatch(/ok .*pre-push starts the gate/);
  });
});

test("with only git on PATH, a push is refused until the panel has approved it", async () => {
  const m = repository();
  const provider = await startProvider();
  onTestFinished(provider.close);
  m.write(".delphi-config.json", configFor(provider.url));
  await m.init();
  expect(m.push()).toEqual(REFUSED);
  expect((await m.review(["--mode", "code-walkthrough"])).verdict).toBe("APPROVED");
  expect(m.push().code).toBe(0);
  expect(m.git("status", "--porcelain")).toBe("");
});

test("the user's hook can still refuse, and a global hook that is added later runs", async () => {
  const m = repository();
  m.git("config", "--global", "core.hooksPath", m.inHome("hooks"));
  await m.init();
  for (const name of ["pre-push", "pre-commit"])
    put(m.inHome(`hooks/${name}`), "#!/bin/sh\necho mine >&2; exit 1\n", 0o755);
  expect(m.push([`${m.base}:refs/heads/a`])).toEqual({ code: 1, stderr: expect.stringContaining("mine") });
  expect(() => m.commit({})).toThrow(/mine/);
});

test("init warns where husky will take the hooks over later, and doctor sees it when it has", async () => {
  const m = repository();
  m.commit({ ".husky/pre-commit": "true\n" });
  expect((await m.init()).stdout).toContain("Husky is not active");
  execFileSync(process.execPath, [HUSKY], { cwd: m.root, env: m.env });
  expect((await m.run(["doctor"])).stdout).toMatch(/FAIL +.husky\/pre-push.* missing/);
  await m.init();
  m.env.PATH = "/usr/bin:/bin";
  expect(m.push()).toEqual(REFUSED);
  expect(m.exists(".git/hooks/pre-push")).toBe(false);
});

test("a hook that was switched off stays off", async () => {
  const m = repository();
  m.write(".git/hooks/pre-push", "#!/bin/sh\nexit 1\n");
  await m.init();
  expect(m.push()).toEqual(REFUSED);
  expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
});

test("a tracked hook is not edited without consent", async () => {
  const m = repository();
  ARRANGEMENTS["a tracked folder in core.hooksPath"](m);
  const { stdout } = await m.run(["init"]);
  expect(stdout).toMatch(/kept +.githooks\/pre-push: git tracks it.*--yes/);
  expect(m.git("diff")).toBe("");
});

test("a committed hook lets a colleague without xp-gate push, and says that nothing was checked", async () => {
  const m = repository();
  ARRANGEMENTS["a tracked folder in core.hooksPath"](m);
  await m.init();
  m.git("commit", "-am", "Add the gate");
  const clone = join(m.top, "clone");
  m.git("clone", "-c", "core.hooksPath=.githooks", m.root, clone);
  expect(m.push(["HEAD:refs/heads/theirs"], clone)).toEqual({
    code: 0,
    stderr: expect.stringContaining("not checked"),
  });
});

test("a linked work tree has the gate, and init there keeps the main one's files", async () => {
  const m = repository();
  await m.init("--host", "qoder");
  const linked = join(m.top, "linked");
  m.git("worktree", "add", "-b", "feature", linked);
  expect(m.push(["feature"], linked)).toEqual(REFUSED);
  await m.run(["init", "--yes", "--host", "qoder"], { cwd: linked });
  for (const root of [m.root, linked]) expect(existsSync(join(root, ".qoder/settings.local.json"))).toBe(true);
  await m.run(["uninstall"], { cwd: linked });
  expect(m.push(["feature"], linked).code).toBe(0);
});

test("an installation that has gone closes the gate, until init is run from the new one", async () => {
  const m = repository();
  const old = installation(m);
  old.run("init", "--yes");
  expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
  rmSync(old.folder, { recursive: true });
  expect(m.push([`${m.base}:refs/heads/b`])).toEqual({ code: 1, stderr: expect.stringContaining("xp-gate init") });
  await m.init();
  expect(m.push([`${m.base}:refs/heads/b`]).code).toBe(0);
});

test("a repository that has moved is put right by init, and uninstall gives its setting back", async () => {
  const m = repository();
  ARRANGEMENTS["a shared folder in the repository's core.hooksPath"](m);
  await m.init();
  const cwd = join(m.top, "moved");
  renameSync(m.root, cwd);
  expect((await m.run(["doctor"], { cwd })).stdout).toMatch(/FAIL +Git does not run/);
  await m.run(["init", "--yes"], { cwd });
  expect(m.push(["main"], cwd)).toEqual(REFUSED);
  await m.run(["uninstall"], { cwd });
  expect(readFileSync(join(cwd, ".git/config"), "utf8")).toContain("hooksPath = ~/team's hooks");
});
