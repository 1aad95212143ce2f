import { existsSync, statSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { parse } from "jsonc-parser";
import { expect, onTestFinished, test } from "vitest";
import { BIN, DESIGN } from "../support/project.js";
import { fail, startProvider } from "../support/provider.js";
import { inTerminal } from "../support/terminal.js";
import { machine, put, tree } from "./machine.js";

const FOLDER = ".config/xp-gate";
const CONFIG = `${FOLDER}/.delphi-config.json`;
const KEY = "sk-right-0123456789";

/** A provider that wants `key`, if one is given, and lists `models`, if it has any, two to a page. */
async function startShop({ models = undefined, key = undefined, isPlan = false }) {
  const provider = await startProvider((call) => {
    if (key && call.request.headers.authorization !== `Bearer ${key}`) return fail(call, 401, "Invalid API key");
    if (call.model === "retired") return fail(call, 404, "The model `retired` does not exist");
    const { pathname, searchParams } = new URL(call.request.url, provider.url);
    if (isPlan && call.model && call.model !== "unknown")
      return fail(call, 403, "This plan is only available for Coding Agents");
    if (!pathname.endsWith("/models")) return undefined;
    if (!models) return fail(call, 404, "Not found");
    call.response.writeHead(200, { "content-type": "application/json" });
    const from = models.indexOf(searchParams.get("after")) + 1;
    const data = models.slice(from, from + 2).map((id) => ({ id }));
    call.response.end(JSON.stringify({ data, has_more: from + 2 < models.length }));
  });
  onTestFinished(provider.close);
  return provider;
}

async function nameUrl(terminal, url) {
  await terminal.answer("Which provider?", "Up", "Enter");
  await terminal.answer("Its base URL", url, "Enter");
}

test("walks from a wrong key and a dead model to a panel that reviews, with the key in a private file", async (context) => {
  const m = machine(["qoder"]);
  const { url, calls } = await startShop({ models: ["alpha", "retired", "beta", "gamma"], key: KEY });
  const terminal = inTerminal(context, m, ["init", "--global"]);
  for (const key of ["sk-wrong-0123456789", KEY]) {
    await nameUrl(terminal, url);
    await terminal.answer("Where is its key", "Down", "Enter");
    await terminal.answer("The key", key, "Enter");
    if (key !== KEY) await terminal.answer("Choose the provider and the key again", "Enter");
  }
  await terminal.answer("seat A", "gam", "Enter");
  expect(await terminal.answer("seat B", "Down", "Enter")).not.toContain("gamma");
  await terminal.answer("seat C", "Enter");
  await terminal.answer("Choose again for technical", "Enter");
  await terminal.answer("seat B", "beta", "Enter");
  expect(await terminal.exited()).toBe(0);

  expect(terminal.screen() + m.homeText(CONFIG)).not.toMatch(/sk-(right|wrong)/);
  const holders = Object.entries(tree(m.home)).filter(([, file]) => file[1]?.includes(KEY));
  expect(holders.map(([path]) => [path.startsWith(FOLDER), statSync(m.inHome(path)).mode & 0o777])).toEqual([
    [true, 0o600],
  ]);
  expect(new Set(calls.filter(({ step }) => step === "probe").map(({ model }) => model)).size).toBe(4);
  m.write("design.md", DESIGN);
  const { verdict, experts } = await m.review(["design.md"]);
  expect([verdict, ...experts.map((expert) => expert.requested_model)]).toEqual(["APPROVED", "gamma", "beta", "alpha"]);
});

test("takes a variable's name, a second provider and typed ids, and keeps the rest of the config", async (context) => {
  const m = machine(["qoder"]);
  put(m.inHome(CONFIG), '{\n  // mine\n  "gates": { "edit": true }\n}\n');
  const [first, second] = [await startShop({ models: ["alpha"], key: KEY }), await startShop({})];
  const terminal = inTerminal(context, m, ["init", "--global"], { MY_KEY: KEY });
  await terminal.answer("Which provider?", "Up", "Enter");
  await terminal.answer("Its base URL", "nonsense", "Enter");
  await terminal.answer("not an http", "C-u", first.url, "Enter");
  await terminal.answer("Where is its key", "Up", "Enter");
  await terminal.answer("The variable's name", "Enter");
  await terminal.answer("not set in this shell", "C-u", "MY_KEY", "Enter");
  await terminal.answer("seat A", "Enter");
  await terminal.answer("seat B", "Down", "Enter");
  await nameUrl(terminal, second.url);
  await terminal.answer("Where is its key", "Enter");
  await terminal.answer("type the models' ids", "Down", "Enter");
  await terminal.answer("seat B", "Enter");
  await terminal.answer("Its id", "ALPHA", "Enter");
  await terminal.answer("Another seat has that model", "C-u", "beta", "Enter");
  await terminal.answer("seat C", "Enter");
  await terminal.answer("Its id", "gamma", "Enter");
  expect(await terminal.exited()).toBe(0);

  const { providers, gates } = parse(m.homeText(CONFIG));
  expect(Object.values(providers)).toEqual([{ base_url: first.url, api_key: "${MY_KEY}" }, { base_url: second.url }]);
  expect([gates, m.homeText(CONFIG).includes("// mine")]).toEqual([{ edit: true }, true]);
  expect(
    JSON.stringify(tree(m.home)) + JSON.stringify(second.calls.map(({ request }) => request.headers)),
  ).not.toContain(KEY);
  expect(m.homeJson(".qoder/settings.json").mcpServers["xp-gate"].env).toEqual({ MY_KEY: "${MY_KEY:-}" });
});

test("a preset brings its URL and its variable; Esc saves nothing, and the hosts are still served", async (context) => {
  const m = machine(["dsh"]);
  const terminal = inTerminal(context, m, ["init", "--global"]);
  expect(await terminal.answer("Which provider?", "Enter")).toContain("OpenRouter (https://openrouter.ai/api/v1)");
  await terminal.answer("Where is its key", "Down", "Enter");
  await terminal.answer("OPENROUTER_API_KEY", "Escape");
  expect(await terminal.exited()).toBe(0);
  expect([CONFIG, ".dsh/xp-gate.mjs"].map((path) => existsSync(m.inHome(path)))).toEqual([false, true]);
});

test.for([
  ["Anthropic (https://api.anthropic.com/v1)", 4, "ANTHROPIC_API_KEY"],
  ["Google Gemini (https://generativelanguage", 3, "GEMINI_API_KEY"],
])("offers %s", async ([shown, fromEnd, variable], context) => {
  const terminal = inTerminal(context, machine(["dsh"]), ["init", "--global"]);
  await terminal.answer("Which provider?", ...Array(fromEnd).fill("Up"));
  await terminal.answer(shown, "Enter");
  await terminal.answer("Where is its key", "Down", "Enter");
  await terminal.answer(variable, "Escape");
  expect(await terminal.exited()).toBe(0);
});

test("Ctrl-C ends init with nothing written", async (context) => {
  const m = machine(["dsh"]);
  const before = tree(m.home);
  const terminal = inTerminal(context, m, ["init", "--global"]);
  await terminal.answer("Which provider?", "C-c");
  expect(await terminal.exited()).toBe(130);
  expect(tree(m.home)).toEqual(before);
});

test("--yes asks nothing on a terminal", async (context) => {
  expect(await inTerminal(context, machine(["dsh"]), ["init", "--global", "--yes"]).exited()).toBe(0);
});

test("with a panel in place, init asks nothing", async (context) => {
  const m = machine();
  put(m.inHome(CONFIG), { experts: { architecture: {} } });
  expect(await inTerminal(context, m, ["init"]).exited()).toBe(0);
});

const LISTED = [
  "openai/gpt-4o",
  "meta-llama/llama-3.2-1b",
  "anthropic/claude-sonnet-4.5",
  "openai/gpt-5",
  "deepseek/deepseek-chat",
];
const PROPOSED = ["anthropic/claude-sonnet-4.5", "openai/gpt-5", "deepseek/deepseek-chat"];

/** A machine with a design, and a gateway's key and address in OpenRouter's variables. */
async function withKey(hosts = []) {
  const m = machine(hosts);
  const shop = await startShop({ models: LISTED, key: KEY });
  Object.assign(m.env, { OPENROUTER_API_KEY: KEY, OPENROUTER_BASE_URL: shop.url });
  m.write("design.md", DESIGN);
  const seated = async () => (await m.review(["design.md"])).experts.map((expert) => expert.requested_model);
  return Object.assign(m, { shop, seated, modelCalls: () => shop.calls.filter(({ model }) => model) });
}

test("with a key in its usual variable, Enter takes the proposed panel, whose cost is shown first", async (context) => {
  const m = await withKey();
  const refusing = await startShop({ key: "another" });
  const terminal = inTerminal(context, m, ["init", "--global"], {
    DEEPSEEK_API_KEY: KEY,
    DEEPSEEK_BASE_URL: refusing.url,
  });
  await terminal.answer("Is this the panel?");
  expect(terminal.screen()).toMatch(
    /DEEPSEEK_API_KEY is set, but .*refused.*A architecture +anthropic.*about \$0\.2\d+ at list/s,
  );
  expect(m.modelCalls()).toEqual([]);
  await terminal.answer("Is this the panel?", "Enter");
  expect(await terminal.exited()).toBe(0);
  expect(terminal.screen() + JSON.stringify(tree(m.home))).not.toContain(KEY);
  expect(await m.seated()).toEqual(PROPOSED);
});

test("with no config, a review's error names the panel and the command, which seats it with no model call", async () => {
  const m = await withKey(["codex"]);
  const { code, stderr } = await m.run(["review", "design.md"]);
  const found = /This machine can seat anthropic\/claude-sonnet-4.5 .*gpt-5 .*deepseek-chat .*: `xp-gate (.*?)` does/;
  expect([code, stderr]).toEqual([2, expect.stringMatching(found)]);
  const client = new Client({ name: "host", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: m.root, env: m.env }),
  );
  onTestFinished(() => client.close());
  expect(
    (await client.callTool({ name: "delphi-review", arguments: { files: ["design.md"] } })).content[0].text,
  ).toMatch(found);

  expect((await m.run(found.exec(stderr)[1].split(" "))).code).toBe(0);
  expect([m.modelCalls(), tree(m.inHome(".codex"))]).toEqual([[], {}]);
  expect(await m.seated()).toEqual(PROPOSED);
});

