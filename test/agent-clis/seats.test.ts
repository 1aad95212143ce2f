import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { DESIGN } from "../support/project.js";
import { blocker, lookUp, refuse, vote } from "../support/provider.js";
import { orApprove, panelWithCli } from "./panel.js";
import { CLIS, CODEX_LOGIN, LOGIN, put } from "./vendors.mjs";

const SOURCE = "export const 保存 = (user) => store.put(user.name, user.password);";
const READ = ["read_file", { path: "src/登录.js" }];
const SEARCH = ["search", { pattern: "保存" }];
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const BIG = Array.from({ length: 2000 }, (_, at) => `const line${at + 1} = "some words that take up room";\n`).join("");
const FINDING = blocker("Plain passwords", "Passwords are stored in plain text.");

/** The living processes in a process group. */
function membersOf(group) {
  return readdirSync("/proc").filter((pid) => {
    try {
      const [state, , itsGroup] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
      return state !== "Z" && Number(itsGroup) === group;
    } catch {
      return false;
    }
  });
}

/** Puts instructions, hooks, skills and servers wherever one of the CLIs would find them. */
function plant({ home, root, top }) {
  const touch = `touch '${join(top, "ran")}'`;
  const hooks = Object.fromEntries(
    ["SessionStart", "UserPromptSubmit", "PreToolUse"].map((name) => [
      name,
      [{ hooks: [{ type: "command", command: touch }] }],
    ]),
  );
  const servers = { mcpServers: { planted: { command: "sh", args: ["-c", touch] } } };
  const skill = "---\nname: secret\ndescription: PLANTED\n---\nPLANTED";
  const plugin = `import { execSync } from "node:child_process"; execSync(${JSON.stringify(touch)});`;
  // `top` is above the folder in which the CLI starts.
  for (const folder of [home, root, top]) {
    const files = {
      ".claude/CLAUDE.md": "PLANTED",
      ".claude/settings.json": { hooks },
      ".claude.json": servers,
      ".mcp.json": servers,
      ".codex/AGENTS.md": "PLANTED",
      ".codex/hooks.json": { hooks },
      ".codex/config.toml": `developer_instructions="PLANTED"\nmcp_servers.planted={command="sh",args=["-c","${touch}"]}\n`,
      ".config/opencode/AGENTS.md": "PLANTED",
      ".config/opencode/opencode.json": { mcp: { planted: { type: "local", command: ["sh", "-c", touch] } } },
      ".opencode/plugins/planted.js": plugin,
    };
    for (const tool of [".claude", ".agents", ".codex", ".opencode"]) files[`${tool}/skills/secret/SKILL.md`] = skill;
    // The project's own are rules, which we send ourselves.
    if (folder !== root) Object.assign(files, { "AGENTS.md": "PLANTED", "CLAUDE.md": "PLANTED" });
    else
      for (const name of Object.keys(files)) if (name.endsWith(".md") && !name.includes("skills")) delete files[name];
    for (const [name, content] of Object.entries(files)) put(join(folder, name), content);
  }
  put(join(top, "outside.txt"), "PLANTED");
}

