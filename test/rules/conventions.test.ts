import { mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { readProjectRules } from "../../packages/core/src/subject/rules/project-rules.js";
import { ruleFilesAt } from "../../packages/core/src/subject/rules/rule-files.js";
import { projectWith } from "../lookups/tools.js";
import { commitAll } from "../walkthrough/repository.js";

async function rulesAt(root, paths, hidden = {}) {
  const files = await ruleFilesAt(root, "HEAD", { patterns: [], paths: [], keys: [], ...hidden });
  const { notesFor, warnings } = await readProjectRules(files, paths, []);
  const marksFor = (some) => notesFor(some).flatMap(({ text }) => text.match(/<\w+>/g) ?? []);
  return { marks: marksFor(paths), marksFor, notes: notesFor(paths), warnings };
}

const front = (lines) => `---\n${lines}\n---\n<rule>\n`;

test.for([
  [true, "REVIEW.md", "<rule>"],
  [true, "src/REVIEW.md", "<rule>"],
  [false, "web/REVIEW.md", "<rule>"],
  [true, ".claude/CLAUDE.md", "<rule>"],
  [true, ".claude/rules/deep/a.md", "<rule>"],
  [false, ".claude/rules/a.txt", "<rule>"],
  [true, ".claude/rules/a.md", front('paths:\n  - "web/**" # the site\n  - "src/**/*.{ts,tsx}"')],
  [true, ".claude/rules/a.md", front('paths: ["web/**", "src/**"]').replaceAll("\n", "\r\n")],
  [true, ".claude/rules/a.md", front("paths: web/**, src/**/*.{js,ts}")],
  [false, ".claude/rules/a.md", front('paths:\n- "web/**"\nother: src/**')],
  [true, ".cursor/rules/a.mdc", front("description:\nglobs: web/**\nalwaysApply: true")],
  [true, ".cursor/rules/a.mdc", front("description: a: b\nglobs: *.py,*.ts\nalwaysApply: false")],
  [false, ".cursor/rules/a.mdc", front("globs: *.py\nalwaysApply: false")],
  [false, ".cursor/rules/a.mdc", front("description:\nglobs:\nalwaysApply: false")],
  [true, ".cursor/rules/a.mdc", `\ufeff${front("alwaysApply: true")}`],
  [true, "src/.cursor/rules/a.mdc", front("globs: pay/**")],
  [false, "web/.cursor/rules/a.mdc", front("alwaysApply: true")],
  [true, ".github/copilot-instructions.md", "<rule>"],
  [true, ".github/instructions/a.instructions.md", front('applyTo: "**/*.py,**/*.ts"')],
  [false, ".github/instructions/a.instructions.md", front('applyTo: "**/*.py"')],
  [false, ".github/instructions/a.instructions.md", front('applyTo: "**"\nexcludeAgent: "code-review"')],
])("sent with src/pay/a.ts is %s of %s, holding %j", async ([isSent, path, text]) => {
  const { marks, notes } = await rulesAt(projectWith({ [path]: text }).root, ["src/pay/a.ts"]);
  expect(marks).toEqual(isSent ? ["<rule>"] : []);
  expect(JSON.stringify(notes)).not.toContain("---");
});

test("of a rule that Cursor's agent picks by its description, the seats get that and its path", async () => {
  const { root } = projectWith({ ".cursor/rules/db.mdc": front("description: 数据库迁移\nalwaysApply: false") });
  const { notes } = await rulesAt(root, ["a.ts"]);
  expect(notes.map(({ text }) => text)).toEqual([expect.stringMatching(/^数据库迁移\n[^<]*".cursor\/rules\/db.mdc"/)]);
});

test("each part gets the rules of its own files, and a copy once", async () => {
  const { root } = projectWith({
    "AGENTS.md": "<all>",
    ".github/copilot-instructions.md": "<all>\n",
    ".claude/rules/py.md": "---\npaths: '**/*.py'\n---\n<python>",
    "web/REVIEW.md": "<web>",
  });
  const { marksFor } = await rulesAt(root, ["a.py", "web/a.ts"]);
  expect([marksFor(["a.py"]), marksFor(["web/a.ts"])]).toEqual([
    ["<all>", "<python>"],
    ["<all>", "<web>"],
  ]);
});

test("Claude's imports are followed, but not from code, and not to what is kept from the seats", async () => {
  const kept = { "code.md": "<no>", "customers/a.md": "<no>", "master.key": "<no>", "rows.sql": "<no>" };
  const { root } = projectWith({
    ...kept,
    ".claude/CLAUDE.md": "<own> See @../docs/a.md. Ask @someone, `@../code.md`\n```\n@../code.md\n```\n@~/x.md @/etc/x",
    "docs/a.md": "<a> @b.md @../customers/a.md @../master.key @../rows.sql @../../outside.md",
    "docs/b.md": "<b> @a.md the-panels-own-key",
  });
  const hidden = { patterns: [["customers/", "*.md", "*.sql"]], keys: ["the-panels-own-key"] };
  const { marks, notes, warnings } = await rulesAt(root, ["a.ts"], hidden);
  expect([marks, warnings]).toEqual([["<own>", "<a>", "<b>"], []]);
  expect(notes.at(-1).text).toContain("[masked key]");
});

test("links to files and folders are followed inside the commit alone", async () => {
  const project = projectWith({ "shared/a.md": "<a>", "docs/r.md": "<r>", "customers/c.md": "<no>" });
  project.write("../outside.md", "<no>");
  for (const [path, target] of Object.entries({
    ".claude/rules": "../shared/",
    "shared/self": ".",
    "REVIEW.md": "AGENTS.md",
    "AGENTS.md": "docs/r.md",
    "CLAUDE.md": "../outside.md",
    ".claude/CLAUDE.md": "CLAUDE.md",
    ".github/copilot-instructions.md": "../customers/c.md",
  })) {
    mkdirSync(dirname(join(project.root, path)), { recursive: true });
    symlinkSync(target, join(project.root, path));
  }
  commitAll(project);
  expect((await rulesAt(project.root, ["a.ts"], { patterns: [["customers/"]] })).marks).toEqual(["<r>", "<a>"]);
});

test("rules that a partial clone lacks are fetched at once, and named when it is offline", async () => {
  const project = projectWith({ "AGENTS.md": "<root>", ".claude/rules/a.md": "<a>", ".claude/rules/b.md": "<b>" });
  project.git("config", "uploadpack.allowFilter", "true");
  const [online, offline, trace] = ["online", "offline", "trace"].map((name) => join(project.top, name));
  for (const to of [online, offline]) {
    project.git("clone", "--filter=blob:none", "--sparse", pathToFileURL(project.root).href, to);
  }
  vi.stubEnv("GIT_TRACE", trace);
  expect(await rulesAt(online, ["a.ts"])).toMatchObject({ marks: ["<root>", "<a>", "<b>"], warnings: [] });
  expect(readFileSync(trace, "utf8").match(/built-in: git fetch/g)).toHaveLength(1);
  renameSync(project.root, join(project.top, "gone"));
  expect(await rulesAt(offline, ["a.ts"])).toMatchObject({
    marks: ["<root>"],
    warnings: ["a", "b"].map((name) => expect.stringContaining(`.claude/rules/${name}.md: Not in this partial clone`)),
  });
});