test("--yes takes the proposal and has the hosts pass its key on, but never replaces a panel without --panel", async () => {
  const m = await withKey(["codex"]);
  expect((await m.init("--global")).stdout).toMatch(/A architecture +anthropic.*at list prices/s);
  expect(m.homeText(".codex/config.toml")).toContain('"OPENROUTER_API_KEY"');
  const proposed = m.homeText(CONFIG);
  put(m.inHome(CONFIG), proposed.replace("gpt-5", "gpt-4o"));
  await m.init("--global");
  expect(m.homeText(CONFIG)).toContain("gpt-4o");
  await m.init("--global", "--panel");
  expect(m.homeText(CONFIG)).toBe(proposed);
});

test.each([
  [["--global", "--panel"], "asks on a terminal"],
  [["--panel", "--yes"], "init --global --panel"],
  [["--global", "--panel", "--yes"], "No panel can be proposed"],
])("init %j with nothing to go on is an error, and writes nothing", async (flags, cause) => {
  const m = machine(["dsh"]);
  const before = tree(m.home);
  expect(await m.run(["init", ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(tree(m.home)).toEqual(before);
});

const SEATS = {
  architecture: '"provider": "mine", "model": "alpha", "effort": "low" /* cheap */',
  technical: '"provider": "mine", "model": "beta"',
  feasibility: '"provider": "mine", "model": "gamma"',
};
const byRole = `{ ${Object.entries(SEATS).map(([role, seat]) => `"${role}": { ${seat} }`)} }`;

test.for([
  ["by role", `"experts": ${byRole}`],
  ["in a list", `"experts": [${Object.entries(SEATS).map(([role, seat]) => `{ "role": "${role}", ${seat} }`)}]`],
  ["in a profile", `"active_profile": "work", "profiles": { "home": {}, "work": { "experts": ${byRole} } }`],
])("--panel changes one seat of those %s, and keeps the rest", async ([, seats], context) => {
  const m = await withKey();
  put(m.inHome(`${FOLDER}/key`), KEY, 0o600);
  put(
    m.inHome(CONFIG),
    `{\n  "providers": { "mine": { "base_url": "${m.shop.url}", "api_key": "{file:key}" } },\n  ${seats}\n}\n`,
  );
  const terminal = inTerminal(context, m, ["init", "--global", "--panel"]);
  await terminal.answer("Keep this panel", "Down", "Down", "Enter");
  // Its address is that of the key that was found, and so is its list.
  expect(await terminal.answer("seat B (technical), from mine", "Up", "Enter")).toContain("openai/gpt-5");
  await terminal.answer("Which provider?", "Enter");
  await terminal.answer("with OPENROUTER_API_KEY", "1b", "Enter");
  await terminal.answer("Seat this panel", "Down", "Down", "Enter");
  expect(terminal.screen()).toContain("llama-3.2-1b is too small to judge");
  await terminal.answer("seat B (technical), from", "gpt-5", "Enter");
  await terminal.answer("Seat this panel", "Enter");
  expect(await terminal.exited()).toBe(0);
  expect(m.homeText(CONFIG)).toContain("/* cheap */");
  expect(Object.keys(tree(m.inHome(FOLDER))).filter((name) => name.startsWith("draft"))).toEqual([]);
  expect(await m.seated()).toEqual(["alpha", "openai/gpt-5", "gamma"]);
});

test("--panel says when the project's own panel overrules the user's", async () => {
  const m = await withKey();
  m.write(".delphi-config.json", `{ "experts": ${byRole} }`);
  expect((await m.init("--global", "--panel")).stdout).toContain(
    "reviews use the panel of .delphi-config.json instead",
  );
});

test.for([
  ["before any id is typed", ["alpha", "beta", "gamma"]],
  ["at the first id, if it lists none", undefined],
])("a coding plan that refuses us is found out %s", async ([, models], context) => {
  const { url } = await startShop({ models, isPlan: true });
  const terminal = inTerminal(context, machine(), ["init", "--global"]);
  await nameUrl(terminal, url);
  await terminal.answer("Where is its key", "Enter");
  if (!models) {
    await terminal.answer("type the models' ids", "Down", "Enter");
    await terminal.answer("seat A", "Enter");
    await terminal.answer("Its id", "alpha", "Enter");
  }
  await terminal.type("This coding plan serves only");
  await terminal.answer("Which provider?");
  expect(terminal.screen()).not.toContain(models ? "seat A" : "seat B");
});
