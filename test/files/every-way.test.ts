import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { blocker, refuse } from "../support/provider.js";
import { githubToken } from "../support/secrets.js";
import { branchFrom } from "../walkthrough/repository.js";
import { everyWay, notebook, PLOT, plotOf, randomBytes, saved } from "./samples.js";

const BIG5 = "密碼以明文儲存，工作階段一小時後過期。";

test.for([
  ["big5.md", saved(`# 登入設計\n\n${BIG5}\n`, "big5"), BIG5, "\ufffd", "read as Big5"],
  ["wide.md", saved(`\ufeff${DESIGN}`, "utf16le"), "stored in plain text", "\0", "read as UTF-16"],
  ["plot.ipynb", notebook(['plot(df["a"])'], [plotOf(PLOT)]), 'plot(df["a"])', "cell_type", "cells.*image/png"],
  [
    "logo.md",
    `# Logo\n\nOurs: ![](data:image/png;base64,${PLOT})\n`,
    "[image/png left out, 80 KB]",
    PLOT.slice(0, 40),
    "marker",
  ],
])(
  "%s is read alike as a document, context, a link, a diff and a look-up",
  async ([name, content, seen, unseen, remark]) => {
    const pattern = seen.startsWith("[") ? "Ours" : seen.replace(/[()[\]]/g, "\\$&");
    for (const [way, { text, warnings }] of Object.entries(await everyWay(name, content, pattern))) {
      expect(text, way).toContain(seen);
      expect(text, way).not.toContain(unseen);
      expect(warnings, way).toMatch(new RegExp(`${name}.*${remark}`));
    }
  },
);

test("stdin, findings and rules are named with their encoding too", async () => {
  const { project } = await projectWithPanel();
  const text = "# Configurações\n\nAs sessões não expiram.\n";
  for (const name of ["lint.txt", "AGENTS.md", "CONTEXT.md"]) project.write(name, saved(text, "cp1252"));
  const input = saved(text, "cp1252");
  const { parts, warnings } = await project.review(["-", "--findings", "lint.txt", "--dry-run"], { input });
  expect(parts[0].match(/Configurações/g)).toHaveLength(4);
  for (const name of ["The input", "lint.txt", "AGENTS.md", "CONTEXT.md"]) {
    expect(warnings).toContainEqual(expect.stringContaining(`${name}: Not valid UTF-8, and read as Windows-1252`));
  }
});

test("a file of the project that cannot be used is named, not dropped", async () => {
  const { project } = await projectWithPanel();
  for (const name of ["CONTEXT.md", "AGENTS.md"]) project.write(name, randomBytes(500));
  const { warnings } = await project.review(["design.md", "--dry-run"]);
  expect(warnings).toEqual([
    expect.stringMatching(/^CONTEXT.md is a binary/),
    expect.stringMatching(/^AGENTS.md: Binary/),
  ]);
});

test("a notebook with a large plot takes one call a seat, and a finding points to the line in the file", async () => {
  const content = notebook(["import os\n", 'os.system("drop " + name)'], [plotOf(PLOT.repeat(10))]);
  const { project, provider } = await projectWithPanel(() =>
    refuse([blocker("Injection", 'os.system("drop " + name)')]),
  );
  project.write("a.ipynb", content);
  const { findings } = await project.review(["a.ipynb", "--max-rounds", "1"]);
  expect(provider.calls).toHaveLength(3);
  expect(provider.calls[0].prompt.length).toBeLessThan(10_000);
  expect(content.split("\n")[findings[0].line - 1]).toContain("os.system");
});

test("an approval of a document in another encoding opens the gate, until what was left out of it changes", async () => {
  const { project } = await projectWithPanel();
  const design = (data) => saved(`${DESIGN}\n${BIG5}\n![](data:image/png;base64,${data})\n`, "big5");
  project.write("design.md", design(PLOT));
  await project.review(["design.md"]);
  expect((await project.run(["verify", "build"])).code).toBe(0);
  project.write("design.md", design(`A${PLOT.slice(1)}`));
  expect((await project.run(["verify", "build"])).code).toBe(1);
  expect(await project.review(["design.md", "--dry-run"])).toMatchObject({ reused: false });
});

test("a token in a file's name is not sent, in a document or in a change", async () => {
  const { project, provider } = await projectWithPanel();
  const token = githubToken("name");
  branchFrom(project, {});
  project.commit({ [`${token}.md`]: DESIGN });
  await project.review([`${token}.md`]);
  const { warnings } = await project.review(["--mode", "code-walkthrough"]);
  expect(warnings).toContainEqual(expect.stringContaining("[masked GitHub token].md: Its name holds a secret"));
  expect(provider.calls.map(({ prompt }) => prompt).join()).not.toContain(token);
});

test("text --dry-run prints each line that is sent, whole and with its spacing", async () => {
  const { project } = await projectWithPanel();
  project.write("design.md", `${DESIGN}${"A long line. ".repeat(200)}End\n\ta  =\u3000b\n${"row\n".repeat(300)}Last\n`);
  const { stdout } = await project.run(["review", "design.md", "--dry-run"]);
  const { parts } = await project.review(["design.md", "--dry-run"]);
  expect(stdout.match(/(?<=^ {2}\| ).*/gm)).toEqual(parts[0].split("\n"));
});
