import { expect, test } from "vitest";
import { split } from "../review/scripts.js";
import { DESIGN, projectWithPanel, scratchProject } from "../support/project.js";
import { configFor } from "../support/provider.js";

const PRICED = { seat: { prices: { input: 2, output: 8 } } };
const listOf = async (project, ...args) =>
  JSON.parse((await project.run(["report", "--format", "json", ...args])).stdout);

test("the totals count each call once, over a stop, a resume, a reuse, more rounds and a re-review", async () => {
  const { project, provider } = await projectWithPanel(split, PRICED);
  project.git("switch", "--create", "功能/登录");
  const runs = [];
  const run = async (...args) => runs[runs.push(await project.review(["design.md", ...args])) - 1];
  const { input_tokens } = await project.review(["design.md", "--dry-run"]);
  expect(await run("--budget", String(input_tokens))).toMatchObject({ verdict: "PROCESS_BLOCK" });
  expect(runs[0].usage.calls).toBeGreaterThan(0);
  expect(await run("--max-rounds", "2")).toMatchObject({ id: runs[0].id, verdict: "NO_CONSENSUS" });
  expect(await run("--max-rounds", "2")).toMatchObject({ reused: true });
  expect(await run("--max-rounds", "3")).toMatchObject({ continues: runs[0].id });
  await run("--max-rounds", "2", "--addressed", "They are test accounts.");

  const paid = (key) => runs.reduce((sum, { usage }) => sum + (usage[key] ?? 0), 0);
  const { totals, reviews } = await listOf(project);
  expect(totals).toMatchObject({ reviews: 3, calls: provider.calls.length, input_tokens: paid("input_tokens") });
  expect(totals.cost).toBeCloseTo(paid("cost"), 8);
  expect(reviews[0]).toMatchObject({ branch: "功能/登录", usage: runs.at(-1).usage });

  project.write(".delphi-config.json", configFor(provider.url));
  project.git("switch", "--create", "main");
  await project.review(["--mode", "requirements", "--text", "A user can sign up with an email address."]);
  const lines = (await project.run(["report"])).stdout.trimEnd().split("\n");
  expect(lines.at(-1)).toMatch(/^Total: 4 reviews, \d+ calls, .*, cost [\d.]+, not counting 1 review with no price$/);
  const columnOf = (line, cell) => line.replace(/\p{Script=Han}/gu, "..").indexOf(cell);
  expect(columnOf(lines[2], "design.md")).toBe(columnOf(lines[0], "TITLE"));
});

test("known models have a cost with no prices in the config, and the list splits it by model", async () => {
  const { project, provider } = await projectWithPanel();
  const models = ["claude-haiku-4-5", "gpt-5.4", "claude-opus-4-8"];
  project.write(".delphi-config.json", configFor(provider.url, { models }));
  const { usage } = await project.review(["--mode", "requirements", "--text", "A user can sign up."]);
  const list = await listOf(project);
  expect(list.models.map(({ model }) => model)).toEqual(models.toReversed());
  const [opus] = list.models;
  expect(opus.cost).toBeCloseTo((5 * opus.input_tokens + 25 * opus.output_tokens) / 1e6, 9);
  expect(list.models.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(usage.cost, 8);
  expect((await project.run(["report"])).stdout).toMatch(/^gpt-5\.4: 1 review, 1 call, .*, cost 0\.\d+$/m);
});

test("--since takes a day, a time or an age", async () => {
  const { project } = await projectWithPanel();
  const { id, report } = await project.review(["design.md"]);
  const path = report.replace("report.md", "record.json");
  project.write(path, { ...project.json(path), started_at: "2020-03-01T09:00:00.000Z" });
  for (const [since, count] of [
    ["2020-03-01", 1],
    ["2020/3/2", 0],
    ["2020-03-01 09:01", 0],
    ["2020-03-01T17:00+08:00", 1],
    ["7d", 0],
    ["36500d", 1],
  ]) {
    expect((await listOf(project, "--since", since)).totals.reviews, since).toBe(count);
  }
  expect((await project.run(["report", "--since", "2021-01-01"])).stdout).toContain("No review has begun since");
  for (const args of [["2020-02-30"], ["last week"], ["2020-03-01", id]]) {
    const stderr = expect.stringContaining("--since");
    expect(await project.run(["report", "--since", ...args])).toMatchObject({ code: 2, stderr });
  }
});

test("the config's level and budget are defaults, which flags override", async () => {
  const { project, provider } = await projectWithPanel(undefined, { level: "复杂", budget: 100 });
  const stopped = await project.review(["design.md"]);
  expect(stopped).toMatchObject({ level: "complex", error: { code: "BUDGET_EXCEEDED" } });
  expect(provider.calls).toEqual([]);
  const flags = ["--budget", "1000000", "--level", "standard"];
  expect(await project.review(["design.md", ...flags])).toMatchObject({ level: "standard", verdict: "APPROVED" });
});

test.for([
  [{ level: "deep" }, /level.*light, standard, complex/],
  [{ budget: "200k" }, /budget.*whole number/],
])("%j in the config is refused", async ([settings, cause]) => {
  const project = scratchProject();
  project.write(".delphi-config.json", settings);
  expect(await project.run(["review", "--text", DESIGN])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(cause),
  });
});
