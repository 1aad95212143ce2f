import { appendFileSync, cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { requireNamespace, startIsolated } from "../support/namespace.js";
import { BIN, DESIGN, REPOSITORY } from "../support/project.js";
import { configFor, startProvider } from "../support/provider.js";
import { requireTool } from "../support/tools.js";
import { providersAsked, seatLoggedInClis } from "./cli-panel.js";
import { installation, machine, put, tree } from "./machine.js";

const CONFIG = ".codex/config.toml";
const PANEL = ".config/xp-gate/.delphi-config.json";
const MINE =
  '# My settings\nmodel   = "gpt-5.5" # for now\n\n# My server\n[mcp_servers.mine]\ncommand="true"\nenabled=false\n';

/** A machine with the real Codex on its PATH. */
function withCodex(context) {
  const codex = requireTool(context, "codex/node_modules/.bin/codex", "codex.sh");
  requireNamespace(context);
  const m = machine(["codex"]);
  put(join(m.bin, "codex"), `#!/bin/sh\nexec "${process.execPath}" "${codex}" "$@"\n`, 0o755);
  put(m.inHome(CONFIG), MINE);
  // With a panel, init starts no CLI to look for one.
  put(m.inHome(PANEL), { experts: { architecture: {} } });
  const isolated = async (command, options = {}) =>
    (await startIsolated(command, { cwd: m.root, env: m.env, ...options })).exited;
  return Object.assign(m, {
    isolated,
    doctor: async () => /^Codex\n(?: .*\n)+/m.exec((await isolated([process.execPath, BIN, "doctor"])).output)[0],
    /** Stores what /hooks does when the user trusts each hook. */
    async trustHooks() {
      const list = `import { spawn } from "node:child_process";
        const server = spawn("codex", ["app-server"]);
        server.stdin.write('{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}\\n');
        server.stdin.write('{"id":2,"method":"hooks/list","params":{}}\\n');
        server.stdout.on("data", (text) => { process.stdout.write(text); if (text.includes('"id":2')) server.stdin.end(); });`;
      const { output } = await isolated([process.execPath, "--input-type=module", "-e", list]);
      for (const { key, currentHash } of JSON.parse(/^\{"id":2.*/m.exec(output)[0]).result.data[0].hooks) {
        appendFileSync(m.inHome(CONFIG), `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
      }
    },
  });
}

/** Runs `codex exec`. Its model is a script that gives the items in `steps`, one a turn. */
async function runCodex(m, { prompt, steps, reaches, env, model = "gpt-5.5", program = "codex" }) {
  let results = [];
  const agent = await startProvider(({ body, response }) => {
    if (!body.input) return void response.writeHead(404).end();
    results = body.input.filter(({ type }) => type?.endsWith("_output"));
    const done = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
    const item = { call_id: `call_${results.length}`, ...(steps[results.length] ?? done) };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "response" } },
    ]) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  onTestFinished(agent.close);
  const settings = ['model_provider="script"', `model_providers.script={name="Script",base_url="${agent.url}"}`];
  const flags = [
    ...settings.flatMap((setting) => ["-c", setting]),
    "--disable",
    "plugins",
    "--model",
    model,
    "--sandbox",
    "danger-full-access",
  ];
  const command = ["/bin/sh", "-c", 'exec "$@" </dev/null', "-", program, "exec", ...flags, prompt];
  const run = await m.isolated(command, { env: { ...m.env, ...env }, reaches: [agent.url, ...reaches] });
  expect(run).toMatchObject({ code: 0, output: expect.stringContaining("Done.") });
  return {
    request: agent.calls.find(({ body }) => body.input),
    results: results.map(({ output }) => JSON.stringify(output)),
  };
}

test("init finds Codex and adds to config.toml, and uninstall leaves it as it was", async () => {
  const m = machine(["codex"]);
  put(m.inHome(CONFIG), MINE, 0o600);
  const before = tree(m.home);
  expect((await m.init("--global")).stdout).toContain("type /hooks");
  expect(m.homeText(CONFIG).startsWith(`${MINE}\n[mcp_servers.xp-gate]\n`)).toBe(true);
  expect((await m.init("--global")).stdout).toContain("Codex: up to date");
  await m.run(["uninstall", "--global"]);
  expect(tree(m.home)).toEqual(before);
});

test("a stored list with a TOML table is read, and uninstall takes the table out", async () => {
  const m = machine();
  cpSync(join(REPOSITORY, "test/fixtures/deployed-1-toml"), m.home, { recursive: true });
  expect((await m.run(["uninstall", "--global"])).stdout).not.toContain("kept");
  expect(m.homeText(CONFIG)).toBe("# mine\n");
});

const PATCH = "*** Begin Patch\n*** Add File: auth.js\n+// built\n*** End Patch\n";
const REVIEW = JSON.stringify({ files: ["design.md"] });
const inCode = (input) => ({
  type: "custom_tool_call",
  name: "exec",
  input: `// @exec: {"yield_time_ms": 100000}\n${input}`,
});

/** Codex's newer models call their tools from JavaScript. */
const CALLS = [
  {
    model: "gpt-5.5",
    write: { type: "custom_tool_call", name: "apply_patch", input: PATCH },
    review: { type: "function_call", namespace: "mcp__xp_gate", name: "delphi_review", arguments: REVIEW },
  },
  {
    model: "gpt-6.3-astra",
    write: inCode(`await tools.apply_patch(${JSON.stringify(PATCH)}); text("Success");`),
    review: inCode(`text(await tools.mcp__xp_gate__delphi_review(${REVIEW}));`),
  },
];

test.for(CALLS)(
  "in the real Codex on $model, a patch is refused until the skill has had the design approved",
  async ({ model, write, review }, context) => {
    const m = withCodex(context);
    const provider = await startProvider();
    onTestFinished(provider.close);
    const config = configFor(provider.url, { gates: { edit: true } });
    config.providers.p.api_key = "${PANEL_KEY}";
    put(m.inHome(PANEL), config);
    m.commit({ "design.md": DESIGN });
    installation(m).run("init", "--global", "--yes");
    await m.trustHooks();

    const { request, results } = await runCodex(m, {
      prompt: "$delphi-review design.md",
      steps: [write, review, write],
      model,
      reaches: [provider.url],
      env: { PANEL_KEY: "the-panel-key" },
    });
    expect(JSON.stringify(request.body)).toContain("Call the tool once");
    expect(results).toEqual(
      [/xp-gate refused the edit/, /\[DelphiReview\].*APPROVED/, /Success/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    expect(provider.calls[0].request.headers.authorization).toBe("Bearer the-panel-key");
    expect(m.read("auth.js")).toBe("// built\n");
  },
);

test("doctor fails until the real Codex trusts the guard, and again once the guard has changed", async (context) => {
  const m = withCodex(context);
  installation(m).run("init", "--global", "--yes");
  expect(await m.doctor()).toMatch(/ok +Version.*FAIL +Codex skips the edit guard: the hook is untrusted.*\/hooks/s);
  await m.trustHooks();
  const trusted = await m.doctor();
  expect(trusted).not.toContain("FAIL");
  expect(trusted).toMatch(/ok +The MCP server.*ok +The edit guard/s);
  await m.init("--global");
  expect(await m.doctor()).toMatch(/FAIL +Codex skips the edit guard: the hook is modified/);
});

test("the real Codex takes a project's files once the folder is trusted", async (context) => {
  const m = withCodex(context);
  await m.init();
  expect(await m.doctor()).toMatch(/FAIL +Codex does not load the edit guard.*trust this folder/s);
  appendFileSync(m.inHome(CONFIG), `\n[projects.${JSON.stringify(m.root)}]\ntrust_level = "trusted"\n`);
  await m.trustHooks();
  expect(await m.doctor()).not.toMatch(/FAIL|warn/);
  const { request } = await runCodex(m, { prompt: "$requirements-review 用户可以重置密码", steps: [], reaches: [] });
  expect(JSON.stringify(request.body)).toMatch(/`mode` set to `requirements`/);
});

test("in the real Codex, the skill runs a panel of CLI seats", { timeout: 300_000 }, async (context) => {
  const m = withCodex(context);
  rmSync(m.inHome(PANEL));
  const vendors = await seatLoggedInClis(context, m);
  // The seats' Codex is the one that init found, and the host is another copy.
  renameSync(join(m.bin, "codex"), join(m.bin, "host"));
  const steps = [CALLS[0].review];
  const { results } = await runCodex(m, {
    program: "host",
    prompt: "$delphi-review design.md",
    steps,
    reaches: [vendors.url],
  });
  expect(results).toEqual([expect.stringMatching(/\[DelphiReview\].*APPROVED/)]);
  expect(providersAsked(vendors)).toEqual(["claude-code", "codex"]);
});
