import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PLAIN_TEXT, raisesThen } from "../review/scripts.js";
import { DESIGN, projectWithPanel, scratchProject } from "../support/project.js";
import { blocker, fail } from "../support/provider.js";

async function statusOf(project, options) {
  const { code, stdout, stderr } = await project.run(["status", "--json"], options);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Runs the command that the status names, and gives the exit code. */
async function follow(project, { next_command }, options) {
  const [program, ...args] = next_command.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ""));
  expect(program).toBe("xp-gate");
  return (await project.run(args, options)).code;
}

test("outside git and with no config, every gate is closed and nothing is written", async () => {
  const project = scratchProject({ git: false });
  const closed = { ok: false, reason: expect.any(String) };
  expect(await statusOf(project)).toMatchObject({
    branch: null,
    gates: { requirements: closed, build: closed, push: closed, consensus: closed },
    blockers: [],
    next_command: "xp-gate init",
  });
  expect(readdirSync(project.root)).toEqual([]);
  project.write(".delphi-config.json", '{ "level": 3 }');
  expect((await project.run(["status"])).stdout).toMatch(/^Warning: .*level.*\n.*\nRun: xp-gate doctor$/m);
});

test("from a subfolder, its commands lead a design through a stop and a rejection to an open gate", async () => {
  const { project, provider } = await projectWithPanel((call) => fail(call, 401, "Invalid key"));
  project.write("docs/my 设计.md", DESIGN);
  rmSync(join(project.root, "design.md"));
  const inDocs = { cwd: join(project.root, "docs") };
  expect(await statusOf(project)).toMatchObject({ next: "design", next_command: "xp-gate review FILE" });
  expect((await project.review(["docs/my 设计.md"])).next_step).toMatch(/^Put the error right first/);
  const stopped = await statusOf(project, inDocs);
  expect(stopped).toMatchObject({ next: "resume", next_command: "xp-gate review 'my 设计.md'" });
  expect(stopped.next_step).toMatch(/^Put right .* AUTH: .*key/);

  provider.script = raisesThen(() => "agree");
  expect(await follow(project, stopped, inDocs)).toBe(1);
  const calls = provider.calls.length;
  const rejected = await statusOf(project);
  expect(rejected).toMatchObject({ next: "fix", blockers: [{ id: "F1", mode: "design", title: PLAIN_TEXT.title }] });
  expect((await project.run(["status"])).stdout).toContain(
    `Review ${rejected.blockers[0].review} (design, main)\n    F1 [major, upheld] docs/my 设计.md:5: ${PLAIN_TEXT.title}`,
  );
  expect(provider.calls).toHaveLength(calls);

  project.write("docs/my 设计.md", DESIGN.replace("in plain text", "as salted hashes"));
  provider.script = raisesThen(() => "resolved");
  expect(await follow(project, rejected)).toBe(0);
  expect(await statusOf(project)).toMatchObject({ gates: { build: { ok: true } }, blockers: [], next_command: null });
  project.write("docs/my 设计.md", `${DESIGN.replace("in plain text", "as salted hashes")}A session can be revoked.\n`);
  expect(await statusOf(project)).toMatchObject({ next: "renew", gates: { build: { ok: false } } });
});

test("its commands lead a change to the push, and another branch's blocker does not turn them aside", async () => {
  const { project, provider } = await projectWithPanel();
  const remote = join(project.top, "remote.git");
  project.git("init", "--bare", remote);
  project.git("remote", "add", "origin", remote);
  project.commit({ "design.md": DESIGN });
  project.git("push", "--set-upstream", "origin", "main");
  project.git("switch", "--create", "risky");
  project.commit({ "run.js": "export const run = (expression) => eval(expression);\n" });
  provider.script = raisesThen(() => "agree", blocker("Input reaches eval", "eval(expression)"));
  expect(await follow(project, await statusOf(project))).toBe(1);

  project.git("switch", "main");
  provider.script = () => undefined;
  project.write("sum.js", "export const sum = (a, b) => a + b;\n");
  const dirty = await statusOf(project);
  expect(dirty).toMatchObject({ next: "uncommitted", blockers: [{ branch: "risky" }] });
  expect(await follow(project, dirty)).toBe(0);
  expect(await statusOf(project)).toMatchObject({ next: "commit", gates: { push: { ok: false } } });
  project.commit({ "sum.js": project.read("sum.js") });
  expect(await follow(project, await statusOf(project))).toBe(0);
  expect(await statusOf(project)).toMatchObject({ next_command: "git push", gates: { push: { ok: true } } });
  project.git("push");
  expect(await statusOf(project)).toMatchObject({ next: "nothing" });
});

test("after a Chinese review it speaks Chinese", async () => {
  const { project } = await projectWithPanel();
  project.commit({ "design.md": DESIGN });
  await project.review(["--mode", "requirements", "--text", "实现用户注册流程，支持邮箱验证和密码重置"]);
  expect((await project.run(["status"])).stdout).toMatch(
    /requirements：放行.*下一步：请提交一份设计.*运行：xp-gate review FILE/s,
  );
});

test("inline text is asked for again as text, and broken decisions are named here and by doctor", async () => {
  const { project } = await projectWithPanel((call) => fail(call, 401, "Invalid key"));
  await project.review(["--mode", "requirements", "--text", "A user can cancel an order."]);
  expect((await statusOf(project)).next_command).toBe("xp-gate review --mode requirements --text TEXT");
  project.write(".delphi-decisions.yaml", "format: 1\ndecisions: 3\n");
  const fault = "In .delphi-decisions.yaml, line 2";
  expect(await statusOf(project)).toMatchObject({ next: "doctor", config_error: expect.stringContaining(fault) });
  expect((await project.run(["doctor"])).stdout).toMatch(new RegExp(`FAIL +${fault}`));
});
