import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { requireNamespace, startIsolated } from "../support/namespace.js";
import { DESIGN } from "../support/project.js";
import { configFor, startProvider } from "../support/provider.js";
import { requireTool } from "../support/tools.js";
import { providersAsked, seatLoggedInClis } from "./cli-panel.js";
import { installation, machine, put } from "./machine.js";

const TOOL = "mcp__plugin_xp-gate_xp-gate__delphi-review";

/** Streams one block of an assistant's turn in Anthropic's protocol. */
function streamTurn({ response, model }, step) {
  const send = (type, event) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...event })}\n\n`);
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = step
    ? [
        { type: "tool_use", id: step.id, name: step.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: `msg_${step?.id}`, type: "message", role: "assistant", model, content: [], usage },
  });
  send("content_block_start", { index: 0, content_block });
  send("content_block_delta", { index: 0, delta });
  send("content_block_stop", { index: 0 });
  send("message_delta", { delta: { stop_reason: step ? "tool_use" : "end_turn" }, usage });
  send("message_stop", {});
  response.end();
}

/** Runs the real Claude Code on a prompt. Its model is a script that makes the tool calls in `steps`, one a turn. */
async function runClaude(context, m, { prompt, steps = [], reaches = [] }) {
  const claude = requireTool(context, "claude-code/node_modules/.bin/claude", "claude-code.sh");
  requireNamespace(context);
  let results = [];
  const agent = await startProvider((call) => {
    if (!call.body.tools?.length) return streamTurn(call, undefined);
    results = call.body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
    const step = steps[results.length];
    streamTurn(call, step && { id: `toolu_${results.length}`, ...step });
  });
  onTestFinished(agent.close);
  const env = {
    ...m.env,
    TMPDIR: m.top,
    ANTHROPIC_BASE_URL: new URL(agent.url).origin,
    ANTHROPIC_API_KEY: "a-key-for-the-script",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const command = [claude, "-p", prompt, "--permission-mode", "acceptEdits"];
  const run = await startIsolated(command, { cwd: m.root, env, reaches: [agent.url, ...reaches] });
  expect(await run.exited).toMatchObject({ code: 0, output: expect.stringContaining("Done.") });
  return {
    request: agent.calls.find(({ body }) => body.tools?.length),
    results: results.map(({ content }) => JSON.stringify(content)),
  };
}

test("in the real Claude Code, the guard refuses an edit until /delphi-review has had the design approved", async (context) => {
  const m = machine(["claude-code"]);
  const provider = await startProvider();
  onTestFinished(provider.close);
  put(m.inHome(".config/xp-gate/.delphi-config.json"), configFor(provider.url, { gates: { edit: true } }));
  m.commit({ "design.md": DESIGN });
  // Its path has a quote and spaces, which reach the hook unharmed only if no shell reads them.
  installation(m).run("init", "--global", "--yes");

  const write = { name: "Write", input: { file_path: join(m.root, "auth.js"), content: "// built\n" } };
  const steps = [write, { name: TOOL, input: { files: ["design.md"] } }, write];
  const { request, results } = await runClaude(context, m, {
    prompt: "/delphi-review design.md",
    steps,
    reaches: [provider.url],
  });
  expect(request.prompt).toContain("Call the tool once");
  expect(results).toEqual(
    [/xp-gate refused the edit.*\/delphi-review/, /\[DelphiReview\].*APPROVED/, /created/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
  expect(
    provider.calls
      .filter(({ round }) => round === 1)
      .map(({ model }) => model)
      .sort(),
  ).toEqual(["model-a", "model-b", "model-c"]);
  expect(m.json(".sprint-state/delphi-reviewed.json").verdict).toBe("APPROVED");
  expect(m.read("auth.js")).toBe("// built\n");
});

test("the real Claude Code loads a project's plugin once the folder is trusted, with /requirements-review", async (context) => {
  const m = machine(["claude-code"]);
  put(m.inHome(".claude.json"), { projects: { [m.root]: { hasTrustDialogAccepted: true } } });
  await m.init();
  const { request } = await runClaude(context, m, { prompt: "/requirements-review 用户可以重置密码" });
  expect(request.prompt).toMatch(/`mode` set to `requirements`[\s\S]*用户可以重置密码/);
  expect(JSON.stringify(request.body)).toContain(TOOL);
});

test("in the real Claude Code, /delphi-review runs a panel of CLI seats, though its PATH lacks them", {
  timeout: 300_000,
}, async (context) => {
  const m = machine();
  const vendors = await seatLoggedInClis(context, m);
  const steps = [{ name: TOOL, input: { files: ["design.md"] } }];
  const { results } = await runClaude(context, m, {
    prompt: "/delphi-review design.md",
    steps,
    reaches: [vendors.url],
  });
  expect(results).toEqual([expect.stringMatching(/\[DelphiReview\].*APPROVED/)]);
  expect(providersAsked(vendors)).toEqual(["claude-code", "codex"]);
});
