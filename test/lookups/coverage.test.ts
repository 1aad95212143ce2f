import { existsSync, readFileSync, renameSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { lookUp } from "../support/provider.js";
import { projectWith, toolsOn } from "./tools.js";

const MB = 1 << 20;

/** Large at no cost to the disk. */
function writeLarge(project, path, size) {
  project.write(path, "");
  truncateSync(join(project.root, path), size);
}

test("an untracked file is named and never read, but the subject's own is", async () => {
  const project = projectWith({ "a.js": "users\n", "out/old.js": "users\n" });
  for (const path of ["dump.sql", "design.md", "config.key"]) project.write(path, "users\n");
  project.git("rm", "-r", "--cached", "out");
  const { search, read, list, warnings } = await toolsOn(project);
  const named = 'Not covered (untracked): "dump.sql", "out/".';
  expect(await search("users")).toBe(`a.js:1: users\ndesign.md:1: users\n${named}`);
  expect(await list()).toBe(`a.js\ndesign.md\n${named}`);
  expect(await search("users", "a.js")).toBe("a.js:1: users");
  expect(await search("users", "out")).toBe('No line matches.\nNot covered (untracked): "out/".');
  for (const path of ["dump.sql", "out/old.js"]) expect(await read(path)).toMatch(/^Error: .*untracked/);
  expect(warnings()).toEqual([]);
});

test("a design's link brings a new document, and no other untracked file", async () => {
  const { project, provider } = await projectWithPanel();
  project.write("design.md", `${DESIGN}\n[a](new/api.md) [b](dump.sql)\n`);
  project.write("new/api.md", "The appendix.\n");
  project.write("dump.sql", "A private row.\n");
  const { warnings } = await project.review(["design.md"]);
  expect(provider.calls[0].prompt).toContain("The appendix.");
  expect(provider.calls[0].prompt).not.toContain("A private row.");
  expect(warnings.join()).toContain("dump.sql");
});

test("a build folder of over 64 MB hides no edit, whether it is untracked or staged", async () => {
  const project = projectWith({ "a.js": "old\n" });
  project.write("a.js", `needle\n${"padding();\n".repeat(200_000)}`);
  for (let at = 0; at < 70; at++) writeLarge(project, `build/${at}.js`, MB);
  expect(await (await toolsOn(project)).search("needle")).toBe('a.js:1: needle\nNot covered (untracked): "build/".');
  project.git("add", "--intent-to-add", "build");
  const { search, warnings } = await toolsOn(project);
  expect(await search("needle")).toMatch(/^a.js:1: needle\nNot covered \(uncommitted, and past the 64 MB.*"build\//);
  expect(warnings()).toEqual([expect.stringMatching(/did not cover "build\//)]);
});

test("a search names a file that is too large and a submodule that is not there, whatever they hold", async () => {
  const project = projectWith({ "a.js": "x\n" });
  writeLarge(project, "dump.sql", 9 * MB);
  project.git("add", "dump.sql");
  project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  const head = project.commit({});
  const { search, call } = await toolsOn(project, {}, { head, base: null, overlay: new Map() });
  expect((await search("needle")).split("\n")).toEqual([
    "No line matches.",
    'Not covered (a submodule that is not checked out): "lib/".',
    'Not covered (over 8 MB): "dump.sql".',
  ]);
  expect(await call("search", { pattern: "needle", exclude: ["lib", "*.sql"] })).toBe("No line matches.");
});

describe("a sparse partial clone", () => {
  const far = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`far/${at}/a.js`, `total(${at});\n`]));
  const script = (call) =>
    call.turn === 0 && call.tools.length > 0
      ? lookUp(["search", { pattern: "total" }], ["read_file", { path: "far/1/a.js" }])
      : undefined;

  test.for([
    ["a walkthrough", ["--mode", "code-walkthrough"], false],
    ["a walkthrough, offline,", ["--mode", "code-walkthrough"], true],
    ["a design review, offline,", ["near/design.md"], true],
  ])("%s fetches nothing, and names what it could not read", async ([, args, isOffline]) => {
    const { project, provider } = await projectWithPanel(script);
    project.commit({ ...far, "far/.gitignore": "*.log\n", "near/a.js": "total();\n", "near/design.md": DESIGN });
    project.git("config", "uploadpack.allowFilter", "true");
    const [cwd, trace] = [join(project.top, "clone"), join(project.top, "trace")];
    project.git("clone", "--filter=blob:none", "--sparse", pathToFileURL(project.root).href, cwd);
    const git = (...words) => project.git("-C", cwd, ...words);
    git("sparse-checkout", "set", "near");
    git("switch", "--create", "work");
    project.write("../clone/near/a.js", "total(1, 2);\n");
    git("commit", "--all", "--message", "Change");
    project.write("../home/.config/xp-gate/.delphi-config.json", project.read(".delphi-config.json"));
    if (isOffline) renameSync(project.root, join(project.top, "gone"));

    const { verdict, warnings } = await project.review(args, { cwd, env: { GIT_TRACE: trace } });
    expect(verdict).toBe("APPROVED");
    expect(existsSync(trace) && readFileSync(trace, "utf8")).not.toMatch(/ fetch /);
    expect(warnings).toContain('The seats\' look-ups did not cover "far/": not in this partial clone.');
    expect(provider.calls.find(({ results }) => results.length > 0).results).toEqual([
      expect.stringMatching(/near\/a.js:1: total\(1, 2\).*Not covered \(not in this partial clone\): "far\/"/s),
      expect.stringMatching(/^Error: .*not in this partial clone/),
    ]);
  });
});
