import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { githubToken } from "../support/secrets.js";
import { branchWithPanel, readBy } from "./panel.js";
import { branchFrom, fileOf, linesOf, pathsOf, repository } from "./repository.js";

test("a text file of over 16 MB is refused, unless it is ignored or deleted, and is searched all the same", async () => {
  const project = repository();
  branchFrom(project, {});
  const commit = project.commit({ "dump.sql": `${"(1, 'a row');\n".repeat(1_300_000)}${githubToken("dump")}\n` });
  await expect(project.change()).rejects.toThrow(/^dump.sql holds over 16 MB of text.*"ignore"/);

  project.write(".delphi-config.json", { ignore: ["dump.sql"] });
  expect(await project.change()).toMatchObject({
    files: [{ path: "dump.sql", leftOut: "ignored" }],
    leaks: [{ commit, path: "dump.sql", line: 1_300_001 }],
  });

  project.write(".delphi-config.json", {});
  project.git("rm", "dump.sql");
  project.commit({});
  expect(fileOf(await project.change("HEAD~"), "dump.sql")).toMatchObject({ summary: "deleted", leftOut: "large" });
});

test("and so are several that hold as much together", async () => {
  const project = repository();
  branchFrom(project, {});
  const megabytes = (count) => `${"a b ".repeat(1 << 12)}\n`.repeat(count << 6);
  project.commit({ "a.txt": megabytes(5), "b.txt": megabytes(7), "c.txt": megabytes(5) });
  await expect(project.change()).rejects.toThrow(/^With b.txt and others, the changed lines hold over 16 MB/);
});

test("--uncommitted reads the source beside a build folder, and names all that it leaves", async () => {
  const { project, walk } = await branchWithPanel({ "src/a.js": "a();\n" });
  for (let at = 0; at <= 1000; at++) project.write(`build/${at % 9}/${at}.js`, "built();\n");
  project.write("src/bundle.js", "built();\n".repeat(1 << 20));
  project.write("src/a.js", "edited();\n");
  project.write("src/new/b.js", "written();\n");
  project.git("init", "other");
  const { files, warnings, calls } = await walk(["--uncommitted"]);
  expect(files.map(({ path }) => path)).toEqual(["src/a.js", "src/new/b.js"]);
  expect(readBy("technical", calls)).not.toContain("built");
  expect(warnings.filter((text) => text.startsWith("Untracked"))).toEqual([
    expect.stringContaining(": src/bundle.js, build/ (1,001 files). At most 1,000 untracked files and 8 MB"),
    expect.stringContaining(": other/. Each is a repository"),
  ]);
});

test.each(["--uncommitted", "--staged"])("a dry run of %s adds nothing to .git, and leaves no folder", async (flag) => {
  const { project } = await branchWithPanel({ "a.js": "a();\n" });
  project.write("a.js", "staged();\n");
  project.git("add", "a.js");
  project.write("b.js", "untracked();\n");
  project.write("../临时:tmp/.keep", "");
  const TMPDIR = join(project.top, "临时:tmp");
  const inGit = () => readdirSync(join(project.root, ".git"), { recursive: true }).sort();
  const before = inGit();
  const plan = await project.review([flag, "--dry-run"], { env: { TMPDIR } });
  expect(plan.files.map(({ path }) => path)).toEqual(flag === "--staged" ? ["a.js"] : ["a.js", "b.js"]);
  expect(inGit()).toEqual(before);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("xp-gate"))).toEqual([]);
});

test("a sparse partial clone fetches once, only what the change needs, and then works offline", async () => {
  const project = repository();
  const each = (name, text) => Object.fromEntries([1, 2, 3, 4].map((at) => [`d${at}/${name}`, `${text} ${at}\n`]));
  branchFrom(project, { ...each("a.js", "old"), ...each(".gitattributes", "# note"), "far/away.js": "far();\n" });
  project.commit({ ...each("a.js", "between"), ...each("gone.js", "gone") });
  project.git("rm", "*/gone.js");
  project.commit(each("a.js", "new"));
  project.git("config", "uploadpack.allowFilter", "true");
  const clone = join(project.top, "clone");
  project.git("clone", "--filter=blob:none", "--sparse", pathToFileURL(project.root).href, clone);

  const offline = async (task) => {
    renameSync(project.root, `${project.root}-away`);
    await task().finally(() => renameSync(`${project.root}-away`, project.root));
  };
  const read = () => project.change("origin/main", clone);
  await offline(() => expect(read()).rejects.toThrow(/partial clone that lacks 20 file versions.*origin/));

  const trace = join(project.top, "trace");
  vi.stubEnv("GIT_TRACE", trace);
  const change = await read();
  expect(pathsOf(change)).toEqual(Object.keys(each("a.js")));
  expect(linesOf(change, "d4/a.js")).toEqual(["-old 4", "+new 4"]);
  expect(readFileSync(trace, "utf8").match(/built-in: git fetch/g)).toHaveLength(1);
  expect(project.git("-C", clone, "rev-list", "--objects", "--missing=print", "HEAD").match(/^\?/gm)).toHaveLength(1);
  await offline(() => expect(read()).resolves.toEqual(change));
});
