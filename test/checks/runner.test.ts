import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runChecks } from "../../packages/core/src/subject/checks.js";
import { scratchFolder } from "../support/project.js";
import { githubToken } from "../support/secrets.js";
import { requireProgram } from "../support/tools.js";

const KEY = "the-panels-own-key";
const PATIENT = { timeout: 60_000 };

/** Runs a script of Node's as the first check, and then one that leaves a file. */
function checking(script, options = {}) {
  const root = scratchFolder();
  writeFileSync(join(root, "check.cjs"), script);
  const commands = ["node check.cjs", "echo ran > second"];
  const done = runChecks(commands, { root, env: { PATH: process.env.PATH }, keys: [KEY], ...options });
  const read = (name) => readFileSync(join(root, name), "utf8");
  return { done, read, has: (name) => existsSync(join(root, name)) };
}

const failureOf = (script) => checking(script).done.catch((error) => error.message);

test("a pass is a note that names the commands, and holds none of their output", async () => {
  const { done, has } = checking('require("fs").readFileSync(0); console.log("a private row")');
  expect(await done).toEqual({
    label: expect.stringContaining("passed"),
    text: "- node check.cjs\n- echo ran > second",
  });
  expect(has("second")).toBe(true);
});

test("the first failure ends it, with the exit code and the output", async () => {
  const { done, has } = checking(
    'console.error("\\x1b[31m  失败: 1 !== 2\\x1b[0m\\n::error::x"); process.exitCode = 3',
  );
  await expect(done).rejects.toMatchObject({
    code: "CHECK_FAILED",
    message: expect.stringMatching(/`node check.cjs` failed with exit code 3.*\n\| {3}失败: 1 !== 2\n\| ::error::x$/),
  });
  expect(has("second")).toBe(false);
});

test("a command that does not exist fails with the shell's words", async () => {
  const done = runChecks(["no-such-program"], { root: scratchFolder(), env: { PATH: process.env.PATH }, keys: [] });
  await expect(done).rejects.toThrow(/\n\| .*no-such-program/);
});

test("the output is masked and bounded", async () => {
  const secrets = JSON.stringify(`${KEY} ${githubToken("a")}`);
  const message = await failureOf(`console.log("a line\\n".repeat(500000) + "x ".repeat(5000));
    console.log(${secrets}); process.exitCode = 1`);
  expect(message).toMatch(/\[masked key\] \[masked GitHub token\]$/);
  expect(message.length).toBeLessThan(2000);
});

test("no provider's key is in the environment, under any name", async () => {
  const env = { PATH: process.env.PATH, MINE: `Bearer ${KEY}`, OPENAI_API_KEY: "other", DATABASE_URL: "db" };
  const { done, read } = checking('require("fs").writeFileSync("env", Object.keys(process.env).join())', { env });
  await done;
  expect(read("env").match(/MINE|OPENAI_API_KEY|DATABASE_URL/g)).toEqual(["DATABASE_URL"]);
});

/** Starts a child that ignores SIGTERM and writes its process id to `pid`. */
const startsChild = (options) => `const child = require("child_process").spawn(process.execPath, ["-e",
  'process.on("SIGTERM", () => {}); require("fs").writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 200000)'],
  ${JSON.stringify(options)});`;

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container nothing may reap an orphan.
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.for([false, true])("a cancel ends every process, with one in its own group: %s", async (detached, context) => {
  if (detached) requireProgram(context, "ps");
  const cancel = new AbortController();
  const { done, read, has } = checking(startsChild({ detached, stdio: "inherit" }), { signal: cancel.signal });
  await vi.waitFor(() => expect(read("pid")).toMatch(/\d/), PATIENT);
  cancel.abort();
  await expect(done).rejects.toMatchObject({ name: "AbortError" });
  await vi.waitFor(() => expect(isRunning(Number(read("pid")))).toBe(false), PATIENT);
  expect(has("second")).toBe(false);
});

test("what a check leaves in the background is ended, and does not hold the review up", async () => {
  const exits =
    'setInterval(() => require("fs").existsSync("pid") && require("fs").statSync("pid").size && process.exit(0), 20)';
  const { done, read } = checking(startsChild({ stdio: "inherit" }) + exits);
  expect((await done).text).toContain("second");
  await vi.waitFor(() => expect(isRunning(Number(read("pid")))).toBe(false), PATIENT);
});
