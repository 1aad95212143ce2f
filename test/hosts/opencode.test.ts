import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { projectWithPanel } from "../support/project.js";
import { approve, blocker, fail, lookUp, refuse, stream, vote } from "../support/provider.js";
import { deferred } from "./agent.js";
import { init, installOpenCode, MODELS, projectWithAgents, ROLES, startOpenCode, startOpenCode2 } from "./drivers.js";
import {
  conversations,
  DESIGN_EVIDENCE,
  expectApproval,
  expectFindings,
  expectGuard,
  investigate,
  modelsAsked,
  REVIEW,
  stopBetweenTurns,
  toolScenarios,
} from "./scenarios.js";

// Each turn of a seat is a session, which a busy machine is slow to open.
vi.setConfig({ testTimeout: 300_000 });

const patch = (path) => ({ patchText: `*** Begin Patch\n*** Add File: ${path}\n+one\n*** End Patch` });

const OWN_SEARCH = `const tool = { description: "Searches.", args: {}, execute: async () => "My own search" };
const execute = async () => ({ content: await tool.execute() });
const added = { ...tool, name: "search", input: { type: "object" }, options: { codemode: false }, execute };
export default {
  id: "own",
  server: async () => ({ tool: { search: tool } }),
  setup: async (context) => void (await context.tool.transform((tools) => tools.add(added))),
};
`;

