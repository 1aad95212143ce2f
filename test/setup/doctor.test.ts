import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { configFor, fail, startProvider, stream } from "../support/provider.js";
import { HOMES, installation, machine, put, tree } from "./machine.js";

const CONFIG = ".config/xp-gate/.delphi-config.json";
const ROLES = ["architecture", "technical", "feasibility"];

async function withPanel(hosts, script = undefined) {
  const m = machine(hosts);
  const provider = await startProvider(script);
  onTestFinished(provider.close);
  put(m.inHome(CONFIG), configFor(provider.url));
  return { m, provider };
}

/** Doctor's exit code, and its lines that are not `ok`, each with its fix. No host's program is there to ask. */
async function examine(m) {
  const { code, stdout, stderr } = await m.run(["doctor"]);
  expect(stderr).toBe("");
  const faults = (stdout.match(/^ {2}(FAIL|warn)(?! +Its version is unknown).*(\n +Fix.*)?/gm) ?? []).map((line) =>
    line.trim().replace(/\s+/g, " "),
  );
  return { code, stdout, faults };
}

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a sound setup passes: each seat is probed once, and each deployed command is started", async () => {
  const { m, provider } = await withPanel(Object.keys(HOMES));
  const own = installation(m);
  own.run("init", "--global", "--yes");
  own.run("init", "--yes");
  const before = tree(m.top);
  const { code, stdout, faults } = await examine(m);
  expect({ code, failed: faults.filter((line) => line.startsWith("FAIL")) }).toEqual({ code: 0, failed: [] });
  expect(provider.calls.map(({ step, model }) => `${step} ${model}`).sort()).toEqual([
    "probe model-a",
    "probe model-b",
    "probe model-c",
  ]);
  const count = (pattern) => stdout.match(pattern).length;
  expect([/lists the tool/g, /can refuse an edit/g, /plugin .* loads/g, /starts the gate/g].map(count)).toEqual([
    5, 4, 3, 1,
  ]);
  expect(tree(m.top)).toMatchObject(before);

  rmSync(own.folder, { recursive: true });
  const broken = (await examine(m)).faults.filter((line) => line.startsWith("FAIL"));
  expect(broken).toEqual(
    like(...Array(12).fill(/does not work: .* Fix: xp-gate init --global$/), /has moved.* Fix: xp-gate init$/),
  );
});

test("a seat that fails, and two seats that one model answers, are named without the key", async () => {
  const { m } = await withPanel([], (call) =>
    call.model === "model-a" ? fail(call, 401, "Bad key test-key-0123456789") : stream(call, "OK", { model: "cheap" }),
  );
  await m.init();
  const { code, stdout, faults } = await examine(m);
  expect(code).toBe(1);
  expect(faults).toEqual(
    like(/FAIL Seat A .*model-a.*key/, /FAIL Seat C .*cheap.*technical seat. Fix: Choose another/),
  );
  expect(stdout).not.toContain("test-key-0123456789");
});

test.each([
  ["{ oops", /FAIL .*delphi-config.json:1/],
  [configFor("http://127.0.0.1:1", { models: ["a", "A", "c"] }), /FAIL .*same model/],
  [
    configFor("", { providers: { p: { base_url: "http://127.0.0.1:1", api_key: "${MY_KEY}" } } }),
    /FAIL .*MY_KEY.*not set/,
  ],
  [{ gates: { edit: false } }, /FAIL There is no panel.*Fix: .*xp-gate init --global/],
])("a fault in the config or its keys fails, and the other checks go on: %#", async (config, fault) => {
  const m = machine(["dsh"]);
  put(m.inHome(CONFIG), config);
  expect(await examine(m)).toMatchObject({
    code: 1,
    faults: like(fault, /warn It is installed, but not set up.*--host dsh/, /warn It is not set up in this repository/),
  });
});

