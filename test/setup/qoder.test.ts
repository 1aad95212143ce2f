import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EVENT_TYPES } from "../../plugins/qoder/src/session-logs.js";
import { requireNamespace, startIsolated } from "../support/namespace.js";
import { requireTool } from "../support/tools.js";
import { machine, put } from "./machine.js";

// Without a login Qoder makes no model turn. It still lists what it has loaded, and connects to its servers.
test.for([["--global"], []])(
  "the real Qoder CLI has the server, the skill and the agents after init %s",
  { timeout: 300_000 },
  async (flags, context) => {
    const qoder = requireTool(context, "qoder/node_modules/.bin/qodercli", "qoder.sh");
    requireNamespace(context);
    const m = machine(["qoder"]);
    put(m.inHome(".qoder/settings.json"), '{\n  // mine\n  "mcpServers": {}\n}\n');
    await m.init(...flags);

    // With nothing to hold Node's event loop, `mcp list` ends before the server has answered.
    const hold = "--import=data:text/javascript,setInterval(()=>{},1e6)";
    const list = async (what) => {
      const command = [process.execPath, hold, qoder, what, "list"];
      return (await (await startIsolated(command, { cwd: m.root, env: m.env })).exited).output;
    };
    const [servers, skills, agents] = await Promise.all(["mcp", "skills", "agents"].map(list));
    expect(servers).toMatch(/xp-gate: .* - Connected/);
    expect(skills).toMatch(/delphi-review \[on\].*mcp__xp-gate__delphi-review.*requirements-review \[on\]/s);
    expect(agents).toMatch(/delphi-architecture.*delphi-feasibility.*delphi-technical/s);
  },
);

test("the real Qoder CLI's code logs each event that doctor counts, with the field that doctor reads", (context) => {
  const code = readFileSync(
    requireTool(context, "qoder/node_modules/@qoder-ai/qodercli/bundle/qodercli.js", "qoder.sh"),
  );
  const eventOf = (type) => {
    const at = code.indexOf(`type:"${type}"`);
    return at < 0 ? "" : code.toString("utf8", at, code.indexOf("})}", at));
  };
  expect(eventOf(EVENT_TYPES.turn)).toMatch(/ids:\{.*\bturn_id:.*data:\{.*\bis_subagent:/);
  expect(eventOf(EVENT_TYPES.answer)).toMatch(/ids:\{.*\bturn_id:.*data:\{.*\bmodel:/);
});
