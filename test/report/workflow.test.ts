import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { CART, COUPON, honestSeats, SPEC } from "../acceptance/shop.js";
import { AUTHOR, MAINTAINER, offerRequest, READER, TOKEN } from "../forges/mock.js";
import { startGitHub } from "../forges/mock-github.js";
import { startGitLab } from "../forges/mock-gitlab.js";
import { panelThat } from "../forges/shop.js";
import { REPOSITORY, scratchFolder, scratchProject } from "../support/project.js";
import { blocker, configFor, fail, refuse, startProvider, vote } from "../support/provider.js";
import { requireTool } from "../support/tools.js";
import { validRun } from "./sarif-schema.js";
import {
  ACTION,
  GITEA_WORKFLOW,
  packInto,
  REPLIES_WORKFLOW,
  runGitLabJob,
  runWorkflow,
  WORKFLOW,
} from "./workflow-runner.js";

let packed;
afterAll(() => rmSync(packed, { recursive: true, force: true }));

beforeAll(() => {
  packed = packInto(mkdtempSync(join(tmpdir(), "xp-gate-")));
});

function pathWithTools(context) {
  return dirname(requireTool(context, "actionlint/bin/actionlint", "actionlint.sh")) + delimiter + process.env.PATH;
}

const eventFor = (sha) => ({ pull_request: { number: 7, head: { sha }, base: { ref: "main" } } });

/** A branch with one commit, off a `main` that holds the config and has moved on since. */
async function pullRequest(context, script = undefined, startForge = startGitHub) {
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
  const forge = await startForge(project);
  const head = () => {
    offerRequest(project, forge);
    return project.git("rev-parse", "HEAD");
  };
  const env = { ...project.env, ...forge.job, PATH };
  const secrets = { DELPHI_API_KEY: "secret-key-0123456789" };
  const run = (settings = {}) =>
    runWorkflow(hub, {
      event: eventFor(head()),
      token: TOKEN,
      secrets,
      inputs: { sarif: "true" },
      ...settings,
      env: { ...env, GITHUB_ACTION_PATH: join(packed, "package"), ...settings.env },
    });
  const prefix = scratchFolder();
  const npm = { npm_config_prefix: prefix, npm_config_offline: "true", npm_config_update_notifier: "false" };
  const variables = { ...secrets, GITLAB_TOKEN: TOKEN, XP_GATE_SOURCE: join(packed, "xp-gate.tgz") };
  const runOnGitLab = (extra = {}) =>
    runGitLabJob(hub, {
      head: head(),
      env: { ...env, ...npm, ...variables, PATH: join(prefix, "bin") + delimiter + PATH, ...extra },
    });
  return { project, provider, hub, forge, run, runOnGitLab };
}

test("actionlint passes the workflow and the action's steps, and does read their shell", (context) => {
  const env = { PATH: pathWithTools(context) };
  const project = scratchProject();
  project.write("action.yml", readFileSync(join(REPOSITORY, "action.yml")));
  const lint = (workflow) => {
    project.write(".github/workflows/delphi.yml", workflow);
    return spawnSync("actionlint", { cwd: project.root, env, encoding: "utf8" });
  };
  const local = WORKFLOW.replace("YOUR-ORG/xp-gate@COMMIT", "./");
  expect(lint(local)).toMatchObject({ status: 0, stdout: "" });
  for (const other of [REPLIES_WORKFLOW, GITEA_WORKFLOW.replace("YOUR-ORG/xp-gate@COMMIT", "./")]) {
    expect(lint(other)).toMatchObject({ status: 0, stdout: "" });
  }
  expect(lint(local.replace("keys:", "key:")).stdout).toContain('input "key" is not defined');

  // actionlint reads the steps of a workflow only.
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]));
  const jobs = { review: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } };
  const steps = stringify({ on: { workflow_call: { inputs } }, jobs }, { lineWidth: 0 });
  expect(lint(steps)).toMatchObject({ status: 0, stdout: "" });
  expect(lint(steps.replace('> "$result"', "> $RUNNER_TEMP/x")).stdout).toContain("SC2086");
});

test("no expression is pasted into a shell line, the keys reach one step, and the build gets no token", () => {
  const { steps } = ACTION.runs;
  const scripts = steps.filter(({ run }) => run);
  expect(new Set(scripts.map(({ shell }) => shell))).toEqual(new Set(["bash"]));
  expect(scripts.map(({ run }) => run).join("\n")).not.toContain("${{");
  const using = (input) => steps.filter((step) => JSON.stringify(step).includes(input)).map(({ name }) => name);
  expect(using("inputs.keys")).toEqual(["Review"]);
  expect(using("inputs.token")).toEqual(["Find the request", "Review", "Post the review", "Set the commit status"]);
  expect(parse(WORKFLOW).permissions).toEqual({ contents: "read", "pull-requests": "write" });
});