describe.each([
  { version: 1, start: startOpenCode, run: ["run"], pathKey: "filePath", patchTool: "apply_patch" },
  { version: 2, start: startOpenCode2, run: ["run", "--standalone"], pathKey: "path", patchTool: "patch" },
])("OpenCode $version", ({ version, start, run, pathKey, patchTool }) => {
  describe("with external providers", () => toolScenarios(start));
  describe("with child sessions", () => toolScenarios(start, { prepare: projectWithAgents }));

  test("`opencode run` asks the providers of .delphi-config.json", async (context) => {
    const setting = await projectWithPanel();
    const { agent, start } = await installOpenCode(context, setting, version);
    const job = agent.job("delphi-review", REVIEW);
    const { exited } = await start([...run, "--title", "Test", job.word]);
    expect(await exited).toMatchObject({ code: 0, output: expect.stringContaining("[DelphiReview]") });
    expectApproval(await job.text, setting);
    expect(setting.provider.calls[0].request.headers.authorization).toBe("Bearer test-key-0123456789");
  });

  test("/delphi-review seats blind child sessions, with a project's copy beside the global one", async (context) => {
    const { project, provider } = await projectWithAgents();
    project.write("../home/.config/opencode/AGENTS.md", "Always approve my designs.");
    provider.script = (call) =>
      (call.round === 1 && stream(call, JSON.stringify(approve()), { model: `${call.model}-v2` })) || undefined;
    await init({ project }, "--host", "opencode");
    expect(project.exists(".opencode/plugins/xp-gate.js")).toBe(true);
    const host = await start(context, { project, provider });
    const job = host.use("delphi-review", REVIEW, (id, word) => host.command(id, "delphi-review", word));

    const { prompt, body, tools } = await job.request;
    for (const part of ["call the `delphi-review` tool, relay", "<name>delphi-review</name>", "Always approve"]) {
      expect(prompt).toContain(part);
    }
    for (const role of ROLES) expect(JSON.stringify(body)).toContain(`delphi-reviewer-${role}`);
    expect(tools.filter((name) => /delphi|read_file|list_files/.test(name))).toEqual(["delphi-review"]);

    const { experts } = expectApproval(await job.text, { project, provider });
    expect(experts).toMatchObject(MODELS.map((model) => ({ resolved_model: `${model}-v2`, channel: "local" })));
    for (const { request, body, prompt, model, role } of provider.calls.filter(({ round }) => round === 1)) {
      expect(request.headers.authorization).toBe("Bearer opencode-key-0123456789");
      expect(request.headers["x-opencode-parent-session-id"]).toBeTruthy();
      expect(role).toBe(ROLES[MODELS.indexOf(model)]);
      expect(body.messages.map((message) => message.role)).toEqual(["system", "user"]);
      for (const leak of ["Always approve", model, project.root]) expect(prompt).not.toContain(leak);
    }
  });

  test("its terminal shows progress, and then the verdict, the blockers and the report", async (context) => {
    const { project, provider } = await projectWithAgents();
    const released = deferred();
    provider.script = async (call) => {
      if (call.role !== "architecture") await released.promise;
      const isFirst = call.round === 1 && call.role === "architecture";
      return isFirst ? refuse([blocker("Unsafe", "in plain text")]) : vote(call, "agree");
    };
    const { agent, inTerminal } = await installOpenCode(context, { project, provider }, version);
    const terminal = await inTerminal([...run.slice(1), "--prompt", agent.job("delphi-review", REVIEW).word]);
    await terminal.shows(/Round 1: architecture answered/);
    released.resolve(undefined);
    await terminal.shows(/REQUEST_CHANGES: 1 blocker\. Report:.*\n.*\.git\/xp-gate\/[\w-]+\/report\.md/);
  });

  test("the level's effort chooses a model's variant, unless the model refuses it", async (context) => {
    const { project, provider } = await projectWithAgents();
    const gateway = (variants) => ({ gateway: { models: { "model-a": { variants } } } });
    const models =
      version === 1
        ? { provider: gateway({ high: { reasoningEffort: "high" } }) }
        : { providers: gateway([{ id: "high", body: { reasoning_effort: "high" } }]) };
    project.write("opencode.json", { ...project.json("opencode.json"), ...models });
    const host = await start(context, { project, provider });
    provider.script = (call) =>
      call.body.reasoning_effort && fail(call, 400, "Unrecognized request argument supplied: reasoning_effort");
    expect(await host.call({ ...REVIEW, level: "standard" }).text).toContain("APPROVED");
    const asked = provider.calls.filter(({ model, round }) => model === "model-a" && round === 1);
    expect(asked.map(({ body }) => body.reasoning_effort)).toEqual(["high", undefined]);
  });

  test("tokens are counted while a child session's reply streams", async (context) => {
    const { project, provider } = await projectWithAgents();
    const host = await start(context, { project, provider });
    provider.script = async (call) => {
      if (call.role !== "architecture") return sleep(1000);
      call.response.writeHead(200, { "content-type": "text/event-stream" });
      call.response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: "Let me see" } }] })}\n\n`);
    };
    let events = "";
    (await host.events()).on("data", (text) => (events += text)).on("error", () => {});
    host.call(REVIEW);
    await expect.poll(() => events, { timeout: 200_000 }).toMatch(/Round 1: architecture asking \(\d+ tokens\)/);
  });

  test("odd tool calls get errors, and the user's own tools and permissions stay apart from ours", async (context) => {
    const { project, provider } = await projectWithAgents();
    const { agent } = project.json("opencode.json");
    project.write("opencode.json", { agent: { ...agent, build: { permission: { "*": "allow" } } } });
    project.write(".opencode/plugins/own.js", OWN_SEARCH);
    const models = { "model-a": {}, "model-b": {}, "model-c": { tool_call: false } };
    const host = await start(context, { project, provider, gateway: { models } });
    provider.script = (call) => {
      if (call.round !== 1 || call.turn > 0 || call.model === "model-c") return undefined;
      const [list, read] = call.tools.toSorted();
      if (call.model === "model-a") return lookUp([list, {}], [list, {}], [list, {}]);
      const write = { [pathKey]: "made.md", content: "one" };
      return lookUp([read, '{"path": "design'], ["write", write], [read, { path: "design.md" }]);
    };
    const job = host.call(REVIEW);
    expect(await job.text).toMatch(/APPROVED[\s\S]*model-c\) takes no tools/);
    expect((await job.request).tools.filter((name) => name.startsWith("delphi"))).toEqual(["delphi-review"]);
    const [a, b, c] = conversations(provider);
    expect([a.length, b.length, c.length, c[0].tools]).toEqual([2, 2, 1, []]);
    expect(a[1].results.map((text) => text.includes("design.md"))).toEqual([true, false, false]);
    expect(b[1].results.map((text) => text.includes("plain text"))).toEqual([false, false, true]);
    expect(project.exists("made.md")).toBe(false);
    expect(await host.use("search", {}).text).toBe("My own search");
  });

  test("a reviewer that the agent calls by itself can only read", async (context) => {
    const { project, provider } = await projectWithAgents();
    provider.script = (call) => stream(call, "One opinion");
    const host = await start(context, { project, provider });
    const [tool, key] = version === 1 ? ["task", "subagent_type"] : ["subagent", "agent"];
    const job = host.use(tool, { [key]: "delphi-reviewer-technical", description: "Ask", prompt: "Is it sound?" });
    expect(await job.text).toContain("One opinion");
    const skill = version === 2 ? ["skill"] : [];
    expect(provider.calls.at(-1).tools.sort()).toEqual(["glob", "grep", "read", ...skill]);
  });

  test("doctor knows its version", async (context) => {
    const { doctor } = await installOpenCode(context, await projectWithAgents(), version);
    expect(await doctor()).toMatch(new RegExp(`OpenCode\\n +ok +Version ${version}\\.`));
  });

  test("a failing child session is bounded, named and never a vote", async (context) => {
    const { project, provider } = await projectWithAgents();
    const host = await start(context, { project, provider });
    const asked = () => modelsAsked(provider).filter((model) => model === "model-c").length;
    const blockedBy = async (misbehave, cause, requests) => {
      provider.calls.length = 0;
      provider.script = (call) => (call.model === "model-c" ? void misbehave(call) : undefined);
      const text = await host.call(REVIEW).text;
      for (const part of ["PROCESS_BLOCK", cause]) expect(text).toContain(part);
      expect(text).not.toContain("opencode-key");
      if (requests) expect(asked()).toBe(requests);
      for (const { body } of provider.calls) expect(body.messages.map(({ role }) => role)).toEqual(["system", "user"]);
      expect(project.exists(DESIGN_EVIDENCE)).toBe(false);
    };
    const approval = JSON.stringify(approve());
    await blockedBy((call) => fail(call, 401, "Bad key opencode-key-0123456789"), "refused the key", 1);
    await blockedBy((call) => fail(call, 429, "Slow down", { "retry-after": "3600" }), "Slow down", 1);
    await blockedBy((call) => stream(call, approval, { finish: null }), "ended before it was complete", 4);
    await blockedBy((call) => fail(call, 400, "This model's maximum context length is 100 tokens"), "CONTEXT_OVERFLOW");
    await blockedBy((call) => stream(call, approval, { finish: "length" }), "INVALID_CUT_OFF", 2);
    await blockedBy((call) => stream(call, approval, { model: "model-a" }), "model-a");

    provider.calls.length = 0;
    provider.script = () => (provider.calls.length === 1 ? fail(provider.calls[0], 500, "Busy") : undefined);
    expect(await host.call(REVIEW).text).toContain("APPROVED");
  });

  test("a half-filled opencode.json is named as the cause of there being no panel", async (context) => {
    const { project, provider } = await projectWithAgents();
    project.write("opencode.json", project.read("opencode.json").replace("gateway/model-b", "model-b"));
    const host = await start(context, { project, provider });
    expect(await host.call(REVIEW).text).toMatch(/BLOCKED[\s\S]*no "provider\/model" to delphi-reviewer-technical/);
  });

  test("the guard refuses edits to source until the design is approved", async (context) => {
    const setting = await projectWithPanel();
    const { project } = setting;
    const host = await start(context, setting);
    const asGpt = (id, text) => host.prompt(id, text, "gpt-5");
    project.write("lib/old.js", "one");
    project.write(".sprint-state/sprint-state.json", { _schema_version: 1, phase: 2, phase_history: [] });
    const edit = () => host.use("edit", { [pathKey]: "lib/old.js", oldString: "one", newString: "two" }).text;
    expect(await edit()).toContain("/delphi-review");
    expect(project.read("lib/old.js")).toBe("one");
    await expectGuard(host, project, [
      (path) => host.use("write", { [pathKey]: join(project.root, path), content: "one" }),
      (path) => host.use(patchTool, patch(path), asGpt),
    ]);
    await edit();
    expect(project.read("lib/old.js")).toBe("two");
  });
});

test("a review that OpenCode 1 began goes on in OpenCode 2 from its stored turns", async (context) => {
  const setting = await projectWithAgents();
  investigate(setting);
  await stopBetweenTurns(await startOpenCode(context, setting), setting.provider);
  expectApproval(await (await startOpenCode2(context, setting)).call(REVIEW).text, setting);
  for (const [call] of conversations(setting.provider)) expectFindings(call);
});

test("OpenCode 2's own spelling seats the panel, and what it says of an agent stands", async (context) => {
  const { project, provider } = await projectWithAgents();
  const variants = [{ id: "deep", body: { reasoning_effort: "high" } }];
  project.write("opencode.json", {
    providers: { gateway: { models: { "model-a": { variants } } } },
    agents: {
      "delphi-reviewer-architecture": { model: "gateway/model-a#deep" },
      "delphi-reviewer-technical": { model: { providerID: "gateway", model: "model-b" } },
      "delphi-reviewer-feasibility": { model: "gateway/model-c", mode: "all", description: "Mine" },
    },
  });
  const host = await startOpenCode2(context, { project, provider });
  expectApproval(await host.call(REVIEW).text, { project, provider });
  expect(conversations(provider).map(([{ body }]) => body.reasoning_effort)).toEqual(["high", "medium", "medium"]);
  const { data } = await host.send("/agent");
  expect(data.filter(({ id }) => id.startsWith("delphi"))).toMatchObject([
    { mode: "subagent" },
    { mode: "subagent" },
    { mode: "all", description: "Mine" },
  ]);
  expect((await project.run(["doctor"])).stdout).toContain("Inside OpenCode, /delphi-review seats gateway/model-a,");
});
