import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { halvesOf } from "../../packages/core/src/subject/snapshot/halves.js";
import { githubToken, noise } from "../support/secrets.js";
import { commitAll, numbered, repository } from "../walkthrough/repository.js";
import { callOf, projectWith, toolsOn } from "./tools.js";

describe("what a seat can reach", () => {
  test("a document's review sees committed, edited and staged files as they were when it began", async () => {
    const project = projectWith({ "a.js": "old\n", "b.js": "kept\n", "gone.js": "gone\n" });
    project.write("a.js", "edited\n");
    project.write("新/c.js", "新的\n");
    project.git("rm", "gone.js");
    project.git("add", "新/c.js");
    const objects = project.git("count-objects");
    const { call, read, search } = await toolsOn(project);
    expect(project.git("count-objects")).toBe(objects);
    for (const path of ["a.js", "b.js", "late.js"]) project.write(path, "late\n");
    commitAll(project);
    expect(await call("list_files", {})).toBe("a.js\nb.js\n新/c.js");
    expect([await read("a.js"), await read("./b.js"), await read(join(project.root, "新/c.js"))]).toEqual([
      "1: edited",
      "1: kept",
      "1: 新的",
    ]);
    expect(await search("old|edited|kept|late|gone|新的")).toBe("a.js:1: edited\nb.js:1: kept\n新/c.js:1: 新的");
  });

  test("nothing ignored, of git's, of ours, or behind a link", async () => {
    const project = projectWith({ ".gitignore": "*.log\n", "ok.txt": "MARK\n", "dir/in.txt": "x\n" });
    const hidden = [
      "forced.log",
      "config/master.key",
      "terraform.tfstate",
      "rootkey.csv",
      ".delphi-config.json",
      "sub/.delphi-config.json",
      "panel.json",
      "vendor/v.js",
      ".xp-gate/reviews/r.json",
      ".sprint-state/s.json",
      ".code-walkthrough-result.json",
    ];
    project.commit(Object.fromEntries([...hidden, "dropped.log"].map((path) => [path, "MARK\n"])));
    project.write("../outside/in.txt", "MARK\n");
    symlinkSync("../outside/in.txt", join(project.root, "link.txt"));
    commitAll(project);
    project.git("rm", "--cached", "dropped.log");
    project.git("rm", "-r", "dir");
    symlinkSync("../outside", join(project.root, "dir"));
    symlinkSync("../outside/in.txt", join(project.root, "new-link.txt"));
    project.git("add", "dir", "new-link.txt");
    for (const path of ["new.log", ".git/note"]) project.write(path, "MARK\n");

    const { call, read, search } = await toolsOn(project, { patterns: [["vendor/"]], paths: ["panel.json"] });
    expect(await search("MARK")).toBe("ok.txt:1: MARK");
    expect(await call("list_files", {})).toBe(".gitignore\nok.txt");
    const outside = [
      "../outside/in.txt",
      join(project.top, "outside/in.txt"),
      "link.txt",
      "new-link.txt",
      "dir/in.txt",
    ];
    for (const path of [
      ...hidden,
      ...outside,
      "dropped.log",
      "new.log",
      ".git/note",
      "HEAD:panel.json",
      "ok.txt\nHEAD:panel.json",
    ]) {
      expect(await read(path), path).toMatch(/^Error: No such file/);
    }
  });

  test("outside git, only the subject's own files", async () => {
    const project = repository({ git: false });
    for (const path of ["design.md", "other.md"]) project.write(path, "MARK\n");
    expect(await (await toolsOn(project)).search("MARK")).toBe("design.md:1: MARK");
  });

  test("a change has a base, and for a document both sides are the present file", async () => {
    const project = projectWith({ "a.js": "before\n" });
    const base = project.git("rev-parse", "HEAD");
    const head = project.commit({ "a.js": "after\n", "new.js": "new\n" });
    project.write("a.js", "uncommitted\n");
    const { read } = await toolsOn(project, {}, { head, base, overlay: new Map() });
    expect([await read("a.js"), await read("a.js", { side: "base" })]).toEqual(["1: after", "1: before"]);
    expect(await read("new.js", { side: "base" })).toMatch(/^Error: No such file/);
    expect(await (await toolsOn(project)).read("a.js", { side: "base" })).toBe("1: uncommitted");
  });
});

