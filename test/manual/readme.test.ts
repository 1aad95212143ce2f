import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { run, stranger } from "../package/stranger.js";
import { PATIENT } from "../real/panel.js";
import { requireModels } from "../support/models.js";
import { projectWithPanel, REPOSITORY } from "../support/project.js";

const textOf = (path) => readFileSync(join(REPOSITORY, path), "utf8");

/** The commands of each `sh` block, without their comments. */
function blocksOf(page) {
  const blocks = [...textOf(page).matchAll(/^```sh\n([\s\S]*?)\n```/gm)];
  return blocks.map(([, block]) => block.split("\n").map((line) => line.replace(/ +# .*/, "")));
}

const [wayIn, [reviewCommand, testCommand], inProject] = blocksOf("README.md");
const install = wayIn.slice(0, -1);
const user = stranger();
// Two clones and the models are many files to delete on a busy disk.
afterAll(user.leave, PATIENT.timeout);
const PATH = join(user.env.npm_config_prefix, "bin") + delimiter + user.env.PATH;
const typed = (command, cwd, env = {}) => run("sh", ["-c", command], { cwd, env: { ...user.env, PATH, ...env } });

test("both READMEs give the same commands, and CI runs their test command", () => {
  expect(blocksOf("README.zh-CN.md")).toEqual([wayIn, [reviewCommand, testCommand], inProject]);
  expect(textOf(".ci/run")).toContain(`exec ${testCommand}\n`);
});

test("the trial takes a fresh clone and an empty cache to a real review", PATIENT, async (context) => {
  requireModels(context);
  const clone = user.checkout("first");
  // Nothing but what the README asks for, and so no Python.
  const programs = user.folder("programs");
  for (const name of ["node", "npm", "npx", "git", "sh"]) {
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(programs, name));
  }
  const env = { PATH: programs, HF_ENDPOINT: process.env.HF_ENDPOINT, XP_GATE_THREADS: "1" };

  const { code, stdout, stderr } = await typed(reviewCommand, clone, env);
  expect(stdout, stderr).toMatch(
    /^Verdict: (APPROVED|REQUEST_CHANGES|NO_CONSENSUS)\n {2}A .*granite.*\n {2}B .*360M.*\n {2}C .*135M/m,
  );
  expect(code).toBe(stdout.includes("\nVerdict: APPROVED\n") ? 0 : 1);
  expect(stdout).not.toMatch(/\(unanchored\): (?!A seat refused)/);
  expect(stdout).toMatch(/This was a trial.*Next step: .*`xp-gate init --global`/s);
  expect(Number(stderr.match(/the panel: ([\d.]+) GB/)[1])).toBeLessThan(2);
  expect(stderr).toContain(install[0].replace("$PWD", clone));
  expect(existsSync(join(clone, ".sprint-state"))).toBe(false);
});

test("the other commands install it, and take a project through its gates", { timeout: 900_000 }, async () => {
  const { project } = await projectWithPanel();
  project.git("init", "--quiet", "--bare", "../remote.git");
  project.git("remote", "add", "origin", "../remote.git");
  project.commit({ "README.md": "# Shop\n" });
  project.git("push", "--set-upstream", "origin", "main");
  const head = project.commit({ "pay.js": "export const pay = (order) => charge(order);\n" });
  mkdirSync(join(user.env.HOME, ".config", "opencode"), { recursive: true });

  const clone = user.checkout("second");
  for (const command of [...wayIn, ...inProject]) {
    if (command.includes("code-walkthrough")) expect((await typed("git push", project.root)).code).toBe(1);
    const { code, stdout, stderr } = await typed(command, install.includes(command) ? clone : project.root);
    expect(code, `${command}\n${stdout}${stderr}`).toBe(0);
  }
  expect(project.git("ls-remote", "origin", "main")).toContain(head);
});