test("an approval passes, by the base branch's panel and on the pull request's own commits", async (context) => {
  const { project, provider, forge, run } = await pullRequest(context);
  project.commit({ ".delphi-config.json": configFor(provider.url, { models: ["yes-1", "yes-2", "yes-3"] }) });
  const job = await run({ inputs: {} });
  expect(job, job.log).toMatchObject({ code: 0, outcome: "approved", annotations: [] });
  expect(provider.calls.map(({ model }) => model).sort()).toEqual(["model-a", "model-b", "model-c"]);
  expect(provider.calls[0].prompt).toContain("+  return charge(order);");
  expect(provider.calls[0].prompt).not.toContain("later.txt");
  expect(job.sarif).toBeUndefined();
  for (const text of [job.page, job.summary, forge.summaries()[0].body]) expect(text).toContain("Approved");
});

test("with a spec, a request that passes its walkthrough must also be built", async (context) => {
  const { project, provider, forge, run } = await pullRequest(context);
  provider.script = honestSeats(project);
  project.commit({ "specs/my shop/spec.md": SPEC, ...CART });
  const inputs = { spec: "specs/my shop\n" };
  const job = await run({ inputs });
  expect(job, job.log).toMatchObject({ code: 1, outcome: "rejected" });
  const summaries = () => forge.summaries().map(({ body }) => body);
  expect(summaries()).toEqual([expect.stringContaining("Approved"), expect.stringContaining("1 of 2 met")]);
  expect(provider.calls.at(-1).prompt).not.toContain("author's claims");
  project.commit(COUPON);
  expect(await run({ inputs })).toMatchObject({ code: 0, outcome: "approved" });
  expect(summaries()[1]).toContain("2 of 2 met");
});

