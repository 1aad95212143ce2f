import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { REPOSITORY, scratchProject } from "../support/project.js";
import { blocker, configFor, fail, refuse, startProvider, vote } from "../support/provider.js";
import { requireTool } from "../support/tools.js";
import { validRun } from "./sarif-schema.js";
import { runWorkflow, WORKFLOW } from "./workflow-runner.js";

let packed;
afterAll(() => rmSync(packed, { recursive: true, force: true }));

// A tarball of this build. It is packed from a copy with no scripts, which would build again under other tests.
beforeAll(() => {
  packed = mkdtempSync(join(tmpdir(), "xp-gate-"));
  const { name, version, type, bin, files } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
  for (const path of files.filter((path) => existsSync(join(REPOSITORY, path)))) {
    cpSync(join(REPOSITORY, path), join(packed, "package", path), { recursive: true });
  }
  writeFileSync(join(packed, "package", "package.json"), JSON.stringify({ name, version, type, bin }));
  execFileSync("tar", ["-czf", "xp-gate.tgz", "package"], { cwd: packed });
});

function pathWithTools(context) {
  return dirname(requireTool(context, "actionlint/bin/actionlint", "actionlint.sh")) + delimiter + process.env.PATH;
}

/** A branch with one commit, off a `main` that holds the config and has moved on since. */
async function pullRequest(context, script = undefined) {
  const PATH = pathWithTools(context);
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  const project = scratchProject();
  const config = configFor(provider.url);
  config.providers.p.api_key = "${DELPHI_API_KEY}";
  project.commit({ ".delphi-config.json": config });
  project.git("branch", "feature");
  project.commit({ "later.txt": "Only on main\n" });
  project.git("checkout", "feature");
  project.commit({ "src/支付 pay.js": "export function pay(order) {\n  return charge(order);\n}\n" });
  const hub = { repository: project.root, caches: [], runs: 0 };
  const run = (settings = {}) =>
    runWorkflow(hub, {
      head: project.git("rev-parse", "HEAD"),
      env: { ...project.env, PATH, npm_config_offline: "true", npm_config_update_notifier: "false" },
      vars: { XP_GATE_SOURCE: join(packed, "xp-gate.tgz") },
      secrets: { DELPHI_API_KEY: "secret-key-0123456789" },
      ...settings,
    });
  return { project, provider, hub, run };
}

test("actionlint passes the workflow, and does read its shell", (context) => {
  const env = { PATH: pathWithTools(context) };
  const lint = (input) => spawnSync("actionlint", ["-"], { input, env, encoding: "utf8" });
  expect(lint(WORKFLOW)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(WORKFLOW.replace('> "$result"', "> $RUNNER_TEMP/x")).stdout).toContain("SC2086");
});

test("no expression is pasted into a shell line", () => {
  const scripts = parse(WORKFLOW).jobs.review.steps.flatMap((step) => step.run ?? []);
  expect(scripts).toHaveLength(3);
  expect(scripts.join("\n")).not.toContain("${{");
});

test("an approval passes, by the base branch's panel and on the pull request's own commits", async (context) => {
  const { project, provider, run } = await pullRequest(context);
  project.commit({ ".delphi-config.json": configFor(provider.url, { models: ["yes-1", "yes-2", "yes-3"] }) });
  const job = await run();
  expect(job, job.log).toMatchObject({ code: 0, outcome: "approved", annotations: [] });
  expect(provider.calls.map(({ model }) => model).sort()).toEqual(["model-a", "model-b", "model-c"]);
  expect(provider.calls[0].prompt).toContain("+  return charge(order);");
  expect(provider.calls[0].prompt).not.toContain("later.txt");
  expect(validRun(job.sarif).results).toEqual([]);
  expect(job.page).toContain("Approved");
});

