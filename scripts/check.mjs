// Lints, type-checks and tests, and ends with one line of counts. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function passes(name, ...args) {
  const { bin } = JSON.parse(readFileSync(join("node_modules", name, "package.json"), "utf8"));
  const command = join("node_modules", name, Object.values(bin)[0]);
  return spawnSync(process.execPath, [command, ...args], { stdio: "inherit" }).status === 0;
}

const folder = mkdtempSync(join(tmpdir(), "xp-gate-check-"));
const results = join(folder, "results.json");
const reporters = ["--reporter=default", "--reporter=./scripts/count-tests.mjs"];
process.env.XP_GATE_COUNTS = results;
const steps = {
  "The linter": passes("@biomejs/biome", "check", "--error-on-warnings", "."),
  "The type checker": passes("typescript", "-p", "tsconfig.json"),
};
const testsPass = passes("vitest", "run", ...reporters, ...process.argv.slice(2));
const { passed = 0, failed = 0, skipped = [] } = existsSync(results) ? JSON.parse(readFileSync(results, "utf8")) : {};
rmSync(folder, { recursive: true });

// A test file that does not load, or an error between tests, fails the run without failing a test.
steps["The test run"] = testsPass || failed > 0;
const broken = Object.keys(steps).filter((step) => !steps[step]);
for (const line of skipped) console.log(`Skipped: ${line}`);
for (const step of broken) console.log(`${step} failed.`);
console.log(
  `${passed} passed, ${failed + broken.length} failed${skipped.length > 0 ? `, ${skipped.length} skipped` : ""}`,
);
process.exitCode = failed + broken.length > 0 ? 1 : 0;
