// Lints, type-checks and tests, and ends with one line of counts. Arguments go to vitest.
// .ci/run sets XP_GATE_NO_SKIPS. The tests then run as on a fresh machine, and those that skip there run again with the
// tools, where a skip is a failure. It names in XP_GATE_FAILED_INSTALLS the installers that failed.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freshMachine } from "./fresh-machine.mjs";

/** No change to the project can make the hub serve a model, so CI allows this one reason for a skip. */
const EXCUSE = "The hub refuses";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function passes(name, args, env = {}) {
  const { bin } = JSON.parse(readFileSync(join("node_modules", name, "package.json"), "utf8"));
  const command = join("node_modules", name, Object.values(bin)[0]);
  return (
    spawnSync(process.execPath, [command, ...args], { stdio: "inherit", env: { ...process.env, ...env } }).status === 0
  );
}

const folder = mkdtempSync(join(tmpdir(), "xp-gate-check-"));
const steps = {
  "The linter": passes("@biomejs/biome", ["check", "--error-on-warnings", "."]),
  "The type checker": passes("typescript", ["-p", "tsconfig.json"]),
};

/** Runs vitest as the step of this name, and gives each test's outcome. */
function runTests(step, args, env = {}) {
  const results = join(folder, `${step}.json`);
  const reporters = ["--reporter=default", "--reporter=./scripts/count-tests.mjs"];
  const passed = passes("vitest", ["run", ...reporters, ...args], { ...env, XP_GATE_COUNTS: results });
  const tests = existsSync(results) ? JSON.parse(readFileSync(results, "utf8")) : [];
  // A test file that does not load, or an error between tests, fails the run without failing a test.
  steps[step] = passed || tests.some(({ state }) => state === "failed");
  return tests;
}

function runFreshThenWithTools(args) {
  const tests = runTests("The test run on a fresh machine", args, freshMachine(folder));
  const left = tests.filter(({ state }) => state === "skipped");
  if (left.length === 0) return tests;
  const names = new Set(left.map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")));
  const files = new Set(left.map(({ file }) => file));
  const again = runTests("The test run with the tools", [...files, "-t", `(?:${[...names].join("|")})$`]);
  return tests.map((test) => (left.includes(test) && again.find(({ id }) => id === test.id)) || test);
}

const args = process.argv.slice(2);
const tests = process.env.XP_GATE_NO_SKIPS ? runFreshThenWithTools(args) : runTests("The test run", args);
rmSync(folder, { recursive: true });

const having = (state) => tests.filter((test) => test.state === state);
const [passed, failed, skipped] = [having("passed").length, having("failed").length, having("skipped")];
const isAllowed = ({ reason }) => !process.env.XP_GATE_NO_SKIPS || reason.startsWith(EXCUSE);
const allowed = skipped.filter(isAllowed);
const faults = [
  ...(process.env.XP_GATE_FAILED_INSTALLS?.match(/\S+/g) ?? []).map((script) => `${script} failed.`),
  ...skipped
    .filter((test) => !isAllowed(test))
    .map(({ fullName, reason }) => `Failed by skipping: ${fullName} (${reason})`),
  ...Object.keys(steps).flatMap((step) => (steps[step] ? [] : `${step} failed.`)),
];
for (const { fullName, reason } of allowed) console.log(`Skipped: ${fullName} (${reason})`);
for (const fault of faults) console.log(fault);
const failures = failed + faults.length;
console.log(`${passed} passed, ${failures} failed${allowed.length > 0 ? `, ${allowed.length} skipped` : ""}`);
process.exitCode = failures > 0 ? 1 : 0;
