import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { aroundOf, branchFrom, commitAll, fileOf, linesOf, numbered, pathsOf, repository } from "./repository.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const SOURCE = `export function total(items) {\n${numbered(8, (at) => `  step(${at});`)}\n  return 1;\n}\n`;

/** One change of every kind that git knows. */
function everyKind() {
  const project = repository();
  const at = (path) => join(project.root, path);
  const pointSubmodule = (digit) => {
    mkdirSync(at("vendor/lib"), { recursive: true });
    project.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},vendor/lib`);
  };
  pointSubmodule("1");
  branchFrom(project, {
    "src/total.js": SOURCE,
    "src/use.js": "print(total(cart));\n",
    "old name.js": numbered(20),
    "same.js": numbered(5, (line) => `same(${line});`),
    "gone.txt": "gone\n",
    "run.sh": "echo\n",
    link: "a file at first\n",
    swap: "a file, then a folder\n",
    "wide.txt": utf16("one\ntwo\n"),
  });
  project.write("src/total.js", SOURCE.replace("return 1", "return 2"));
  project.git("mv", "old name.js", "新 名字.js");
  project.write("新 名字.js", numbered(21));
  project.git("mv", "same.js", "src/same.js");
  for (const path of ["gone.txt", "link", "swap"]) rmSync(at(path));
  symlinkSync("run.sh", at("link"));
  chmodSync(at("run.sh"), 0o755);
  project.write("swap/inner.txt", "inner\n");
  project.write("empty.txt", "");
  project.write("wide.txt", utf16("one\n二\n"));
  pointSubmodule("2");
  commitAll(project, "Change 一切");
  return project;
}

test("renames, deletions, modes, links, submodules and non-ASCII paths come out right", async () => {
  const change = await everyKind().change();
  expect(Object.fromEntries(change.files.map(({ path, summary }) => [path, summary]))).toEqual({
    "empty.txt": "added",
    "gone.txt": "deleted",
    link: "modified, mode 100644 to 120000, symbolic link",
    "run.sh": "mode 100644 to 100755",
    "src/same.js": "renamed from same.js",
    "src/total.js": "modified",
    swap: "deleted",
    "swap/inner.txt": "added",
    "vendor/lib": "modified, submodule",
    "wide.txt": "modified",
    "新 名字.js": "renamed from old name.js, modified",
  });
  expect(fileOf(change, "新 名字.js")).toMatchObject({
    header: expect.stringContaining("rename to 新 名字.js\n--- a/old name.js\n+++ b/新 名字.js"),
    added: 1,
    removed: 0,
  });
  expect(fileOf(change, "src/total.js").hunks).toMatchObject([
    { newStart: 8, heading: "export function total(items) {" },
  ]);
  expect(linesOf(change, "gone.txt")).toEqual(["-gone"]);
  expect(linesOf(change, "link")).toEqual(["-a file at first", "+run.sh", "\\ No newline at end of file"]);
  expect(fileOf(change, "vendor/lib").leftOut).toBe("submodule");
  expect(linesOf(change, "wide.txt")).toEqual([" one", "-two", "+二"]);
  expect(change.warnings).toEqual([
    expect.stringMatching(/^vendor\/lib: A submodule whose commits are not here/),
    expect.stringMatching(/^wide.txt: Not valid UTF-8, and read as UTF-16/),
  ]);
});

test("the user's git settings change nothing", async () => {
  const project = everyKind();
  project.write("untracked.txt", "new\n");
  const read = async () => {
    const change = await project.change();
    return { ...change, ...(await aroundOf(project, change, "total\\(")) };
  };
  const plain = await read();
  expect(plain.found).toContainEqual(expect.objectContaining({ path: "src/use.js", text: "print(total(cart));" }));

  writeFileSync(join(project.home, "order"), "wide.txt\nswap*\n");
  writeFileSync(join(project.home, "attributes"), "*.js diff=odd\n*.txt binary\n*.sh linguist-generated\n");
  const settings = `color.ui=always color.diff=always color.grep=always color.status=always diff.external=false
    diff.noprefix=true diff.mnemonicPrefix=true diff.context=9 diff.interHunkContext=20 diff.renames=false
    diff.renameLimit=1 diff.algorithm=patience diff.indentHeuristic=false diff.suppressBlankEmpty=true
    diff.submodule=log diff.ignoreSubmodules=all diff.relative=true diff.orderFile=~/order diff.odd.textconv=rev
    diff.odd.command=false diff.odd.xfuncname=step core.attributesFile=~/attributes core.quotePath=false core.abbrev=5
    core.bigFileThreshold=1 core.pager=false log.showSignature=true log.decorate=full format.pretty=oneline
    i18n.logOutputEncoding=GBK grep.patternType=fixed grep.lineNumber=true grep.column=true status.short=true
    status.branch=true status.showStash=true status.showUntrackedFiles=no submodule.recurse=true`;
  for (const setting of settings.split(/\s+/)) project.git("config", "--global", ...setting.split("="));
  project.git("replace", "HEAD", "main");
  const variables = { LANGUAGE: "zh_CN", LC_ALL: "zh_CN.UTF-8", GIT_DIFF_OPTS: "-u9", GIT_EXTERNAL_DIFF: "false" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect(await read()).toEqual(plain);
});

test("new line ends are named in the header, since the lines look the same", async () => {
  const project = repository();
  branchFrom(project, { "a.txt": "a\n" });
  project.commit({ "a.txt": "a\r\n" });
  const [file] = (await project.change()).files;
  expect(file).toMatchObject({
    header: expect.stringContaining("line ends LF to CRLF"),
    hunks: [{ lines: ["-a", "+a"] }],
  });
});

test("odd paths and lines that look like a diff's own stay what they are", async () => {
  const project = repository();
  const paths = ['quote".txt', "tab\t.txt", "line\nbreak.txt", "back\\slash", "-dash", "a b/c b/d", "é.txt", "*"];
  const lookalike = "-- a/x\n++ b/x\n@@ -1 +1 @@\ndiff --git a/x b/x\n:100644 100644 0 0 M\tx\n\\ No newline\n";
  for (const path of paths) project.write(path, `${JSON.stringify(path)}\n`);
  commitAll(project);
  for (const path of paths) project.write(path, `${JSON.stringify(path)}\n${lookalike}`);
  commitAll(project);
  const change = await project.change("HEAD~");
  expect(pathsOf(change).sort()).toEqual(paths.toSorted());
  for (const file of change.files) {
    expect(file.header.split("\n")).toHaveLength(3);
    expect(linesOf(change, file.path).slice(1)).toEqual(lookalike.match(/.+/g).map((line) => `+${line}`));
  }
});

test("the hunks of random edits are git's own, also where an attribute calls the files binary", async () => {
  const line = fc.constantFrom("", "a", "  b", "}", "\tc();", "名", "-", "+", "@@", "d\r", "function e() {");
  const text = fc.tuple(fc.array(line, { maxLength: 60, size: "max" }), fc.constantFrom("\n", "\n", ""));
  const edit = fc.array(fc.tuple(fc.nat(60), fc.nat(3), fc.array(line, { maxLength: 3 })), { maxLength: 4 });
  const cases = fc.sample(fc.tuple(text, edit, fc.constantFrom("\n", "")), { seed: 1, numRuns: 150 });
  const project = repository();
  branchFrom(project, Object.fromEntries(cases.map(([[lines, end]], at) => [`f${at}`, lines.join("\n") + end])));
  for (const [at, [[lines], edits, end]] of cases.entries()) {
    const edited = edits.reduce((all, [from, count, added]) => all.toSpliced(from, count, ...added), lines);
    project.write(`f${at}`, edited.join("\n") + end);
  }
  commitAll(project);

  const expected = `${project.git("diff", "main", "HEAD")}`
    .split("\n")
    .filter((row) => !/^(index|diff|--- a|\+\+\+ b)/.test(row))
    .map((row) => row.replace(/^@@ -(\d+)\S* \+(\d+)\S* @@ ?/, "@@ $1 $2 "));
  const rowsOf = ({ files }) =>
    files.flatMap(({ hunks }) =>
      hunks.flatMap(({ oldStart, newStart, heading, rawLines }) => [
        `@@ ${oldStart} ${newStart} ${heading}`,
        ...rawLines,
      ]),
    );
  const textOf = (rows) => rows.join("\n").trim();
  expect(textOf(rowsOf(await project.change()))).toBe(textOf(expected));
  project.write(".git/info/attributes", "* binary\n");
  expect(textOf(rowsOf(await project.change()))).toBe(textOf(expected));
});

describe("a file's digest", () => {
  const digestsOf = async (project) => (await project.change()).files.map((file) => file.digest);

  test("survives a rebase that moves its hunks, and an amended message", async () => {
    const project = repository();
    branchFrom(project, { "a.js": numbered(30), "yarn.lock": numbered(30) });
    project.commit({ "a.js": numbered(31), "yarn.lock": numbered(31), "b.png": Buffer.alloc(99) });
    const before = await digestsOf(project);
    project.git("switch", "main");
    project.commit({ "a.js": `first();\n${numbered(30)}`, "yarn.lock": `first\n${numbered(30)}` });
    project.git("rebase", "main", "work");
    project.git("commit", "--amend", "--message=Reworded");
    expect(await digestsOf(project)).toEqual(before);
  });

  test("differs whenever a byte does, even one that no seat sees", async () => {
    const text = "if (a) {\n  b();\n}\n";
    const latin = (byte) => Buffer.concat([Buffer.from("caf"), Buffer.of(byte), Buffer.from(" au lait\n")]);
    const variants = {
      "a.js": [
        ...[text, text.replace("  ", "\t"), text.replace(";", "; "), text.trimEnd(), text.replaceAll("\n", "\r\n")],
        ...[`\ufeff${text}`, utf16(text), utf16(text).swap16(), Buffer.from(text, "utf16le"), "", "\n", utf16("")],
      ],
      "b.txt": [latin(0xe9), "café au lait\n", latin(0x81), latin(0x8d)],
      ".env": ["KEY=one\n", "KEY=two\n"],
      "yarn.lock": ["a 1\n", "a  1\n"],
      "c.png": [Buffer.alloc(99), Buffer.alloc(100)],
    };
    const project = repository();
    branchFrom(project, {});
    for (const [path, contents] of Object.entries(variants)) {
      const digests = new Set();
      for (const content of contents) {
        project.commit({ [path]: content });
        digests.add(fileOf(await project.change(), path).digest);
      }
      expect(digests.size, path).toBe(contents.length);
    }
  });
});

test("git is started no more often for 300 files in 4 commits than for 2 files in 2", async () => {
  const startsFor = async (commits, files) => {
    const project = repository();
    branchFrom(project, {});
    for (let commit = 0; commit < commits; commit++) {
      for (let file = 0; file < files; file++) project.write(`d${file % 9}/f${file}.js`, numbered(commit + 1));
      commitAll(project);
    }
    vi.stubEnv("GIT_TRACE", join(project.root, ".git", "trace"));
    expect((await project.change()).files).toHaveLength(files);
    return project.read(".git/trace").match(/built-in: git/g).length;
  };
  const few = await startsFor(2, 2);
  expect(few).toBeLessThanOrEqual(15);
  expect(await startsFor(4, 300)).toBe(few);
});
