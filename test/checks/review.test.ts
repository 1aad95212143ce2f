import { expect, test, vi } from "vitest";
import { configFor } from "../support/provider.js";
import { branchWithPanel, WALKTHROUGH } from "../walkthrough/panel.js";

/** Leaves its environment in `../ran`, and then does as `../mood` says. */
const CHECK = `const fs = require("fs");
fs.writeFileSync("../ran", JSON.stringify(process.env));
const mood = fs.existsSync("../mood") && fs.readFileSync("../mood", "utf8");
if (mood === "hang") setTimeout(() => {}, 200000);
if (mood === "fail") { console.log("not ok 1 - 合计\\n  expected 2"); process.exitCode = 1; }
`;
const checks = ["node check.cjs"];

async function changed(config = {}, files = {}) {
  const branch = await branchWithPanel({ "check.cjs": CHECK, ...files }, { config: { checks, ...config } });
  branch.project.commit({ "a.js": "a();\n" });
  return branch;
}

test("a failure ends the run with its output before any call, and a pass is told to the seats", async () => {
  const { project, provider, walk } = await changed();
  project.write("../mood", "fail");
  const failed = await project.run(["review", ...WALKTHROUGH]);
  expect(failed.stdout + failed.stderr).toMatch(
    /`node check.cjs` failed with exit code 1.*not ok 1 - 合计\n.*expected 2/s,
  );
  expect([failed.code > 0, provider.calls, project.exists(".code-walkthrough-result.json")]).toEqual([true, [], false]);

  project.write("../mood", "pass");
  const { verdict, calls } = await walk();
  expect(verdict).toBe("APPROVED");
  for (const { prompt } of calls) expect(prompt).toContain("which passed\n- node check.cjs\n</context");
  expect(await walk()).toMatchObject({ reused: true, calls: [] });
  project.write("../mood", "fail");
  expect(await walk()).toMatchObject({ verdict: "BLOCKED", error: { code: "CHECK_FAILED" } });
});

test("checks never vouch for a commit by running on other edits", async () => {
  const { project, walk } = await changed();
  project.write("a.js", "mended();\n");
  expect(await walk()).toMatchObject({ code: 2, calls: [], error: { message: expect.stringContaining("or stash") } });
  expect((await walk(["--staged"])).calls[0].prompt).toContain("that are not staged");
  expect((await walk(["--uncommitted", "--fresh"])).calls[0].prompt).toContain("- node check.cjs\n</context");
});

test("no key of any provider in the config reaches a check", async () => {
  const { project, provider, walk } = await changed();
  const config = configFor(provider.url, { checks });
  const spare = { base_url: provider.url, api_key: "{env:SPARE}", headers: { "X-Key": "Key {env:HEADER}" } };
  const [name, used] = Object.entries(config.providers)[0];
  project.write(".delphi-config.json", { ...config, providers: { [name]: { ...used, api_key: "{env:USED}" }, spare } });
  const env = { USED: "key-in-use", SPARE: "key-to-spare", HEADER: "key-in-header", OTHER: "not-a-secret" };
  expect((await walk([], { env })).verdict).toBe("APPROVED");
  expect(Object.keys(env).filter((key) => key in project.json("../ran"))).toEqual(["OTHER"]);
});

test("none runs for someone else's work, a dry run or a document", async () => {
  const { project, walk } = await changed();
  project.git("init", "--bare", "../origin.git");
  project.git("remote", "add", "origin", "../origin.git");
  project.git("push", "origin", "main", "work:refs/pull/1/head");
  for (const args of [
    ["--head", "work"],
    ["--pr", "1"],
  ])
    expect((await walk(args)).verdict).toBe("APPROVED");
  expect((await walk(["--dry-run"])).code).toBe(0);
  expect((await project.review(["design.md"])).verdict).toBe("APPROVED");
  expect(project.exists("../ran")).toBe(false);
});

test("the commands of a tracked config do not run without consent", async () => {
  const { project, walk } = await changed();
  project.commit({ ".delphi-config.json": project.read(".delphi-config.json") });
  expect(await walk()).toMatchObject({ error: { message: expect.stringContaining('"node check.cjs"') }, calls: [] });
  expect(project.exists("../ran")).toBe(false);
  expect((await walk(["--config", ".delphi-config.json"])).verdict).toBe("APPROVED");
  expect(project.exists("../ran")).toBe(true);
});

test("Ctrl-C during a check cancels the review", async () => {
  const { project, provider } = await changed();
  project.write("../mood", "hang");
  const running = project.run(["review", ...WALKTHROUGH, "--format", "json"]);
  await vi.waitFor(() => expect(project.exists("../ran")).toBe(true), { timeout: 60_000 });
  running.child.kill("SIGINT");
  expect([JSON.parse((await running).stdout).error.code, provider.calls]).toEqual(["CANCELLED", []]);
});
