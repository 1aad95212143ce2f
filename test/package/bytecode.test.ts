import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, REPOSITORY, scratchProject } from "../support/project.js";

const COMMANDS = [
  ["verify", "push"],
  ["review", "--text", "delphi review"],
];

test("the Node that built the bytecode accepts it", () => {
  const project = scratchProject();
  const spy = `const vm = require("node:vm");
    vm.Script = class extends vm.Script { constructor(...args) { super(...args); console.log("rejected:", this.cachedDataRejected); } };`;
  project.write("spy.cjs", spy);
  for (const args of COMMANDS) {
    const { stdout } = spawnSync(process.execPath, ["-r", "./spy.cjs", BIN, ...args], {
      cwd: project.root,
      env: project.env,
    });
    expect(`${stdout}`.match(/^rejected: .*/gm)).toEqual(["rejected: false"]);
  }
});

test.each([
  ["missing", (path) => rmSync(path)],
  ["cut off", (path) => writeFileSync(path, readFileSync(path).subarray(0, 5000))],
])("bytecode that is %s changes no answer", async (_, spoil) => {
  const project = scratchProject();
  for (const part of ["dist", "agents"]) cpSync(join(REPOSITORY, part), join(project.top, part), { recursive: true });
  const compiled = join(project.top, "dist", "compiled");
  const bytecode = readdirSync(compiled).filter((name) => name.includes(process.version));
  expect(bytecode).not.toEqual([]);
  for (const name of bytecode) spoil(join(compiled, name));
  for (const args of COMMANDS) {
    const copy = [join(project.top, "dist", "xp-gate.cjs"), ...args];
    const { status, stdout, stderr } = spawnSync(process.execPath, copy, { cwd: project.root, env: project.env });
    expect({ code: status, stdout: `${stdout}`, stderr: `${stderr}` }).toEqual(await project.run(args));
  }
});
