import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startOpenCode } from "../hosts/drivers.js";
import { startDsh } from "../hosts/dsh-driver.js";
import { expectApproval, REVIEW } from "../hosts/scenarios.js";
import { projectWithPanel, REPOSITORY } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { run, stranger } from "./stranger.js";

// The first install downloads the build tools, so all of these share one stranger and one cache.
const user = stranger();
afterAll(user.leave);
const INSTALL = 600_000;

async function succeeds(running) {
  const { code, stdout, stderr } = await running;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** For each way in, what to hand to `npm install`. */
const SOURCES = {
  tarball: async (checkout) => {
    const [{ filename }] = JSON.parse(await succeeds(user.npm(["pack", "--json"], checkout)));
    return join(checkout, filename);
  },
  git: async (checkout) => `git+file://${checkout}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", (way) => {
  const [prefix, consumer] = [user.folder(`${way} 前缀`), user.folder(`${way} 程序`)];
  const installed = join(prefix, "lib", "node_modules", "xp-gate");
  const xpGate = join(prefix, "bin", "xp-gate");
  const runIn = (project, ...args) => run(xpGate, args, { cwd: project.root, env: project.env });

  beforeAll(async () => {
    const checkout = user.checkout(`${way} 源码`);
    const source = await SOURCES[way](checkout);
    await succeeds(user.npm(["install", "--global", "--prefix", prefix, source]));
    writeFileSync(join(consumer, "package.json"), '{ "type": "module" }');
    // Given a git URL here, npm would first spend minutes on our dev dependencies, so that program links the install.
    await succeeds(user.npm(["install", way === "git" ? installed : source], consumer));
    renameSync(checkout, `${checkout} moved`);
  }, INSTALL);

  test("it is under 20 MB, with no dependency, no source and no trace of the machine that built it", () => {
    const names = readdirSync(installed, { recursive: true, encoding: "utf8" });
    const files = names.map((name) => join(installed, name)).filter((path) => statSync(path).isFile());
    expect(files.reduce((bytes, path) => bytes + statSync(path).size, 0)).toBeLessThan(20e6);
    expect(names.filter((name) => /node_modules|(?<!\.d)\.ts$|\.tmp$/.test(name))).toEqual([]);
    expect(files.filter((path) => /源码|_cacache/.test(readFileSync(path, "utf8")))).toEqual([]);
    const examples = [".delphi-config.schema.json", ".delphi-config.json.example", "opencode.json.delphi.example"];
    expect(names).toEqual(expect.arrayContaining(["LICENSE", ...examples]));
  });

  test("the licence of each bundled library ships with it", () => {
    const shipped = readFileSync(join(installed, "dist", "THIRD-PARTY-LICENSES.txt"), "utf8");
    for (const name of ["commander", "gray-matter", "openai", "undici", "yaml", "zod", "@modelcontextprotocol/sdk"]) {
      expect(shipped).toContain(readFileSync(join(REPOSITORY, "node_modules", name, "LICENSE"), "utf8").trim());
    }
    // Only gray-matter brings it in.
    expect(shipped).toContain("==== js-yaml ");
  });

  test("it reviews in each mode, and the gates open", async () => {
    const { project } = await projectWithPanel();
    const base = project.commit({ "README.md": "# Shop\n" });
    project.commit({ "src/pay.js": "export function pay(order) {\n  return charge(order, order.id);\n}\n" });
    for (const [gate, ...args] of [
      ["requirements", "--mode", "requirements", "--text", "实现用户注册流程，支持邮箱验证和密码重置"],
      ["build", "design.md"],
      ["push", "--mode", "code-walkthrough", "--base", base],
    ]) {
      expect((await runIn(project, "verify", gate)).code).toBe(1);
      expect(await succeeds(runIn(project, "review", ...args))).toContain("consensus_ratio=3/3");
      await succeeds(runIn(project, "verify", gate));
    }
  });

  test("delphi-external-review runs one seat", async () => {
    const { project } = await projectWithPanel();
    const args = ["--expert", "technical", "--input", project.read("design.md"), "--round", "1"];
    const options = { cwd: project.root, env: project.env };
    const command = run(
      join(prefix, "bin", "delphi-external-review"),
      [...args, "--config", ".delphi-config.json"],
      options,
    );
    expect(JSON.parse(await succeeds(command))).toMatchObject({ verdict: "APPROVED", requested_model: "model-b" });
  });

  test("after init, a push is refused until its walkthrough is approved", async () => {
    const { project } = await projectWithPanel();
    const remote = join(project.top, "远端 remote.git");
    execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", remote]);
    project.git("remote", "add", "origin", remote);
    project.commit({ "README.md": "# Shop\n" });
    project.git("push", "--set-upstream", "origin", "main");
    await succeeds(runIn(project, "init", "--global", "--yes"));
    await succeeds(runIn(project, "init", "--yes"));

    const head = project.commit({ "src/pay.js": "export function pay(order) {\n  return charge(order);\n}\n" });
    expect(() => project.git("push")).toThrow("xp-gate refused the push");
    await succeeds(runIn(project, "review", "--mode", "code-walkthrough"));
    project.git("push");
    expect(project.git("ls-remote", "origin", "main")).toContain(head);
  });

  test.for([
    ["OpenCode", startOpenCode, ".config/opencode"],
    ["DSH", startDsh, ".dsh"],
  ])("its plugin reviews inside %s", async ([, start, folder], context) => {
    const setting = { ...(await projectWithPanel()), xpGate };
    const host = await start(context, setting);
    expectApproval(await host.call(REVIEW).text, setting);
    const deployed = execFileSync("grep", ["-rh", "plugin.js", join(setting.project.home, folder)]).toString();
    expect(decodeURI(deployed.match(/file:[^"]*-plugin\.js/)[0])).toContain(installed);
  });

  test("a strict TypeScript program imports review, with nothing else installed", async () => {
    const { project } = await projectWithPanel();
    copyFileSync(join(import.meta.dirname, "consumer.ts"), join(consumer, "consumer.ts"));
    const tsc = join(REPOSITORY, "node_modules", "typescript", "bin", "tsc");
    const strict = ["--strict", "--exactOptionalPropertyTypes", "--skipLibCheck", "false", "--module", "nodenext"];
    await succeeds(run(process.execPath, [tsc, ...strict, "consumer.ts"], { cwd: consumer }));
    const program = run(process.execPath, [join(consumer, "consumer.js")], { cwd: project.root, env: project.env });
    expect(await succeeds(program)).toBe("APPROVED model-a,model-b,model-c\n");
    expect(readdirSync(join(consumer, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["xp-gate"]);
  });
});

describe("npm start", () => {
  const checkout = user.checkout("start 源码");
  const start = (cwd, ...args) => user.npm(["--prefix", checkout, "--silent", "start", "--", ...args], cwd);

  test("takes a fresh checkout to a review of the user's folder, with its exit code", {
    timeout: INSTALL,
  }, async () => {
    const { project, provider } = await projectWithPanel();
    const approved = await start(project.root, "design.md", "--format", "json");
    expect(JSON.parse(await succeeds(approved))).toMatchObject({ verdict: "APPROVED" });

    const refusal = refuse([blocker("Plain passwords", "Passwords are stored in plain text.")]);
    provider.script = (call) => (call.round === 1 ? refusal : vote(call, "agree"));
    const rejected = await start(project.root, "design.md", "--fresh");
    expect(rejected).toMatchObject({ code: 1, stdout: expect.stringMatching(/^\[DelphiReview\]\n/) });
    expect(rejected.stderr).not.toContain("Installing");
    expect(await start(project.root, "没有 this.md")).toMatchObject({ code: 2 });
  });

  test("says why a build failed, with an exit code that is no verdict", { timeout: INSTALL }, async () => {
    writeFileSync(join(checkout, "packages", "cli", "src", "bin.ts"), "const = broken");
    const stderr = expect.stringMatching(/bin\.ts.*xp-gate could not be built/s);
    expect(await start(checkout, "design.md")).toMatchObject({ code: 2, stdout: "", stderr });
  });
});
