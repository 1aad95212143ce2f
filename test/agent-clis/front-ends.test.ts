import { join } from "node:path";
import { expect, test } from "vitest";
import { installation, machine } from "../setup/machine.js";
import { startIsolated } from "../support/namespace.js";
import { BIN, DESIGN, REPOSITORY } from "../support/project.js";
import { lookUp } from "../support/provider.js";
import { loggedInClis } from "./panel.js";
import { CLIS, put } from "./vendors.mjs";

const EXPERTS = {
  architecture: { provider: "claude-code", model: "opus" },
  technical: { provider: "codex", model: CLIS.codex.model },
  feasibility: { provider: "claude-code", model: "sonnet" },
};
const isSeat = ({ prompt }) => prompt.includes("Your task follows.");
const readsFirst = ({ turn, tools }) =>
  turn === 0 && tools.some((name) => name.endsWith("read_file")) ? lookUp(["read_file", { path: "a.js" }]) : undefined;

/** A machine with no API key, whose user has a panel of CLI seats. */
async function withPanel(context, hosts, script, experts = EXPERTS) {
  const m = machine(hosts);
  const providers = [...new Set(Object.values(experts).map(({ provider }) => provider))];
  const { vendors, PATH } = await loggedInClis(context, m.home, providers, script);
  Object.assign(m.env, { PATH, TMPDIR: m.top });
  put(m.inHome(".config/xp-gate/.delphi-config.json"), { experts });
  m.commit({ "design.md": DESIGN, "a.js": "start();\n" });
  const run = async (...command) =>
    (await startIsolated(command, { cwd: m.root, env: m.env, reaches: [vendors.url] })).exited;
  return { m, vendors, run };
}

const FILES = { files: ["design.md"] };

test.for([
  ["claude-code", ["claude", "-p", "/delphi-review design.md"], ["mcp__plugin_xp-gate_xp-gate__delphi-review", FILES]],
  [
    "codex",
    ["codex", "exec", "--model", "gpt-5.5", "$delphi-review design.md"],
    ["delphi_review", FILES, "mcp__xp_gate"],
  ],
])("inside the real %s, the skill runs a panel of CLI seats to a verdict", async ([host, command, tool], context) => {
  const asAgent = ({ tools, results }) => (tools.length > 0 && results.length === 0 ? lookUp(tool) : "Done.");
  const { m, vendors, run } = await withPanel(context, [host], (call) => (isSeat(call) ? readsFirst : asAgent)(call));
  // In a namespace too, since it may start the host to learn its version.
  const { folder } = installation(m);
  expect(await run(process.execPath, join(folder, "dist/xp-gate.cjs"), "init", "--global", "--yes")).toMatchObject({
    code: 0,
  });

  expect(await run(...command)).toMatchObject({ code: 0, output: expect.stringContaining("Done.") });
  const agent = vendors.calls.findLast((call) => !isSeat(call) && call.results.length > 0);
  expect(agent.prompt).toContain("Call the tool once");
  expect(agent.results).toEqual([expect.stringMatching(/\[DelphiReview\].*Verdict: APPROVED/s)]);
  const votes = vendors.calls.filter((call) => isSeat(call) && call.results[0]?.includes("start();"));
  expect(votes.map(({ body }) => body.model).sort()).toEqual(
    [/^claude-opus/, /^claude-sonnet/, /^gpt-/].map((name) => expect.stringMatching(name)),
  );
  // A seat must not get the host's own tool, with which it could start a review inside the review.
  expect(votes.flatMap(({ tools }) => tools).join()).not.toMatch(/delphi/);
  expect(m.json(".sprint-state/delphi-reviewed.json").verdict).toBe("APPROVED");
});

test("through the library, the three CLIs walk through a change, and what they read decides on reuse", async (context) => {
  const experts = { ...EXPERTS, feasibility: { provider: "opencode", model: CLIS.opencode.model } };
  const { m, vendors, run } = await withPanel(context, [], readsFirst, experts);
  m.git("switch", "--create", "work");
  m.commit({ "b.js": "stop();\n" });
  const program = `import { review } from ${JSON.stringify(join(REPOSITORY, "dist/library.js"))};
    console.log(JSON.stringify(await review({ mode: "code-walkthrough", base: "main" })));`;
  const review = async () => JSON.parse((await run(process.execPath, "--input-type=module", "-e", program)).output);
  const read = ["read a.js"];
  expect(await review()).toMatchObject({
    verdict: "APPROVED",
    opened: { architecture: read, technical: read, feasibility: read },
  });
  expect(m.json(".code-walkthrough-result.json").verdict).toBe("APPROVED");
  const rebaseOnto = (files) => {
    m.git("switch", "main");
    m.commit(files);
    m.git("rebase", "main", "work");
  };
  rebaseOnto({ "c.js": "unrelated();\n" });
  expect([(await review()).reused, vendors.calls.length]).toEqual([true, 6]);
  rebaseOnto({ "a.js": "start(differently);\n" });
  expect(await review()).toMatchObject({ verdict: "APPROVED", reused: false });
  expect(vendors.calls.at(-1).results).toEqual([expect.stringContaining("start(differently)")]);
});

test("doctor gets an answer from each CLI seat", async (context) => {
  const { run } = await withPanel(context, [], () => "OK");
  const { output } = await run(process.execPath, BIN, "doctor");
  expect(output).toMatch(/ok +Seat A.*answers as claude-opus.*ok +Seat B.*cli:codex answers.*ok +Seat C/s);
});