test("a rejection fails, a re-run is no re-roll, and a fix is a re-review", async (context) => {
  const finding = blocker("Charges twice\n::error title=Forged::x ##[error]x", "return charge(order);");
  const { project, provider, run } = await pullRequest(context, (call) =>
    call.round === 1 ? refuse(call.role === "technical" ? [finding] : [blocker("No test", "")]) : vote(call, "agree"),
  );
  const rejected = await run();
  expect(rejected, rejected.log).toMatchObject({ code: 1, outcome: "rejected", annotations: ["Not approved"] });
  expect(rejected.log).toContain("Charges twice");
  expect(rejected.log).not.toContain("##[");
  expect(validRun(rejected.sarif).results.map(({ locations }) => locations[0].physicalLocation)).toContainEqual({
    artifactLocation: { uri: "src/%E6%94%AF%E4%BB%98%20pay.js" },
    region: { startLine: 2 },
  });

  provider.script = (call) => vote(call, "resolved");
  provider.calls.length = 0;
  expect(await run()).toMatchObject({ code: 1, outcome: "rejected", sarif: rejected.sarif });
  expect(provider.calls).toHaveLength(0);

  project.commit({ "src/支付 pay.js": "export function pay(order) {\n  return charge(order, order.id);\n}\n" });
  const fixed = await run();
  expect(fixed.outcome).toBe("approved");
  expect(provider.calls.map(({ round }) => round)).toEqual([2, 2, 2]);
  expect(validRun(fixed.sarif).results).toEqual([]);
});

test("an outage is no rejection, uploads no SARIF, and a re-run makes only the missing call", async (context) => {
  const { provider, run } = await pullRequest(context, (call) => {
    if (call.role === "technical") fail(call, 503, "Overloaded", { "retry-after": "0" });
  });
  const job = await run();
  expect(job, job.log).toMatchObject({ code: 3, annotations: ["Not reviewed: the panel could not finish"] });
  expect(job.sarif).toBeUndefined();

  provider.script = () => undefined;
  provider.calls.length = 0;
  expect((await run()).outcome).toBe("approved");
  expect(provider.calls.map(({ role }) => role)).toEqual(["technical"]);
});

test("a fork with no keys is told so, and no model is called", async (context) => {
  const { provider, run } = await pullRequest(context);
  const job = await run({ secrets: {} });
  expect(job, job.log).toMatchObject({ code: 2, outcome: "no-keys", annotations: ["Not reviewed: no keys"] });
  expect(job.log).toContain("DELPHI_API_KEY");
  expect(job.sarif).toBeUndefined();
  expect(provider.calls).toHaveLength(0);
});

test("a refused key is not taken for an outage", async (context) => {
  const { run } = await pullRequest(context, (call) => fail(call, 401, "Invalid API key"));
  expect(await run()).toMatchObject({ code: 3, outcome: "no-keys", annotations: ["Not reviewed: key refused"] });
});

test("committed records are refused, and never reach the cache", async (context) => {
  const { project, hub, run } = await pullRequest(context);
  project.commit({ ".xp-gate/reviews/docket.json": { format: 1, entries: [] } });
  expect(await run()).toMatchObject({ code: 2, log: expect.stringContaining("Remove .xp-gate from git") });
  expect(hub.caches).toEqual([]);
});

test.for([
  ["no config", (project) => project.git("rm", ".delphi-config.json"), "to the base branch first"],
  ["a broken config", (project) => project.commit({ ".delphi-config.json": "{" }), "DelphiConfigError"],
])("a base branch with %s is a fault of setup", async ([, spoil, cause], context) => {
  const { project, run } = await pullRequest(context);
  project.git("checkout", "main");
  spoil(project);
  project.commit({});
  project.git("checkout", "feature");
  const log = expect.stringContaining(cause);
  expect(await run()).toMatchObject({ code: 2, annotations: ["Not reviewed: setup"], log });
});

test.for(["", "xp-gate", "."])("the source %j is not installed", async (XP_GATE_SOURCE, context) => {
  const job = await (await pullRequest(context)).run({ vars: { XP_GATE_SOURCE } });
  expect(job).toMatchObject({ code: 2, log: expect.stringContaining("Set the variable XP_GATE_SOURCE") });
});
