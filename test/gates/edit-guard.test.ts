import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { guardEdit } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { CONSENSUS, closed, DESIGN_EVIDENCE, gatedProject, OPEN, SPRINT, WALKTHROUGH } from "./evidence.js";

const UNFINISHED = { _schema_version: 1, phase: 2, phase_history: [{ phase: 2, status: "in_progress" }] };
const PASSES = { code: 0, stdout: "", stderr: "" };
/** Exit 2 denies in every host, and CodeBuddy reads the reason from stderr only when stdout is empty. */
const denies = (reason) => ({ code: 2, stdout: "", stderr: expect.stringMatching(reason) });

async function guardedProject() {
  const gated = await gatedProject();
  const { project, root } = gated;
  project.write(SPRINT, UNFINISHED);
  const hook = (input, cwd = project.home) => project.run(["hook", "pre-tool-use"], { input, cwd });
  const payload = { session_id: "s", cwd: root, permission_mode: "default", hook_event_name: "PreToolUse" };
  return {
    ...gated,
    hook,
    call: (tool_name, tool_input) => hook(JSON.stringify({ ...payload, tool_name, tool_input })),
    edit: (...paths) => guardEdit({ cwd: root, paths }),
  };
}

test.for([
  ["Claude Code, Qoder and CodeBuddy", "Write", (file_path) => ({ file_path, content: "注".repeat(100_000) })],
  ["Claude Code, Qoder and CodeBuddy", "Edit", (file_path) => ({ file_path, old_string: "5", new_string: "6" })],
  ["Claude Code and CodeBuddy", "MultiEdit", (file_path) => ({ file_path, edits: [{ old_string: "5" }] })],
  ["Claude Code", "NotebookEdit", (notebook_path) => ({ notebook_path, new_source: "" })],
  ["Qoder's IDE", "create_file", (file_path) => ({ file_path, file_content: "" })],
  ["Qoder's IDE", "search_replace", (file_path) => ({ file_path, replacements: [] })],
  ["WorkBuddy", "write_to_file", (filePath) => ({ filePath, content: "" })],
])("in %s, %s is denied on source and passes on a document", async ([, tool, inputFor]) => {
  const { root, call } = await guardedProject();
  expect(await call(tool, inputFor(join(root, "src/app.js")))).toEqual(
    denies(/src\/app.js is source.*a sprint is under way/),
  );
  expect(await call(tool, inputFor("design.md"))).toEqual(PASSES);
});

test("reads and the review tool always pass", async () => {
  const { call } = await guardedProject();
  for (const tool of ["Read", "Grep", "TodoWrite", "delphi-review", "mcp__plugin_xp-gate_xp-gate__delphi-review"]) {
    expect(await call(tool, { file_path: "src/app.js", path: "src" }), tool).toEqual(PASSES);
  }
});

test("with no config, as when the panel lives in a host, the refusal names the slash command", async () => {
  const { project, root, call } = await guardedProject();
  rmSync(join(root, ".delphi-config.json"));
  expect(await call("Write", { file_path: "src/app.js" })).toEqual(
    denies("`/delphi-review FILE` in your coding agent"),
  );
  expect((await project.run(["verify", "push"])).stdout).toContain("`/delphi-review --mode code-walkthrough`");
});

test("a call that cannot be read is denied while the guard is on, and passes while it rests", async () => {
  const { root, hook, call } = await guardedProject();
  for (const input of ["", '{"tool_name": "Wri', "null"]) {
    expect(await hook(input, root)).toEqual(denies(/not JSON with a tool_name/));
  }
  expect(await call("Write", { file_path: 7 })).toEqual(denies(/names no file/));
  expect(await hook("{")).toEqual(PASSES);
});

test("an approved design frees the source, and never the evidence", async () => {
  const { root, approved, edit } = await guardedProject();
  await approved(["design.md"]);
  expect(edit("src/app.js", "src/new/file.js")).toEqual(OPEN);
  symlinkSync(WALKTHROUGH, join(root, "notes.md"));
  const disguised = ["notes.md", `src/../${CONSENSUS}`, CONSENSUS.toUpperCase(), ".sprint-state"];
  for (const path of [CONSENSUS, DESIGN_EVIDENCE, WALKTHROUGH, SPRINT, ".git/xp-gate/index.json", ...disguised]) {
    expect.soft(edit("design.md", path), path).toEqual(closed(/written by xp-gate alone/));
  }
});

test("documents are told from source, and a file under review is a document", async () => {
  const { project, root, rejected, edit } = await guardedProject();
  const documents = [
    "README",
    "docs/设计.MD",
    "docs/flow.svg",
    "specification.yaml",
    ".sprint-state/phase-outputs/plan.json",
  ];
  expect(documents.filter((path) => !edit(path).ok)).toEqual([]);
  symlinkSync("src/app.js", join(root, "app.md"));
  const source = [
    "Makefile",
    "package.json",
    "CMakeLists.txt",
    "docs/conf.py",
    "app.md",
    "api.yaml",
    ".delphi-config.json",
  ];
  expect(source.filter((path) => edit(path).ok)).toEqual([]);
  expect(edit(join(project.home, "scratch.js"))).toEqual(OPEN);

  project.write("api.yaml", project.read("design.md"));
  await rejected(["api.yaml"]);
  expect(edit("api.yaml")).toEqual(OPEN);
});

test("the guard acts only during a sprint, or when the config asks", async () => {
  const { project, root, edit } = await guardedProject();
  const acts = (file, content) => {
    project.write(file, content);
    return !edit("src/app.js").ok;
  };
  expect(acts(SPRINT, '{"phase": 3')).toBe(true);
  expect(acts(SPRINT, { phase: 6, phase_history: [{ phase: 6, status: "in_progress" }] })).toBe(true);
  expect(acts(SPRINT, { phase: 6, phase_history: [{ phase: 6, status: "completed" }] })).toBe(false);
  rmSync(join(root, SPRINT));
  expect(edit("src/app.js", CONSENSUS)).toEqual(OPEN);

  const CONFIG = ".delphi-config.json";
  expect(acts(CONFIG, '\ufeff// Ours\n{ "gates": { "edit": true, }, }')).toBe(true);
  expect(acts(CONFIG, { gates: { edit: false, push: null, $comment: "Off for now" } })).toBe(false);
  expect(acts(CONFIG, { Gates: { Edit: true, Push: { Branches: ["main"] } } })).toBe(true);
  expect(edit("src/app.js")).toEqual(closed(/the config sets gates.edit/));
  expect(acts(CONFIG, '{ "providers": ')).toBe(false);
  for (const slip of ['{ "gates": { "edit": true ', { gates: { edits: true } }, { gates: { edit: "yes" } }]) {
    expect(acts(CONFIG, slip), JSON.stringify(slip)).toBe(true);
    expect(edit(CONFIG)).toEqual(closed(/Tell the user what to change/));
  }
  rmSync(join(root, CONFIG));
  expect(acts(`../home/.config/xp-gate/${CONFIG}`, { gates: { edit: true } })).toBe(true);
});

test("a file answers to its own project, wherever the agent stands", async () => {
  const { project, root } = await guardedProject();
  expect(guardEdit({ cwd: project.home, paths: [join(root, "src/app.js")] })).toEqual(closed(/is source/));
  expect(guardEdit({ cwd: join(root, "src"), paths: ["app.js"] })).toEqual(closed(/src\/app.js is source/));
});