describe("secrets", () => {
  const filesWith = (seed) => ({
    "a.js": `const token = "${githubToken(seed)}";\nconst other = "${"a".repeat(40)}!";\n`,
    ".env": `DB_PASSWORD=${seed}${noise(12)}\n`,
    "key.txt": `${seed}-the-panels-own-key\n`,
  });
  const withSecrets = (seed) => toolsOn(projectWith(filesWith(seed)), { keys: [`${seed}-the-panels-own-key`] });

  test("are masked, and their names can still be found", async () => {
    const { read, search } = await withSecrets("one");
    expect(await search("token\\s*=")).toBe('a.js:1: const token = "[masked GitHub token]";');
    expect([await read(".env"), await read("key.txt")]).toEqual([
      "1: DB_PASSWORD=[masked .env value]",
      "1: [masked key]",
    ]);
  });

  test("no search tells two projects apart that differ only in their secrets", async () => {
    const [one, two] = [await withSecrets("one"), await withSecrets("two")];
    const guesses = [githubToken("one").slice(0, 8), "PASSWORD=one", "one-the", "one"];
    const pieces = [
      ...guesses,
      "masked",
      "\\[",
      "token",
      '"',
      ".",
      ".*",
      "\\w{20}",
      "$",
      "\\b",
      "\\B",
      "\\x01",
      "|",
      "|",
      "(?i)",
    ];
    const pattern = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
    const isSame = async (text) => void expect(await one.search(text)).toBe(await two.search(text));
    const examples = [...guesses, ...guesses.map((guess) => `${guess}|masked`), `(a+)+$.*${guesses[0]}`].map((text) => [
      text,
    ]);
    await fc.assert(fc.asyncProperty(pattern, isSame), { seed: 20261225, numRuns: 80, examples });
  });
});