test("a rejection fails, a re-run is no re-roll, and a fix is a re-review", async (context) => {
  const finding = blocker("Charges twice\n::error title=Forged::x ##[error]x", "return charge(order);");
  const { project, provider, forge, run } = await pullRequest(context, (call) =>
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
  const again = await run();
  expect(again).toMatchObject({ code: 1, outcome: "rejected", summary: rejected.summary });
  expect(validRun(again.sarif).results).toEqual(validRun(rejected.sarif).results);
  expect(provider.calls).toHaveLength(0);

  project.commit({ "src/支付 pay.js": "export function pay(order) {\n  return charge(order, order.id);\n}\n" });
  const fixed = await run();
  expect(fixed.outcome).toBe("approved");
  expect(provider.calls.map(({ round }) => round)).toEqual([2, 2, 2]);
  expect(validRun(fixed.sarif).results).toEqual([]);
  expect(forge.comments).toMatchObject([{ resolved: true }, { body: expect.stringContaining("Approved") }]);
});

test("a token that cannot post leaves the verdict standing, and comments can be turned off", async (context) => {
  const { forge, run } = await pullRequest(context);
  const keys = "OTHER_KEY=a=b c\n\n  DELPHI_API_KEY=secret-key-0123456789\n";
  expect(await run({ inputs: { keys, comment: "false" } })).toMatchObject({ code: 0, annotations: [] });
  expect(forge.comments).toEqual([]);
  expect(await run({ token: "another" })).toMatchObject({ code: 0, outcome: "approved", annotations: ["Not posted"] });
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

test("the records in a cache of version 0.2 are taken over", async (context) => {
  const { hub, run } = await pullRequest(context);
  const folder = join(REPOSITORY, "test/fixtures/reviews-2");
  hub.caches.push({ key: "delphi-7-0-1", path: ".xp-gate/reviews", folder });
  await run();
  const ids = readdirSync(folder).filter((name) => /^\d/.test(name));
  expect(readdirSync(hub.caches[1].folder)).toEqual(expect.arrayContaining([ids[0], ids[1]]));
});

test("an upload that throws fails no approval", async (context) => {
  const { hub, run } = await pullRequest(context);
  hub.isEnterprise = true;
  expect(await run()).toMatchObject({ code: 0, outcome: "approved", log: expect.stringContaining("GHESNotSupported") });
});

test("the request's files are never checked out, and a run of an earlier commit gives no verdict", async (context) => {
  const { project, provider, run } = await pullRequest(context);
  const earlier = project.git("rev-parse", "HEAD");
  project.commit({ ".xp-gate/reviews/forged.json": {} });
  const stale = await run({ event: eventFor(earlier) });
  expect(stale).toMatchObject({ code: 2, outcome: "unfinished", annotations: ["Not reviewed: a newer commit"] });
  expect(provider.calls).toEqual([]);
  expect(await run({ event: eventFor(earlier), token: "another" })).toMatchObject({ code: 2, outcome: "unfinished" });
  const { workspace } = await run();
  expect(["src", ".xp-gate/reviews/forged.json"].filter((path) => existsSync(join(workspace, path)))).toEqual([]);
});

test.for([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("on %s, a reply and a waiver turn the job green with no commit", async ([name, start], context) => {
  const findings = [blocker("Charges twice", "return charge(order);"), blocker("No test", "")];
  const { provider, forge, ...jobs } = await pullRequest(context, panelThat(findings), start);
  const run = name === "GitHub" ? jobs.run : jobs.runOnGitLab;
  expect((await run()).code).toBe(1);
  forge.add({ user: AUTHOR, parent: forge.threads()[0], body: "The gateway drops a repeat." });
  forge.add({ user: MAINTAINER, body: "/delphi waive F2 Tests follow" });
  provider.script = (call) => vote(call, call.prompt.includes("drops a repeat") ? "disagree" : "agree");
  const job = await run();
  expect(job.code, job.log).toBe(0);
  expect(forge.comments.slice(4).map(({ body }) => body)).toEqual([
    expect.stringContaining("is waived by `max`"),
    expect.stringContaining("**Withdrawn**"),
  ]);
});

test("a comment by the author or a writer re-runs the failed review of the request's commit", async (context) => {
  const { forge, run } = await pullRequest(context);
  const rerunsOn = async (event, conclusion = "failure") => {
    forge.runs = [{ id: 12, status: "completed", conclusion }];
    const job = await run({ workflow: REPLIES_WORKFLOW, event });
    expect(job?.code ?? 0, job?.log).toBe(0);
    return forge.runs[0].status === "queued";
  };
  const issue = { number: 7, pull_request: {} };
  const waiver = (user) => ({ issue, comment: { user, body: "/delphi waive F1 $(exit 1)" } });
  expect(await rerunsOn(waiver(MAINTAINER))).toBe(true);
  expect(await rerunsOn({ pull_request: { number: 7 }, comment: { user: AUTHOR, in_reply_to_id: 1 } })).toBe(true);
  expect(await rerunsOn(waiver(READER))).toBe(false);
  expect(await rerunsOn(waiver(MAINTAINER), "success")).toBe(false);
  expect(await rerunsOn({ ...waiver(MAINTAINER), issue: { number: 7 } })).toBe(false);
  expect(await rerunsOn({ issue, comment: { user: AUTHOR, body: "Thanks" } })).toBe(false);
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

test.for([
  ["a key with no name", { inputs: { keys: "secret-key-0123456789" } }, "as NAME=value"],
  ["a push", { event: {} }, "Run it on: pull_request"],
  ["a comment with no status to set", { event: { issue: { number: 7 } } }, "Run it on: pull_request"],
])("%s is a fault of setup", async ([, settings, cause], context) => {
  const job = await (await pullRequest(context)).run(settings);
  expect(job).toMatchObject({ code: 2, outcome: "setup", log: expect.stringContaining(cause) });
  expect(job.log).not.toContain("secret-key");
});

test("GitLab's job posts a rejection and its fix, by the base branch's panel, in a merged pipeline too", async (context) => {
  const finding = blocker("Charges twice", "return charge(order);");
  const script = (call) =>
    call.round === 1 ? refuse(call.role === "technical" ? [finding] : []) : vote(call, "agree");
  const { project, provider, forge, runOnGitLab } = await pullRequest(context, script, startGitLab);
  project.commit({ ".delphi-config.json": configFor(provider.url, { models: ["yes-1", "yes-2", "yes-3"] }) });
  const rejected = await runOnGitLab();
  expect(rejected.code, rejected.log).toBe(1);
  expect(forge.threads()).toMatchObject([{ resolved: false, place: { now: 2 } }]);

  provider.script = (call) => vote(call, "resolved");
  provider.calls.length = 0;
  const source = project.commit({ "src/支付 pay.js": "export const pay = (order) => charge(order, order.id);\n" });
  project.git("checkout", "-b", "merged");
  project.git("merge", "main");
  const fixed = await runOnGitLab({ CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: source });
  expect(fixed.code, fixed.log).toBe(0);
  expect(provider.calls.map(({ model, round }) => `${model} ${round}`).sort()).toEqual([
    "model-a 2",
    "model-b 2",
    "model-c 2",
  ]);
  expect(forge.comments).toMatchObject([{ resolved: true }, { body: expect.stringContaining("Approved") }]);
});

test("GitLab's job installs no package by name", async (context) => {
  const { runOnGitLab } = await pullRequest(context, undefined, startGitLab);
  for (const XP_GATE_SOURCE of ["", "xp-gate", "."]) {
    expect(await runOnGitLab({ XP_GATE_SOURCE })).toMatchObject({
      code: 2,
      log: expect.stringContaining("Set XP_GATE_SOURCE"),
    });
  }
});