test("a panel that exists only inside OpenCode or DSH is no failure", async () => {
  const m = machine(["opencode", "dsh"], { git: false });
  await m.init("--global");
  const agent = Object.fromEntries(ROLES.map((role) => [`delphi-reviewer-${role}`, { model: `login/${role}-model` }]));
  put(m.inHome(".config/opencode/opencode.json"), { agent });
  expect(await examine(m)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Inside OpenCode, /delphi-review seats login/"),
  });

  put(m.inHome(".dsh/settings.yaml"), "llm-pi-ai:\n  providers:\n    p: {}\n");
  put(m.inHome(CONFIG), configFor("", { providers: {} }));
  expect(await examine(m)).toMatchObject({ code: 0, faults: like(...Array(3).fill(/not probed.*DSH/)) });
  rmSync(m.inHome(".dsh/settings.yaml"));
  expect(await examine(m)).toMatchObject({ code: 1, faults: like(/"p", which has no endpoint/) });
});

test("a missing file, a command that needs the shell's PATH and a replaced hook fail, and the fixes work", async () => {
  const { m } = await withPanel(["claude-code"]);
  await m.init("--global");
  await m.init();
  const plugin = ".claude/skills/xp-gate";
  rmSync(m.inHome(`${plugin}/skills/delphi-review/SKILL.md`));
  put(join(m.bin, "my-xp-gate"), "#!/bin/sh\n", 0o755);
  put(m.inHome(`${plugin}/.mcp.json`), { mcpServers: { "xp-gate": { command: "my-xp-gate" } } });
  m.write(".git/hooks/pre-push", "#!/bin/sh\nanother-manager\n");
  expect(await examine(m)).toMatchObject({
    code: 1,
    faults: like(
      /FAIL .*SKILL.md.* missing/,
      /warn .*mcp.json.* edited/,
      /FAIL .*ENOENT.*delete it/,
      /FAIL .*pre-push.* missing/,
    ),
  });
  rmSync(m.inHome(`${plugin}/.mcp.json`));
  await m.init("--global");
  await m.init();
  expect(await examine(m)).toMatchObject({ code: 0, faults: [] });
});

test("a key in a variable that Qoder would not get from a project's config is named, and the fix works", async () => {
  const { m, provider } = await withPanel(["qoder"]);
  await m.init("--global");
  m.write(".delphi-config.json", configFor("", { providers: { p: { base_url: provider.url, api_key: "$MY_KEY" } } }));
  m.env.MY_KEY = "sk-0123456789";
  expect((await examine(m)).faults).toContainEqual(expect.stringMatching(/CLI may withhold MY_KEY.*init --host qoder/));
  await m.init("--host", "qoder");
  expect((await examine(m)).faults).toEqual(like(/IDE may start the tool without MY_KEY.*mode 600/));
});

test("init and doctor name Qoder's agent files with a bad model field, and doctor says which models ran", async () => {
  const { m } = await withPanel(["qoder"]);
  m.write(".qoder/agents/delphi-technical.md", "---\nmodel: [GLM](gfmodel)\n---\n");
  put(m.inHome(".qoder/agents/delphi-feasibility.md"), '---\nmodel: "[DeepSeek-V3](dmodel)"\n---\n');
  const request = { type: "model.response.completed", ids: { turn_id: "t" }, data: { model: "qfmodel" } };
  put(m.inHome(`.qoder/logs/sessions/${m.root.replace(/[^a-z\d]/gi, "-")}/1/segments/1.jsonl`), request);
  const doctor = () => m.run(["doctor"]);
  for (const { stdout } of [await m.init("--global"), await doctor()]) {
    expect(stdout).toMatch(
      /delphi-technical.md has a malformed model field.*\n.*model: "\[GLM-5.3-Flash\]\(gfmodel\)"/,
    );
    expect(stdout).toMatch(/delphi-feasibility.md has an outdated model field.*dmodel.*\n.*\(dfmodel\)/);
    expect(stdout).not.toContain("delphi-architecture.md has");
  }
  expect((await doctor()).stdout).toContain("newest sessions here: qfmodel (1)");
});
