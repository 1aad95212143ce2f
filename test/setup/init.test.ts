import { appendFileSync, cpSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { parse } from "jsonc-parser";
import { describe, expect, onTestFinished, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { configFor, startProvider } from "../support/provider.js";
import { HOMES, installation, machine, put, tree } from "./machine.js";

const ALL = Object.keys(HOMES);
const SKILL = ".qoder/skills/delphi-review/SKILL.md";
const MARKETPLACE = ".workbuddy/plugins/marketplaces/my-experts/.codebuddy-plugin/marketplace.json";

const SETTINGS = `\ufeff{\r
\t// 我的设置\r
\t"mcpServers": { "other": { "command": "other" } }, /* keep */\r
\t"hooks": {\r
\t\t"PreToolUse": [\r
\t\t\t{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "other hook pre-tool-use" }] }, // mine\r
\t\t],\r
\t},\r
}`;

describe("finding hosts", () => {
  test("deploys to those with a folder or a program, and says what it wrote and what to restart", async () => {
    const m = machine(["qoder"]);
    put(join(m.bin, "claude"), "", 0o755);
    const { code, stdout } = await m.init("--global");
    expect(code).toBe(0);
    const written = Object.entries(tree(m.home)).filter(
      ([path, file]) => Array.isArray(file) && /^\.(qoder|claude)/.test(path),
    );
    expect(written.length).toBeGreaterThan(15);
    for (const [path] of written) expect(stdout).toContain(`wrote   ~/${path}\n`);
    expect(stdout.match(/^Restart .*/gm)).toEqual(["Restart Qoder.", "Restart Claude Code."]);
    expect(existsSync(m.inHome(".dsh"))).toBe(false);
    expect(m.exists(".git/hooks/pre-push")).toBe(false);
  });

  test("--host deploys to a host that was not found, in the folder that its variable names", async () => {
    const m = machine(["dsh"]);
    const env = { CLAUDE_CONFIG_DIR: join(m.top, "elsewhere") };
    await m.run(["init", "--global", "--yes", "--host", "Claude Code"], { env });
    expect(existsSync(join(m.top, "elsewhere/skills/xp-gate/.mcp.json"))).toBe(true);
    expect(tree(m.inHome(".dsh"))).toEqual({});
  });

  test("an unknown host, or a project's init in the home folder, is refused before anything is written", async () => {
    const m = machine(ALL);
    const before = tree(m.top);
    expect(await m.init("--global", "--host", "qoder", "--host", "vim")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("claude-code"),
    });
    expect(await m.run(["init", "--yes"], { cwd: m.home })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--global"),
    });
    expect(tree(m.top)).toEqual(before);
  });

  test("with no host and no terminal it asks nothing, and says what is left to do", async () => {
    const { code, stdout } = await machine().run(["init", "--global"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/No host was found[\s\S]*There is no panel[\s\S]*on a terminal/);
  });
});

describe.each([["--global"], []])("init %s", (...flags) => {
  test("changes nothing the second time, and uninstall leaves every byte as it was", async () => {
    const m = machine(ALL);
    for (const path of [".qoder/settings.json", ".workbuddy/settings.json"]) put(m.inHome(path), SETTINGS, 0o600);
    put(m.inHome(".dsh/cordis.patch.yml"), "# mine\n- id: other # off\n  disabled: true\n");
    m.write(".qoder/settings.local.json", SETTINGS);
    const before = tree(m.top);
    expect((await m.init(...flags)).code).toBe(0);
    const deployed = tree(m.top, { times: true });
    expect(Object.keys(deployed).length).toBeGreaterThan(Object.keys(before).length + 40);

    expect((await m.init(...flags)).stdout).not.toMatch(/wrote|updated|Restart/);
    expect(tree(m.top, { times: true })).toEqual(deployed);
    expect((await m.run(["uninstall", ...flags])).code).toBe(0);
    expect(tree(m.top)).toEqual(before);
    expect((await m.run(["uninstall", ...flags])).stdout).toContain("init has put nothing");
  });
});

describe("a host's config", () => {
  test("keeps its comments, its other entries, its mode and its link from dotfiles", async () => {
    const m = machine(["qoder"]);
    const real = m.inHome("dotfiles/qoder.json");
    put(real, SETTINGS, 0o600);
    symlinkSync(real, m.inHome(".qoder/settings.json"));
    await m.init("--global");
    const text = readFileSync(real, "utf8");
    expect(text.match(/\/\/ .*|\/\*.*\*\//g)).toEqual(["// 我的设置", "/* keep */", "// mine"]);
    expect(Object.keys(parse(text).mcpServers)).toEqual(["other", "xp-gate"]);
    expect(parse(text).hooks.PreToolUse.map(({ matcher }) => matcher.split("|")[0])).toEqual([
      "Bash",
      "create_file",
      "Write",
    ]);
    expect(lstatSync(m.inHome(".qoder/settings.json")).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o600);
  });

  test.each([
    ['{\n"a": 1\n"b": 2}', "line 3"],
    ['{ "mcpServers": [], "hooks": 1 }', "mcpServers is not an object"],
    [Buffer.from("\ufeff{}", "utf16le"), "UTF-8"],
  ])("that cannot be used is left alone with a message, and the rest is deployed: %#", async (content, cause) => {
    const m = machine(["qoder"]);
    put(m.inHome(".qoder/settings.json"), content);
    const { code, stdout, stderr } = await m.init("--global");
    expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
    expect(stdout).toMatch(new RegExp(`failed +~/.qoder/settings.json: .*${cause}.*left alone`));
    expect(readFileSync(m.inHome(".qoder/settings.json"))).toEqual(Buffer.from(content));
    expect(existsSync(m.inHome(SKILL))).toBe(true);
  });

  test("keeps what the host added to a file that init made", async () => {
    const m = machine(["workbuddy"]);
    await m.init("--global");
    const listed = m.homeJson(MARKETPLACE);
    put(m.inHome(MARKETPLACE), { ...listed, plugins: [...listed.plugins, { name: "mine" }] });
    await m.run(["uninstall", "--global"]);
    expect(m.homeJson(MARKETPLACE)).toMatchObject({ name: "my-experts", plugins: [{ name: "mine" }] });
  });

  test("names the config's variables to Qoder's CLI, which would withhold them, and never their values", async () => {
    const m = machine(["qoder"]);
    const providers = {
      p: { base_url: "http://127.0.0.1:1/v1", api_key: "${MY_KEY}" },
      q: { api_key: "{env:B_TOKEN}" },
    };
    put(m.inHome(".config/xp-gate/.delphi-config.json"), configFor("", { providers }));
    const { stdout } = await m.run(["init", "--global", "--yes"], { env: { MY_KEY: "sk-secret-value" } });
    expect(m.homeJson(".qoder/settings.json").mcpServers["xp-gate"].env).toEqual({
      B_TOKEN: "${B_TOKEN:-}",
      MY_KEY: "${MY_KEY:-}",
    });
    expect(stdout).toContain("The Qoder IDE may start the tool without B_TOKEN and MY_KEY");
    expect(JSON.stringify(tree(m.home)) + stdout).not.toContain("sk-secret-value");
  });
});

test("the deployed server reviews a push with nothing of the shell's, though git and the config are in odd places", async () => {
  const m = machine(["workbuddy"]);
  const provider = await startProvider();
  onTestFinished(provider.close);
  const base = m.commit({ "a.js": "export const a = 1;\n" });
  m.commit({ "a.js": "export const a = 2;\n" });
  const env = { XDG_CONFIG_HOME: join(m.top, "settings"), PATH: join(m.top, "tools") };
  put(join(env.XDG_CONFIG_HOME, "xp-gate/.delphi-config.json"), configFor(provider.url));
  put(join(env.PATH, "git"), `#!/bin/sh\n: >"$HOME/git-ran"\nexec "${m.bin}/git" "$@"\n`, 0o755);
  await m.run(["init", "--global", "--yes"], { env });
  rmSync(m.inHome("git-ran"), { force: true });

  const entry = m.homeJson(".workbuddy/mcp.json").mcpServers["xp-gate"];
  const client = new Client({ name: "desktop app", version: "1" });
  await client.connect(new StdioClientTransport({ ...entry, cwd: "/", env: { HOME: m.home, PATH: "", ...entry.env } }));
  onTestFinished(() => client.close());
  await client.callTool({ name: "delphi-review", arguments: { mode: "code-walkthrough", base, cwd: m.root } });
  expect(m.json(".code-walkthrough-result.json").verdict).toBe("APPROVED");
  expect(existsSync(m.inHome("git-ran"))).toBe(true);
  // That would hide the user's other programs from a host that passes its PATH on.
  expect(entry.env).not.toHaveProperty("PATH");
});

describe("an upgrade", () => {
  test("replaces what the user has not edited, names the rest, and takes out what is no longer shipped", async () => {
    const m = machine(["qoder", "dsh"]);
    await m.init("--global");
    appendFileSync(m.inHome(SKILL), "My own rule.\n");
    const settings = m.homeJson(".qoder/settings.json");
    settings.mcpServers["xp-gate"].timeout = 5;
    put(m.inHome(".qoder/settings.json"), settings);

    const next = installation(m);
    appendFileSync(join(next.folder, "skills/delphi-review/SKILL.md"), "A new rule.\n");
    rmSync(join(next.folder, "skills/delphi-review/references/requirements.md"));
    const { code, stdout } = next.run("init", "--global", "--yes");
    expect(code).toBe(0);
    expect(stdout.match(/(?<=kept +)\S+/g)).toEqual([`~/${SKILL}:`, "~/.qoder/settings.json:"]);
    expect(m.homeText(SKILL)).toMatch(/My own rule.\n$/);
    expect(m.homeText(".dsh/skills/delphi-review/SKILL.md")).toMatch(/A new rule.\n$/);
    expect(existsSync(m.inHome(".dsh/skills/delphi-review/references/requirements.md"))).toBe(false);
    const { mcpServers, hooks } = m.homeJson(".qoder/settings.json");
    expect(mcpServers).toEqual(settings.mcpServers);
    expect(hooks.PreToolUse).toMatchObject([
      { hooks: [{ command: expect.stringContaining("新 version") }] },
      { hooks: [{ args: [expect.stringContaining("新 version"), "hook", "pre-tool-use"] }] },
    ]);

    expect(next.run("uninstall", "--global").stdout).toContain(`kept    ~/${SKILL}: you edited it`);
    expect(m.homeJson(".qoder/settings.json")).toEqual({ mcpServers });
    expect(m.homeText(SKILL)).toMatch(/My own rule.\n$/);
  });

  test("neither replaces nor removes a file that init did not write", async () => {
    const m = machine(["qoder"]);
    put(m.inHome(SKILL), "The older package's skill");
    expect((await m.init("--global")).stdout).toContain(`kept    ~/${SKILL}: init did not write it`);
    await m.run(["uninstall", "--global"]);
    expect(m.homeText(SKILL)).toBe("The older package's skill");
  });
});

describe("in a project", () => {
  const committedPaths = (m) => {
    m.git("add", "--all");
    m.git("commit", "--allow-empty", "-m", "Everything");
    return m
      .git("log", "-p")
      .split("\n")
      .filter((line) => [REPOSITORY, process.execPath, m.top].some((path) => line.includes(path)));
  };

  test("no path of this machine can be committed, nor any evidence", async () => {
    const m = machine(ALL);
    await m.init();
    for (const path of [".sprint-state/delphi-reviewed.json", ".code-walkthrough-result.json"]) m.write(path, m.top);
    expect(m.read(".qoder/settings.local.json") + m.read(".opencode/plugins/xp-gate.js")).toContain(REPOSITORY);
    expect(committedPaths(m)).toEqual([]);
    expect(m.git("ls-files")).toContain(".qoder/agents/delphi-technical.md");
  });

  test("a tracked config gets no path of this machine, and init says what to do", async () => {
    const m = machine(["qoder"]);
    m.commit({ ".qoder/settings.local.json": "{}" });
    const { code, stdout } = await m.init();
    expect({ code, text: m.read(".qoder/settings.local.json") }).toEqual({ code: 1, text: "{}" });
    expect(stdout).toMatch(/git tracks it.*init --global --host qoder/);
  });

  test("a host that --global has served gets no second copy", async () => {
    const m = machine(["opencode"]);
    await m.init("--global");
    await m.init();
    expect(m.git("status", "--porcelain", "--ignored")).toBe("");
  });

  test("a folder that becomes a repository later is still upgraded and cleared", async () => {
    const m = machine(["qoder"], { git: false });
    expect((await m.init()).stdout).toContain("git init");
    m.git("init");
    await m.init();
    expect(m.git("status", "--porcelain", "-uall")).not.toMatch(/settings|deployed/);
    await m.run(["uninstall"]);
    expect(m.git("status", "--porcelain", "--ignored")).toBe("");
  });
});

describe("the list of what was deployed", () => {
  const MANIFEST = ".config/xp-gate/deployed.json";

  test("of format 1 is still read: uninstall takes out just what it lists", async () => {
    const m = machine();
    cpSync(join(REPOSITORY, "test/fixtures/deployed-1"), m.home, { recursive: true });
    expect((await m.run(["uninstall", "--global"])).code).toBe(0);
    const left = Object.entries(tree(m.home)).flatMap(([path, file]) =>
      path === ".gitconfig" ? [] : [[path, file[1]]],
    );
    expect(Object.fromEntries(left)).toEqual({
      host: undefined,
      "host/settings.json": '{\n  // mine\n  "hooks": {}\n}\n',
    });
  });

  test("of format 1 still gives a repository its core.hooksPath back", async () => {
    const m = machine();
    m.write(".git/xp-gate/deployed.json", readFileSync(join(REPOSITORY, "test/fixtures/deployed-1-hooks-path.json")));
    m.git("config", "core.hooksPath", join(m.root, ".git/xp-gate/hooks"));
    await m.run(["uninstall"]);
    expect([m.git("config", "core.hooksPath"), m.exists(".git/xp-gate")]).toEqual(["~/hooks", false]);
  });

  test.each(["{", '{ "format": 2 }'])("that is damaged or newer stops init before it writes: %s", async (text) => {
    const m = machine(["qoder"]);
    put(m.inHome(MANIFEST), text);
    expect(await m.init("--global")).toMatchObject({ code: 2, stderr: expect.stringContaining("deployed.json") });
    expect(tree(m.inHome(".qoder"))).toEqual({});
  });

  test("that cannot be stored stops init before it writes", async () => {
    const m = machine(["qoder"]);
    put(m.inHome(".config/xp-gate"), "a file");
    expect(await m.init("--global")).toMatchObject({ code: 2, stderr: expect.stringContaining("not a folder") });
    expect(tree(m.inHome(".qoder"))).toEqual({});
  });
});
