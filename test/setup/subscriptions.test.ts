import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loggedInClis } from "../agent-clis/panel.js";
import { startIsolated } from "../support/namespace.js";
import { BIN, DESIGN } from "../support/project.js";
import { inTerminal } from "../support/terminal.js";
import { requireProgram } from "../support/tools.js";
import { machine } from "./machine.js";

test("from an empty HOME with two logged-in CLIs, a verdict takes two commands and one keypress", {
  timeout: 300_000,
}, async (context) => {
  const tmux = requireProgram(context, "tmux");
  const m = machine();
  const { vendors, PATH } = await loggedInClis(context, m.home, ["claude-code", "codex"]);
  m.env.PATH = PATH;
  m.write("design.md", DESIGN);
  const place = { cwd: m.root, env: m.env, reaches: [vendors.url] };
  // The terminal's server, and so all that runs in it, has a network of its own.
  await startIsolated([tmux, "-D", "-u", "-f", "/dev/null", "-S", join(m.top, "tmux")], place);
  await expect.poll(() => existsSync(join(m.top, "tmux")), { timeout: 60_000 }).toBe(true);

  const terminal = inTerminal(context, m, ["init", "--global"]);
  await terminal.answer("Is this the panel?", "Enter");
  expect(await terminal.exited()).toBe(0);
  expect(terminal.screen()).toMatch(
    /opus \(your Claude Code login\).*\(your Codex login\).*opus and sonnet share a vendor/s,
  );

  const review = await (await startIsolated([process.execPath, BIN, "review", "design.md"], place)).exited;
  expect(review).toMatchObject({ code: 0, output: expect.stringContaining("Verdict: APPROVED") });
  expect(new Set(vendors.calls.map(({ body }) => body.model)).size).toBe(3);
});
