import { expect, test } from "vitest";
import { requireNamespace, startIsolated } from "../support/namespace.js";
import { requireTool } from "../support/tools.js";
import { machine, put } from "./machine.js";

// Without a login Qoder makes no model turn. It still starts its servers, and prints what it has loaded.
test.for([["--global"], []])(
  "the real Qoder CLI has the server, the skill and the agents after init %s",
  { timeout: 300_000 },
  async (flags, context) => {
    const qoder = requireTool(context, "qoder/node_modules/.bin/qodercli", "qoder.sh");
    requireNamespace(context);
    const m = machine(["qoder"]);
    put(m.inHome(".qoder/settings.json"), '{\n  // mine\n  "mcpServers": {}\n}\n');
    await m.init(...flags);

    const command = [process.execPath, qoder, "-p", "hello", "-o", "stream-json"];
    const { output } = await (await startIsolated(command, { cwd: m.root, env: m.env })).exited;
    expect(output).toContain('"subtype":"init"');
    const loaded = JSON.parse(output.split("\n").find((line) => line.includes('"subtype":"init"')));
    expect(loaded).toMatchObject({
      mcp_servers: [{ name: "xp-gate", status: "connected" }],
      tools: expect.arrayContaining(["mcp__xp-gate__delphi-review"]),
      skills: expect.arrayContaining(["delphi-review"]),
      slash_commands: expect.arrayContaining(["delphi-review", "requirements-review"]),
      agents: expect.arrayContaining(["delphi-architecture", "delphi-technical", "delphi-feasibility"]),
    });
  },
);
