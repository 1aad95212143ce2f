import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { inTerminal } from "../support/terminal.js";
import { numbered } from "../walkthrough/repository.js";

const REVIEW = ["review", "design.md", "rows.md"];
const NOTICE =
  /openings take about \d{3},\d{3} input tokens in \d+ calls\. .* The largest files are rows.md \(.*design.md/;

async function large() {
  const { project, provider } = await projectWithPanel();
  project.write("rows.md", DESIGN + numbered(15_000, (at) => `Row ${at} of the table is as the last.`));
  return { project, provider };
}

test("on a terminal a large review asks first, and a no sends and stores nothing", async (context) => {
  const { project, provider } = await large();
  const terminal = inTerminal(context, project, REVIEW);
  await terminal.type("Send it? [y/N]", "n", "Enter");
  expect(await terminal.exited()).toBe(3);
  expect(terminal.screen()).toMatch(NOTICE);
  expect(terminal.screen()).toContain("nothing was sent");
  expect(provider.calls).toEqual([]);
  expect(readdirSync(join(project.root, ".git"), { recursive: true }).join()).not.toContain("record.json");
});

test("Ctrl-C at the question exits as the signal does", async (context) => {
  const terminal = inTerminal(context, (await large()).project, REVIEW);
  await terminal.type("Send it? [y/N]", "C-c");
  expect(await terminal.exited()).toBe(130);
});

test("a yes runs it", async (context) => {
  const terminal = inTerminal(context, (await large()).project, REVIEW);
  await terminal.type("Send it? [y/N]", "y", "Enter");
  expect(await terminal.exited()).toBe(0);
});

test("with no terminal it prints the estimate and goes on, and says nothing of a small or a reused one", async () => {
  const { project } = await large();
  expect(await project.run(REVIEW)).toMatchObject({ code: 0, stderr: expect.stringMatching(NOTICE) });
  expect((await project.run(REVIEW)).stderr).not.toContain("large review");
  expect((await project.run(["review", "design.md"])).stderr).not.toContain("large review");
});