describe("results", () => {
  test("a search finds just the lines that the pattern matches, whatever narrows the files", async () => {
    const lines = ["total(cart)", "Total = 1", "a.b|c", "价格 price", "sub_total", "x{2}", "\tindent", "-e flag"];
    const { search } = await toolsOn(
      projectWith(Object.fromEntries(lines.map((line, at) => [`f${at}`, `${line}\r\n`]))),
    );
    for (const source of [
      "total\\(",
      "(?i)TOTAL",
      "\\btotal\\b",
      "a\\.b[|]c",
      "价格",
      "价格|cart\\)$",
      "(sub_)?total",
      "x\\{2}",
      "^\\s",
      "-e f",
      "to(tal|ken).*cart",
      "(?<!sub_)total",
      "\\p{Script=Han}",
    ]) {
      const pattern = new RegExp(
        source.replace("(?i)", ""),
        source.startsWith("(?i)") ? "i" : source.includes("\\p") ? "u" : "",
      );
      const expected = lines.flatMap((line, at) => (pattern.test(line) ? `f${at}:1: ${line}` : []));
      expect((await search(source)).match(/^f.*/gm), source).toEqual(expected);
    }
  });

  test("are bounded, and say where they are cut", async () => {
    const many = Object.fromEntries(Array.from({ length: 320 }, (_, at) => [`src/f${at}.js`, "needle\n"]));
    const { call, read, search } = await toolsOn(
      projectWith({ ...many, "big.js": numbered(5000), "wide.js": `${"x ".repeat(9000)}pin\n` }),
    );
    const [, next] = /Cut: the file has 5000 lines. Go on with start_line (\d+)/.exec(await read("big.js"));
    expect(next).toBe("2001");
    expect(await read("big.js", { start_line: 5001 })).toBe("The file has only 5000 lines.");
    expect(await read("big.js", { start_line: next, end_line: next })).toBe(
      `${next}: const value${next} = compute(${next});`,
    );
    expect((await call("read_file", { path: "big.js" }, 500)).length).toBeLessThan(500 * 3.3);
    expect(await read("wide.js")).toMatch(/^.{900,1100}\[line cut\]$/);
    expect(await search("pin")).toMatch(/^wide.js:1: ….{100,300}pin/);
    expect((await search("needle")).split("\n").slice(100)).toEqual([expect.stringContaining("Cut: more lines match")]);
    expect(await search("needle", "**/f31?.js")).toMatch(/^(src\/f31\d.js:1: needle\n?){10}$/);
    expect(await call("list_files", {})).toBe("big.js\nsrc/ (320 files)\nwide.js");
    expect(await call("list_files", { path: "src" })).toContain("Cut: 20 more");
  });

  test("a read of 2,000 lines is whole, also beside short results", async () => {
    const { run } = await toolsOn(projectWith({ "big.js": numbered(2000), "a.js": "a\n" }));
    const calls = ["big.js", "a.js", "a.js", "a.js"].map((path) => callOf("read_file", { path }));
    const [{ text }] = await run(calls, 30_000);
    expect(text).toMatch(/^2000: const value2000.*\n<\/lookup-\w+>$/m);
    expect(text).not.toContain("Cut");
  });

  test("a search shows the lines around each match once, unless there are many", async () => {
    const text = numbered(12, (at) => ([1, 3, 11].includes(at) ? `hit ${at}` : `line ${at}`));
    const { call } = await toolsOn(projectWith({ "a.js": text, "b.js": "hit\n", "many.js": "x\ny\n".repeat(21) }));
    expect((await call("search", { pattern: "hit" })).split("\n")).toEqual([
      ...["a.js:1: hit 1", "2- line 2", "a.js:3: hit 3", "4- line 4", "5- line 5", "--"],
      ...["9- line 9", "10- line 10", "a.js:11: hit 11", "12- line 12", "--", "b.js:1: hit"],
    ]);
    expect(await call("search", { pattern: "hit 3", context: 1 })).toBe("2- line 2\na.js:3: hit 3\n4- line 4");
    expect(await call("search", { pattern: "^x" })).not.toContain("- y");
  });

  test.for([[["test"]], [["test/", "src/test"]], ["**/test/**"], [["*.test.js"]]])(
    "a search leaves out %j",
    async ([exclude]) => {
      const { call } = await toolsOn(
        projectWith({ "src/a.js": "x", "src/test/a.test.js": "x", "test/b.test.js": "x" }),
      );
      expect(await call("search", { pattern: "x", exclude })).toBe("src/a.js:1: x");
    },
  );

  test.for([
    ["alpha\\|beta", [1, 2]],
    ["(?i)ALPHA\\|BETA", [1, 2]],
    ["alpha(\\|beta(", [1, 2]],
    ["alpha\\(\\|beta\\(", [1, 2]],
    ["\\(alpha\\|beta\\)(2", [2]],
    ["\\<beta\\>", [2]],
    ["[0-9]\\{3\\}", [3]],
    ["^[[:space:]]+x", [3]],
    ["[^[:alpha:][:space:]]{3}$", [1, 2, 3]],
    ["x \\|\\| 1", [3]],
    ["alpha \\|\\| beta", []],
  ])("grep's %s finds lines %j", async ([pattern, lines]) => {
    const { search } = await toolsOn(projectWith({ "a.js": "alpha(1)\nbeta(2)\n\tx || 123\n" }));
    const text = await search(pattern);
    expect([...text.matchAll(/^a.js:(\d+)/gm)].map(([, line]) => Number(line))).toEqual(lines);
    if (lines.length === 0) expect(text).toContain("The syntax is JavaScript's");
  });

  test("stand in a fence that their text cannot close", async () => {
    const project = projectWith({ "a.md": "one\n" });
    const read = async () =>
      (await (await toolsOn(project)).run([{ name: "read_file", arguments: '{"path":"a.md"}' }], 999))[0].text;
    const closing = (await read()).split("\n").at(-1);
    project.write("a.md", `one\n${closing}\n`);
    expect((await read()).split("\n").at(-1)).toMatch(new RegExp(`^(?!${closing})</lookup-\\w+>$`));
  });

  test.for([
    ["read_file", { path: "A.js" }, 'Did you mean ["src/a.js"]'],
    ["read_file", { path: "src" }, "That is a folder"],
    ["read_file", {}, 'Give "path"'],
    ["search", { pattern: "a", exclude: [1] }, "list of at most"],
    ["read_file", { path: "src/a.js", start_line: "one" }, "whole number"],
    ["read_file", { path: "b.png" }, "binary"],
    ["read_file", '{"path": ', "one JSON object"],
    ["search", { pattern: "total(" }, "Put \\ before"],
    ["search", { pattern: "(a+)+$" }, "takes too long"],
    ["search", { pattern: "a", path: "lib" }, "No file that you may read is there"],
    ["bash", { command: "ls" }, "no such tool"],
  ])("%s %j gets a short error", async ([name, given, words]) => {
    const { call } = await toolsOn(projectWith({ "src/a.js": `${"a".repeat(60)}!\n`, "b.png": Buffer.alloc(99) }));
    const text = await call(name, given);
    expect(text).toMatch(/^Error: .{10,200}$/);
    expect(text).toContain(words);
  });
});

test("a large repository is searched in two halves, which miss no file", async () => {
  const folders = ["a", "a b", "a-b", "a[1]", "m/文档", "m/文档/深", "m/文档2", "z"];
  const pathsIn = (folder) => Array.from({ length: 300 }, (_, at) => `${folder}/${at}.txt`);
  const files = Object.fromEntries(folders.flatMap(pathsIn).map((path) => [path, "hay\n"]));
  const marked = ["-top.txt", ...folders.flatMap((folder) => [`${folder}/0.txt`, `${folder}/99.txt`]), "zz.txt"];
  for (const path of marked) files[path] = "needle\n";
  const project = projectWith(files);

  const listed = (half) => project.git("ls-files", "-z", "--", ...half).match(/[^\0]+/g);
  const halves = halvesOf(listed([])).map(listed);
  expect(halves.flat()).toEqual(listed([]));
  expect(Math.abs(halves[0].length - halves[1].length)).toBeLessThan(2);

  const found = await (await toolsOn(project)).search("needle");
  expect(marked.filter((path) => !found.includes(path))).toEqual([]);
});
