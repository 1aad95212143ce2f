import { cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runsPushHook } from "../../packages/cli/src/setup/push-hook/reach.js";
import { configFor, startProvider } from "../support/provider.js";
import { installation, put, tree } from "./machine.js";
import { installHusky, REFUSED, released, repository, useTool } from "./repository.js";

/** A hook that writes down its name, its first argument and its input, with shell built-ins alone. */
const RECORDER = 'echo "${0##*/} $1" >"$HOME/ran"\nwhile read -r line; do echo "<$line>" >>"$HOME/ran"; done\n';
const NODE_RECORDER = `#!${process.execPath}
const fs = require("fs");
const refs = fs.readFileSync(0, "utf8").replace(/.+/g, "<$&>");
fs.writeFileSync(process.env.HOME + "/ran", process.argv[1].split("/").pop() + " " + process.argv[2] + "\\n" + refs);
`;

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
    m.git("add", ".husky");
  },
  "the real husky"(m) {
    installHusky(m);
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
    expect(m.git("diff")).toBe("");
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

test.each([".husky", "web/.husky"])("husky in %s may be installed after init, again and again", async (folder) => {
  const m = repository();
  m.commit({ [`${folder}/pre-commit`]: "echo mine >&2; exit 1\n" });
  await m.init();
  for (const _ of [1, 2]) {
    installHusky(m, folder);
    expect(m.push()).toEqual(REFUSED);
    expect(() => m.commit({})).toThrow(/mine/);
  }
  expect((await m.run(["doctor"])).stdout).toMatch(/ok .*pre-push starts the gate/);
  await m.run(["uninstall"]);
  expect(m.git("config", "core.hooksPath")).toBe(`${folder}/_`);
});

/** Gives this process the machine's git and HOME. */
function inThisProcess(m) {
  for (const [name, value] of Object.entries(m.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return m;
}

test.each([
  ['xp-gate hook pre-push "$@"\n', true],
  ['# xp-gate hook pre-push "$@"\n', false],
  ["npm test\n", false],
])("with no init, whether a team's Husky hook %j runs the gate: %s", (script, runs) => {
  const m = repository();
  installHusky(m);
  m.write(".husky/pre-push", script);
  expect(runsPushHook(inThisProcess(m).root)).toBe(runs);
});

const UPSETS = {
  "a core.hooksPath that switches hooks off": (m) => m.git("config", "core.hooksPath", "/dev/null"),
  "a core.hooksPath that is set later": (m) => m.git("config", "core.hooksPath", "hooks"),
  "a global one that is set later": (m) => m.git("config", "--global", "core.hooksPath", "~/hooks"),
  "a manager that writes over the hook": (m) => m.write(".git/hooks/pre-push", "#!/bin/sh\n"),
};

describe.each(Object.entries(UPSETS))("after %s", (_name, upset) => {
  test("doctor fails, and init puts the gate back", async () => {
    const m = inThisProcess(repository());
    await m.init();
    expect(runsPushHook(m.root)).toBe(true);
    upset(m);
    expect(runsPushHook(m.root)).toBe(false);
    expect((await m.run(["doctor"])).stdout).toMatch(/FAIL +The gate is skipped on a push from this work tree/);
    await m.init();
    expect(m.push()).toEqual(REFUSED);
  });

  test("a git that takes hooks from its config still runs the gate, and only once", async (context) => {
    const m = repository();
    useTool(context, m, "git");
    await m.init();
    const refusals = () => m.push().stderr.match(/xp-gate refused the push/g);
    expect(refusals()).toHaveLength(1);
    upset(m);
    expect(refusals()).toHaveLength(1);
    expect(runsPushHook(inThisProcess(m).root)).toBe(true);
    expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
    expect((await m.run(["doctor"])).stdout).toMatch(/warn +A git older than 2.54 would skip/);
  });
});

test("a work tree whose own config overrules the gate is named, with the setting to remove", async () => {
  const m = repository();
  const linked = m.workTree("linked");
  m.git("config", "extensions.worktreeConfig", "true");
  m.git("-C", linked, "config", "--worktree", "core.hooksPath", "elsewhere");
  const named = /FAIL .* from .*linked: .*\n +Fix: Unset core.hooksPath in .*config.worktree/;
  expect(await m.init()).toMatchObject({ code: 1, stdout: expect.stringMatching(named) });
  expect((await m.run(["doctor"])).stdout).toMatch(named);
});

test("a project's own include of git settings and ours leave each other alone", async () => {
  const m = repository();
  m.commit({ ".gitconfig": "[core]\nhooksPath = hooks\n" });
  put(join(m.root, "hooks/pre-commit"), "#!/bin/sh\necho mine >&2; exit 1\n", 0o755);
  await m.init();
  m.git("config", "include.path", "../.gitconfig");
  await m.init();
  m.git("config", "include.path", "../.gitconfig");
  expect(m.push()).toEqual(REFUSED);
  expect(() => m.commit({})).toThrow(/mine/);
});

test("a rare hook is relayed where the user has one, and doctor names one that is added later", async () => {
  const m = repository();
  m.git("config", "core.hooksPath", "hooks");
  await m.init();
  put(join(m.root, "hooks/reference-transaction"), `#!/bin/sh\n${RECORDER}`, 0o755);
  expect((await m.run(["doctor"])).stdout).toMatch(/FAIL .*reference-transaction: it is missing/);
  await m.init();
  m.git("branch", "other", m.base);
  expect(m.homeText("ran")).toContain(`${m.base} refs/heads/other>`);
});

test("a hook that was switched off stays off", async () => {
  const m = repository();
  m.write(".git/hooks/pre-push", "#!/bin/sh\nexit 1\n");
  await m.init();
  expect(m.push()).toEqual(REFUSED);
  expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
});

const IN_THE_WORK_TREE = {
  husky: ARRANGEMENTS["the real husky"],
  "a relative core.hooksPath": ARRANGEMENTS["a tracked folder in core.hooksPath"],
  "a relative global core.hooksPath": (m) => m.git("config", "--global", "core.hooksPath", ".githooks"),
  "core.hooksPath .git/hooks": (m) => m.git("config", "core.hooksPath", ".git/hooks"),
  "a full core.hooksPath into the work tree": (m) => m.git("config", "core.hooksPath", join(m.root, "hooks")),
  ".git/hooks as a link into the work tree"(m) {
    m.commit({ "hooks/README": "Our hooks\n" });
    rmSync(join(m.root, ".git/hooks"), { recursive: true });
    symlinkSync("../hooks", join(m.root, ".git/hooks"));
  },
};

test.each(Object.entries(IN_THE_WORK_TREE))("with %s, every work tree and branch has the gate", async (_, arrange) => {
  const m = repository();
  m.git("branch", "older");
  arrange(m);
  m.commit({});
  const before = m.workTree("before");
  await m.init();
  for (const linked of [before, m.workTree("after")]) expect(m.push(["HEAD"], linked)).toEqual(REFUSED);
  m.git("checkout", "--force", "older");
  m.git("clean", "-fdx");
  expect(m.push(["older"])).toEqual(REFUSED);
  expect(m.push(["older"], join(m.root, ".git"))).toMatchObject({ code: 1 });
});

test("after init in a linked work tree that has since gone, each work tree runs its own copy of a hook", async () => {
  const m = repository();
  ARRANGEMENTS["a tracked folder in core.hooksPath"](m);
  m.commit({});
  const [gone, linked] = [m.workTree("gone"), m.workTree("linked")];
  await m.run(["init", "--yes"], { cwd: gone });
  m.git("worktree", "remove", gone);
  put(join(linked, ".githooks/pre-push"), "#!/bin/sh\necho mine >&2; exit 1\n");
  expect(m.push([`${m.base}:refs/heads/a`], linked)).toEqual({ code: 1, stderr: expect.stringContaining("mine") });
  expect(m.push([`${m.base}:refs/heads/a`]).code).toBe(0);
  expect(m.push()).toEqual(REFUSED);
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

test("a repository that is moved or copied keeps its gate and its hooks, and init puts it right", async () => {
  const m = repository();
  ARRANGEMENTS["a shared folder in the repository's core.hooksPath"](m);
  await m.init();
  const cwd = join(m.top, 'moved [1] "*" \\ #');
  cpSync(m.root, cwd, { recursive: true });
  rmSync(m.root, { recursive: true });
  expect(m.push(["main"], cwd)).toEqual(REFUSED);
  expect(m.push([`${m.base}:refs/heads/a`], cwd).code).toBe(0);
  expect(m.homeText("ran")).toContain("refs/heads/a");

  m.root = cwd;
  const linked = m.workTree("linked");
  expect((await m.run(["doctor"], { cwd })).stdout).toMatch(/FAIL +The gate is skipped on a push from .*linked/);
  await m.run(["init", "--yes"], { cwd });
  expect(m.push(["linked"], linked)).toEqual(REFUSED);
  await m.run(["uninstall"], { cwd });
  expect(readFileSync(join(cwd, ".git/config"), "utf8")).not.toContain("xp-gate/config");
});

describe.each(["plain", "husky", "relays"])("the hook that the first release wrote: %s", (kind) => {
  test("still holds, and init brings it to every work tree", async () => {
    const m = released(kind);
    expect(m.push()).toEqual(REFUSED);
    expect((await m.run(["doctor"])).stdout).toMatch(/warn +Git's config does not include xp-gate's/);
    const { code, stdout } = await m.init();
    expect([code, /kept|failed/.test(stdout), m.git("diff")]).toEqual([0, false, ""]);
    for (const cwd of [m.root, m.workTree("linked")]) expect(m.push(["HEAD"], cwd)).toEqual(REFUSED);
    expect((await m.run(["doctor"])).stdout).toMatch(/Push gate\n +ok +Its files are in place/);
  });

  test.each([false, true])("is taken out by uninstall (after init: %s)", async (upgrade) => {
    const m = released(kind);
    if (upgrade) await m.init();
    expect((await m.run(["uninstall"])).code).toBe(0);
    expect(m.push()).toEqual({ code: 0, stderr: expect.stringMatching(kind === "plain" ? /^To / : /^mine\nTo /) });
    expect(m.exists(".git/xp-gate/hooks")).toBe(false);
  });
});
