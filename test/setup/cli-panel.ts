import { expect } from "vitest";
import { loggedInClis } from "../agent-clis/panel.js";
import { startIsolated } from "../support/namespace.js";
import { BIN, DESIGN } from "../support/project.js";

/** Logs the real Claude Code and Codex in to scripted vendors, and has `init` seat them and set up the hosts. */
export async function seatLoggedInClis(context, m) {
  const { vendors, PATH } = await loggedInClis(context, m.home, ["claude-code", "codex"]);
  m.commit({ "design.md": DESIGN });
  const place = { cwd: m.root, env: { ...m.env, PATH }, reaches: [vendors.url] };
  const init = await (await startIsolated([process.execPath, BIN, "init", "--global", "--yes"], place)).exited;
  expect(init).toMatchObject({ code: 0, output: expect.stringContaining("your Codex login") });
  expect(init.output).toContain("share a vendor");
  return vendors;
}

export const providersAsked = ({ calls }) => [...new Set(calls.map(({ provider }) => provider))].sort();
