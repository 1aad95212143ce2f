import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { blocker, configFor, refuse, vote } from "../support/provider.js";
import { branchWithPanel, subjectOf } from "../walkthrough/panel.js";
import { commitAll, numbered } from "../walkthrough/repository.js";

const fn = (name, lines) => `function ${name}() {\n${numbered(lines, (at) => `  ${name}Step(${at});`)}}\n\n`;

test("hunks stand inside their whole function, as one listing that still applies as a patch", async () => {
  const source = fn("before", 30) + fn("total", 80) + fn("after", 30);
  const { project, walk } = await branchWithPanel({ "a.js": source });
  project.commit({ "a.js": source.replace("totalStep(20)", "leap(20)").replace("  totalStep(60);\n", "") });
  const [call] = (await walk()).calls;
  const listing = subjectOf(call);
  expect(listing.match(/^@@.*?@@/gm)).toEqual(["@@ -34,82 +34,81 @@"]);
  expect(listing).toMatch(/\n function total\(\) \{\n[\s\S]*totalStep\(80\);\n \}$/);
  expect(call.prompt).not.toMatch(/beforeStep|afterStep/);
  execFileSync("git", ["apply", "--check", "--reverse"], { cwd: project.root, input: `${listing}\n` });
});

test("each line of a diff has its number in the new file, and a quote that copies one is found without it", async () => {
  const { project, provider, walk } = await branchWithPanel({ "a.js": "one();\ntwo();\nthree();\n" });
  project.commit({ "a.js": "one();\nagain();\nthree();\nagain();\n" });
  const findings = [blocker("Twice", "4:+again();"), blocker("Order", "2:+again();\n3: three();")];
  provider.script = (call) => (call.round === 1 ? refuse(findings) : vote(call, "agree"));
  const result = await walk();
  expect(result.calls[0].prompt).toContain("@@\n1: one();\n-two();\n2:+again();\n3: three();\n4:+again();\n");
  expect(result.findings).toMatchObject([
    { file: "a.js", line: 4, quote: "+again();" },
    { file: "a.js", line: 2, quote: "+again();\nthree();" },
  ]);
});

test("where room is short, every hunk gets the same few lines of its function", async () => {
  const files = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`f${at}.js`, fn(`f${at}`, 300)]));
  const { project, walk } = await branchWithPanel(files);
  project.commit(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace("(150)", "(0)")])));
  const listing = subjectOf((await walk()).calls[0]);
  expect(listing.match(/Step\(155\)/g)).toHaveLength(40);
  expect(listing.length).toBeLessThan(3 * project.git("diff", "main").length);
});

test("a walkthrough gets the rules of its folders as they stood in the base, at every level", async () => {
  const { project, provider, walk } = await branchWithPanel({
    "docs/rules.md": "Root rule.\n",
    "src/CLAUDE.md": "Source rule.\n",
    "src/pay/AGENTS.md": "Pay rule.\n",
    "src/other/AGENTS.md": "Other rule.\n",
  });
  const rules = [
    { paths: ["src/pay/**"], text: "Money is in cents." },
    { paths: ["web/**"], text: "Web rule." },
    { text: "Team rule." },
  ];
  symlinkSync("docs/rules.md", join(project.root, "AGENTS.md"));
  project.commit({ ".delphi-config.json": configFor(provider.url, { rules }) });
  project.git("branch", "--force", "main", commitAll(project));
  project.commit({
    "src/pay/a.js": "a();\n",
    "src/pay/AGENTS.md": "Own rule.\n",
    ".delphi-config.json": configFor(provider.url, { rules: [{ text: "Own setting." }] }),
  });
  const [call] = (await walk(["--level", "light"])).calls;
  const context = call.prompt.split(/^<\/subject-\w+>$/m)[1];
  expect(context.match(/\w+ rule\.|in cents|Own setting/g)).toEqual([
    "in cents",
    "Team rule.",
    "Root rule.",
    "Source rule.",
    "Pay rule.",
  ]);
});

test("a design gets the approved requirements and what it links to, and a warning names the rest", async () => {
  const { project, provider } = await projectWithPanel();
  project.commit({
    "docs/接口 v2.md": "The API text.\n",
    "AGENTS.md": "Root rule.\n",
    "docs/CLAUDE.md": "Docs rule.\n",
    ".gitignore": "private.md\n",
  });
  project.write("docs/private.md", "Private text.\n");
  await project.review(["--mode", "requirements", "--text", "A user can reset a forgotten password by email"]);
  const links = `[a](${encodeURI("接口 v2.md")}#top) [b](private.md) ![c](flow.png) [d][ref] [e](#limits) \`[f](code.md)\`\n\n[ref]: https://example.com/x`;
  project.write("docs/design.md", `${DESIGN}\n${links}\n`);
  for (const reused of [false, true]) {
    const result = await project.review(["docs/design.md"]);
    expect([result.reused, ...result.warnings]).toEqual([
      reused,
      expect.stringContaining("images: private.md, flow.png, https://example.com/x."),
    ]);
  }
  const { prompt } = provider.calls.at(-2);
  for (const text of ["The API text.", "forgotten password", "Root rule.", "Docs rule."])
    expect(prompt).toContain(text);
  expect(prompt).not.toContain("Private text");
});

test.for(["design", "requirements"])("in %s mode, --context and --findings may be repeated", async (mode) => {
  const { project, provider } = await projectWithPanel();
  const flags = ["--context", "--context", "--findings", "--findings"].flatMap((flag, at) => {
    project.write(`${at}.txt`, `Given ${at}.`);
    return [flag, `${at}.txt`];
  });
  await project.review(["design.md", "--mode", mode, ...flags]);
  expect(provider.calls[0].prompt.match(/Given \d/g)).toHaveLength(4);
});
