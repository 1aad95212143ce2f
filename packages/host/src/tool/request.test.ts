import { expect, test } from "vitest";
import { DESIGN, scratchProject } from "../../../../test/support/project.js";
import { requestOf } from "./request.js";

function read(sent) {
  const project = scratchProject({ git: false });
  for (const path of ["a.md", "docs/b.md", "docs/my plan.md", "设计.md", "design review.md"])
    project.write(path, DESIGN);
  const { cwd, ...request } = requestOf(sent, project.root);
  return request;
}

test.each([
  ["a.md", { files: ["a.md"] }],
  [" @docs/b.md\n", { files: ["docs/b.md"] }],
  ["docs/my plan.md", { files: ["docs/my plan.md"] }],
  ['a.md "docs/my plan.md"', { files: ["a.md", "docs/my plan.md"] }],
  ["a.md, docs/my plan.md", { files: ["a.md", "docs/my plan.md"] }],
  ["设计.md、a.md", { files: ["设计.md", "a.md"] }],
  ["design review.md", { files: ["design review.md"] }],
  ["/delphi-review --mode requirements a.md", { mode: "requirements", files: ["a.md"] }],
  ["--mode=Design a.md", { mode: "design", files: ["a.md"] }],
  ["/requirements-review Users sign in", { mode: "requirements", text: "Users sign in" }],
  ["review the requirements: a.md", { mode: "requirements", files: ["a.md"] }],
  ["评审这个设计 设计.md", { mode: "design", files: ["设计.md"] }],
  ["Code walkthrough.", { mode: "code-walkthrough" }],
  ["/delphi-review push review", { mode: "code-walkthrough" }],
  ["评审PR", { mode: "code-walkthrough" }],
  ["评审需求", { mode: "requirements" }],
  ["run delphi review", {}],
])("the subject %j is read as %j", (subject, request) => {
  expect(read({ subject })).toEqual(request);
});

test.each([
  DESIGN,
  "Code walkthrough tool: a design for recording tours of a codebase",
  "Move the notes to docs/notes.md",
  "支持登录/注册",
  "使用Node.js",
  "导出报告，保存为report.md",
  "https://example.com/design.md",
  "x".repeat(100_000),
])("text stays as it is (%#)", (subject) => {
  expect(read({ subject })).toEqual({ text: subject });
});

test.each([
  [{ subject: null, files: [""], addressed: " ", base: "", mode: null, extra: null }, {}],
  [undefined, {}],
  [
    { maxRounds: "3", writeEvidence: "False" },
    { maxRounds: 3, writeEvidence: false },
  ],
  [{ files: "docs/my plan.md" }, { files: ["docs/my plan.md"] }],
  [{ files: '["a.md", "docs/b.md"]', subject: "a.md" }, { files: ["a.md", "docs/b.md"] }],
  [
    { mode: " Design ", level: "复杂" },
    { mode: "design", level: "complex" },
  ],
  [{ addressed: ["F1: done", "F2: done"] }, { addressed: "F1: done\nF2: done" }],
  [
    { mode: "design", subject: "评审需求 a.md" },
    { mode: "design", files: ["a.md"] },
  ],
])("what a model sends as %j means %j", (sent, request) => {
  expect(read(sent)).toEqual(request);
});

test.each([
  [{ subject: "absent.md" }, "no file absent.md in"],
  [{ subject: "a.md src/gone.ts" }, "no file src/gone.ts in"],
  [{ subject: "docs/my other plan.md" }, "no file docs/my other plan.md in"],
  [{ subject: "--mode quick a.md" }, "--mode must be one of"],
  [{ subject: 7 }, "subject must be text, not 7"],
  [{ maxRounds: 2.5 }, "maxRounds must be a whole number from 1 to 5"],
  [{ files: [1] }, "files must be a list of paths"],
  [{ level: "constructor" }, 'level must be one of light, standard, complex, not "constructor"'],
  [{ waive: "F1" }, "no parameter waive"],
  [{ cwd: "absent" }, "there is no folder"],
  ["a.md", "must be an object"],
])("%j is refused", (sent, message) => {
  expect(() => read(sent)).toThrow(message);
});
