import { spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, scratchFolder } from "../support/project.js";
import { put } from "./machine.js";

const skipping = (reason) => `test("skips", (context) => context.skip(${JSON.stringify(reason)}));`;

/** Runs a command in a tiny project that has this one's CI script and checker, one passing test and one installer. */
function run(command, { tests = "", installer = "test -e set-up" }) {
  const root = scratchFolder();
  for (const path of [".ci/run", "scripts/check.mjs", "scripts/count-tests.mjs", "scripts/fresh-machine.mjs"]) {
    cpSync(join(REPOSITORY, path), join(root, path));
  }
  for (const name of ["@biomejs/biome", "typescript"]) {
    put(join(root, "node_modules", name, "package.json"), { bin: { passes: "passes.js" } });
    put(join(root, "node_modules", name, "passes.js"), "");
  }
  symlinkSync(join(REPOSITORY, "node_modules/vitest"), join(root, "node_modules/vitest"));
  put(join(root, "package.json"), { scripts: { setup: "touch set-up", test: "node scripts/check.mjs" } });
  put(join(root, "test/tools/tool.sh"), installer);
  put(
    join(root, "a.test.mjs"),
    `import * as fs from "node:fs";\nimport { expect, test } from "vitest";\ntest("passes", () => {});\n${tests}`,
  );
  const env = { PATH: process.env.PATH, HOME: root, npm_config_update_notifier: "false" };
  const { status, stdout } = spawnSync("bash", ["-c", command], { cwd: root, env, encoding: "utf8" });
  return [status, stdout.trim().split("\n").at(-1)];
}

test("under CI a failed install and each kind of skip is a failure", () => {
  const tests = `${skipping("tmux is not installed")}\ntest.skip("off", () => {});\ntest.todo("later");`;
  expect(run(".ci/run", { tests, installer: "exit 1" })).toEqual([1, "1 passed, 4 failed"]);
});

test("under CI the dependencies come before the tools, and a model that the hub refuses is no failure", () => {
  expect(run(".ci/run", { tests: skipping("The hub refuses a/b") })).toEqual([0, "1 passed, 0 failed, 1 skipped"]);
});

test("outside CI a skip is only reported", () => {
  expect(run("npm test", { tests: skipping("tmux is not installed") })).toEqual([0, "1 passed, 0 failed, 1 skipped"]);
});

const INSTALLER = 'mkdir -p "$HOME/tools" && touch "$HOME/tools/host" "$HOME/bin/tmux"';
const HAS = {
  "a tool": 'fs.existsSync(process.env.XP_GATE_TOOLS + "/host")',
  "a program": 'process.env.PATH.split(":").some((folder) => fs.existsSync(folder + "/tmux"))',
};
const withTools = (tests) =>
  run('mkdir bin; PATH="$PATH:$HOME/bin" XP_GATE_TOOLS="$HOME/tools" .ci/run', { tests, installer: INSTALLER });

test("under CI a test that needs a tool or a program and does not skip without it is a failure", () => {
  const tests = Object.entries(HAS).map(([what, has]) => `test("needs ${what}", () => expect(${has}).toBe(true));`);
  expect(withTools(tests.join("\n"))).toEqual([1, "1 passed, 2 failed"]);
});

test("under CI each test runs once, with the tools only if it skips without them", () => {
  const tests = Object.entries(HAS).map(
    ([what, has]) => `test("needs (${what})", (context) => { context.skip(!${has}); fs.mkdirSync("${what}"); });`,
  );
  expect(withTools([...tests, 'test("once", () => fs.mkdirSync("ran"));'].join("\n"))).toEqual([
    0,
    "4 passed, 0 failed",
  ]);
});
