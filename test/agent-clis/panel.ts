import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { requireNamespace, startIsolated } from "../support/namespace.js";
import { BIN, projectWithPanel } from "../support/project.js";
import { configFor, SPECIFICATION, vote } from "../support/provider.js";
import { requireTool } from "../support/tools.js";
import { CLIS, installCli, startVendors } from "./vendors.mjs";

/** Where the script says nothing, a seat approves and disputes every blocker. */
export const orApprove = (script) => async (call) =>
  (await script(call)) ?? (/^Write the specification\./m.test(call.prompt) ? SPECIFICATION : vote(call, "disagree"));

/** Logs the real CLIs in to scripted vendors in `home`, and gives those and the PATH on which the CLIs are found. */
export async function loggedInClis(context, home, providers, script = (_call) => undefined) {
  const paths = providers.map((provider) => requireTool(context, ...CLIS[provider].installed));
  requireNamespace(context);
  const vendors = await startVendors(orApprove(script));
  onTestFinished(vendors.close);
  for (const [at, provider] of providers.entries()) installCli(home, provider, paths[at], vendors.url);
  return { vendors, PATH: [join(home, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter) };
}

/** A project whose technical seat is on a real CLI, beside two API seats. */
export async function panelWithCli(context, provider, script, { seat = {}, prices = undefined, ...config } = {}) {
  const { project, provider: api } = await projectWithPanel();
  const { vendors, PATH } = await loggedInClis(context, project.home, [provider], script);
  const settings = configFor(api.url, config);
  settings.providers.p.prices = prices;
  settings.experts.technical = { provider, model: CLIS[provider].model, ...seat };
  project.write(".delphi-config.json", settings);
  const TMPDIR = join(project.top, "tmp");
  mkdirSync(TMPDIR);

  /** The result of a review in a network of its own, with the exit `code` and the `progress` beside its fields. */
  async function review(args = ["design.md"], env = {}) {
    const result = join(project.top, "result.json");
    const command = [
      "/bin/sh",
      "-c",
      'exec "$@" >"$0"',
      result,
      process.execPath,
      BIN,
      "review",
      ...args,
      "--format",
      "json",
    ];
    const place = { cwd: project.root, env: { ...project.env, PATH, TMPDIR, ...env }, reaches: [api.url, vendors.url] };
    const { code, output } = await (await startIsolated(command, place)).exited;
    return { code, progress: output, ...JSON.parse(readFileSync(result, "utf8") || "{}") };
  }

  /** The process ids of the CLI that started last, and of the review that started it. */
  function running() {
    const started = join(project.home, "started");
    const [cli, parent] = existsSync(started) ? readFileSync(started, "utf8").trim().split("\n").at(-1).split(" ") : [];
    return { cli: Number(cli), review: Number(parent) };
  }

  return { project, api, vendors, review, running, TMPDIR };
}