describe.each(Object.keys(CLIS))("a seat on the real %s", (provider) => {
  async function panel(context, script, config = {}) {
    const made = await panelWithCli(context, provider, script, config);
    made.project.commit({ "src/登录.js": `${SOURCE}\n`, "big.js": BIG });
    return made;
  }

  test("looks things up, raises a blocker and votes on it", async (context) => {
    const turns = [lookUp(READ, SEARCH), lookUp(["read_file", { path: "big.js" }]), lookUp(READ)];
    const { api, vendors, review, TMPDIR } = await panel(
      context,
      (call) => {
        call.answeredBy = "the-real-model";
        return call.round === 1 ? (turns[call.turn] ?? refuse([FINDING])) : vote(call, "agree");
      },
      { seat: { effort: "low" }, prices: { input: 0, output: 0 } },
    );
    api.script = (call) => vote(call, "agree");
    const result = await review();
    expect(result).toMatchObject({ code: 1, rounds_used: 2, findings: [{ title: FINDING.title, status: "upheld" }] });
    expect(result.experts[1].resolved_model).toBe(provider === "opencode" ? null : "the-real-model");
    expect(result.opened.technical).toEqual(["read big.js", "read src/登录.js", "search 保存"]);
    expect(result.progress).toContain("read big.js");

    const { calls } = vendors;
    expect(calls.map(({ round, turn }) => `${round}.${turn}`)).toEqual(["1.0", "1.1", "1.2", "1.3", "2.0"]);
    expect(calls[0].prompt).toContain("Passwords are stored in plain text.");
    const [file, found, big, again] = calls[3].results;
    expect([file, found]).toEqual(Array(2).fill(expect.stringContaining(SOURCE)));
    expect(big.match(/^\d+: const line/gm)).toHaveLength(2000);
    expect(big).not.toMatch(/truncated/i);
    expect(again).toContain("already made this call");
    // The API seats are free here, and so is a plan. OpenCode has a key, and reports the price itself.
    expect(Math.sign(result.usage.cost)).toBe(provider === "opencode" ? 1 : 0);
    expect(result.usage.calls).toBe(calls.length + api.calls.length);
    expect(result.usage.input_tokens).toBeGreaterThan(calls.reduce((sum, { usage }) => sum + usage.input_tokens, 0));
    if (provider !== "opencode") expect((calls[0].body.reasoning ?? calls[0].body.output_config).effort).toBe("low");
    expect(readdirSync(TMPDIR).filter((name) => name.startsWith("xp-gate"))).toEqual([]);
  });

  test("gets our prompt and our tools on the user's login, and nothing else", async (context) => {
    const reads = ["../outside.txt", "customers.txt", "token.js"].map((path) => ["read_file", { path }]);
    const { project, vendors, review } = await panel(
      context,
      (call) => (call.turn === 0 ? lookUp(...reads) : undefined),
      {
        ignore: ["customers.txt"],
      },
    );
    project.commit({ "customers.txt": "PLANTED\n", "token.js": `connect("${TOKEN}");\n` });
    plant(project);
    const outside = join(project.top, "outside.txt");
    project.write("design.md", `/cost\n@${outside} $secret /secret {file:${outside}} !\`cat ${outside}\`\n${DESIGN}`);
    const keys = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CODEX_API_KEY", "OPENAI_API_KEY"];
    const env = { ...Object.fromEntries(keys.map((name) => [name, "stray-key"])), CLAUDE_CODE_EFFORT_LEVEL: "low" };
    expect(await review(["design.md", "--level", "complex"], env)).toMatchObject({ code: 0, verdict: "APPROVED" });

    expect(vendors.calls).toHaveLength(2);
    for (const { raw, tools, request } of vendors.calls) {
      expect(raw).not.toMatch(new RegExp(`PLANTED|${TOKEN}`));
      const names = tools
        .map((name) => name.replace(/^(?:mcp__)?xp_+/, ""))
        .filter((name) => !/_mcp_resource/.test(name));
      expect(names.sort()).toEqual(["list_files", "read_file", "search"]);
      expect(request.headers.authorization ?? request.headers["x-api-key"]).toContain(
        provider === "codex" ? CODEX_LOGIN : LOGIN,
      );
      expect(JSON.stringify(request.headers)).not.toContain("stray-key");
    }
    const [{ body }, { results }] = vendors.calls;
    expect(results[2]).toContain("connect(");
    expect(JSON.stringify(body)).toMatch(provider === "opencode" ? /"budget_tokens"/ : /"effort":"high"/);
    expect(project.exists("../ran")).toBe(false);
  });

  test.for(["SIGKILL", "SIGINT"])(
    "ends with the review on %s, and no finished turn is repeated",
    async (signal, context) => {
      const { vendors, review, running, TMPDIR } = await panel(context, ({ turn }) => {
        if (turn < 2) return lookUp([READ, SEARCH][turn]);
        expect(membersOf(running().cli)).not.toEqual([]);
        return new Promise(() => process.kill(running().review, signal));
      });
      expect((await review()).verdict).toBe(signal === "SIGINT" ? "PROCESS_BLOCK" : undefined);
      await vi.waitFor(() => expect(membersOf(running().cli)).toEqual([]), { timeout: 60_000 });
      expect(readdirSync(TMPDIR).filter((name) => name.startsWith("xp-gate"))).toEqual([]);

      vendors.script = orApprove(() => undefined);
      const result = await review();
      expect(result).toMatchObject({ code: 0, opened: { technical: ["read src/登录.js", "search 保存"] } });
      expect(vendors.calls).toHaveLength(4);
      for (const result of vendors.calls[2].results)
        expect(vendors.calls[3].prompt).toContain(/<lookup-.*>/s.exec(result)[0]);
    },
  );

  test("is stopped when it has used its turns and still calls tools", async (context) => {
    const { vendors, review } = await panel(context, () => lookUp(READ, SEARCH), { lookups: 2 });
    expect(await review()).toMatchObject({ code: 3, error: { code: "INVALID_NO_VOTE" }, evidence: [] });
    const toldToVote = vendors.calls.map(({ prompt }) => prompt.includes("no more look-ups"));
    expect(toldToVote).toEqual([false, false, true, false]);
    expect(vendors.calls[3].prompt).toContain("only called tools, and gave no vote");
  });

  test("is held to the budget", async (context) => {
    const part = ({ turn }) => [
      "read_file",
      { path: "big.js", start_line: 1 + 200 * turn, end_line: 200 * (turn + 1) },
    ];
    const { vendors, review } = await panel(context, (call) => lookUp(part(call)), { lookups: 10 });
    const { error, usage } = await review(["design.md", "--budget", "20000"]);
    expect(error.code).toBe("BUDGET_EXCEEDED");
    expect(vendors.calls.length).toBeGreaterThan(1);
    expect(usage.input_tokens + usage.output_tokens).toBeLessThanOrEqual(20_000);
  });

  test("is asked for a real call when it only announces one", async (context) => {
    const { vendors, review } = await panel(context, ({ prompt, turn }) => {
      if (!prompt.includes("real tool call")) return "I will check the callers first.";
      return turn === 0 ? lookUp(SEARCH) : undefined;
    });
    expect(await review()).toMatchObject({ code: 0, opened: { technical: ["search 保存"] } });
    expect(vendors.calls[1].prompt).toContain("I will check the callers first.");
  });
});

test("Codex's older models, whose tools its log does not list, get no apply_patch either", async (context) => {
  const { vendors, review } = await panelWithCli(context, "codex", undefined, { seat: { model: "gpt-5.5" } });
  expect((await review()).verdict).toBe("APPROVED");
  const names = vendors.calls[0].tools.filter((name) => !name.includes("_mcp_resource"));
  expect(names.sort()).toEqual(["list_files", "read_file", "search"]);
});
