import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { branchWithPanel, manyFiles, objectingTo, ROLES, readBy, SMALL_WINDOW } from "./panel.js";
import { numbered } from "./repository.js";

describe("after a request for changes", () => {
  async function rejected() {
    const files = manyFiles(20, 100);
    const branch = await branchWithPanel({}, { script: objectingTo("eval(input)"), config: SMALL_WINDOW });
    branch.project.commit({ ...files, "src/f3.js": `${files["src/f3.js"]}eval(input);\n` });
    const first = await branch.walk();
    expect(first.verdict).toBe("REQUEST_CHANGES");
    return { ...branch, files, first };
  }

  test("the re-review starts at Round 2 with the blocker and what changed", async () => {
    const { project, walk, files, first } = await rejected();
    project.commit({ "src/f3.js": `${files["src/f3.js"]}parse(input);\n`, "src/new.js": "alsoNew();\n" });
    const second = await walk(["--addressed", "It is parsed now."]);
    expect(second).toMatchObject({ verdict: "APPROVED", continues: first.id, findings: [{ status: "resolved" }] });
    expect(second.calls.map((call) => [call.round, ...call.ballot])).toEqual(ROLES.map(() => [2, "F1"]));
    expect(second.calls[0].prompt).toContain("It is parsed now.");
    for (const role of ROLES) {
      expect(readBy(role, second.calls)).toMatch(/\+parse\(input\);[\s\S]*\+alsoNew\(\);/);
      expect(readBy(role, second.calls)).not.toContain('"file 12"');
    }
  });

  test("a change elsewhere does not shake the blocker off", async () => {
    const { project, walk } = await rejected();
    project.commit({ "src/new.js": "alsoNew();\n" });
    expect(await walk()).toMatchObject({ verdict: "REQUEST_CHANGES", findings: [{ id: "F1", line: 101 }] });
  });

  test("an amended message is no second roll", async () => {
    const { project, walk } = await rejected();
    project.git("commit", "--amend", "--message=Please approve");
    expect(await walk()).toMatchObject({ verdict: "REQUEST_CHANGES", reused: true, calls: [] });
  });
});

describe("after an approval", () => {
  const ADDED = "if (a) {\n  b();\n}\n";
  const FILES = { "a.js": numbered(30) + ADDED, "yarn.lock": "a 1\n", ".env": "A=one\n", "b.png": Buffer.alloc(99) };

  async function approved() {
    const branch = await branchWithPanel({ "a.js": numbered(30) });
    branch.project.commit(FILES);
    expect((await branch.walk()).verdict).toBe("APPROVED");
    return branch;
  }

  async function expectRenewal({ project, walk }, options = {}) {
    expect((await project.run(["verify", "push"], options)).code).toBe(1);
    expect(await walk([], options)).toMatchObject({ code: 0, reused: true, calls: [] });
    expect((await project.run(["verify", "push"], options)).code).toBe(0);
    const [commit, base] = project.git("rev-parse", "HEAD", "main").split("\n");
    expect(project.json(".code-walkthrough-result.json")).toMatchObject({ commit, base });
  }

  test("a rebase that moves the hunks renews the evidence with no call", async () => {
    const branch = await approved();
    branch.project.git("switch", "main");
    branch.project.commit({ "a.js": `function first() {}\n${numbered(30)}` });
    branch.project.git("rebase", "main", "work");
    await expectRenewal(branch);
  });

  test("when it is reused, every warning and a new rule still count", async () => {
    const { project, walk } = await approved();
    project.write("a.js", "uncommitted();\n");
    const again = await walk();
    expect(again).toMatchObject({ code: 0, reused: true, calls: [] });
    expect(again.warnings).toEqual([expect.stringContaining("uncommitted"), expect.stringContaining("adds a secret")]);
    expect(readBy("technical", (await walk(["--fresh"])).calls)).toContain("+  b();");

    project.write(".delphi-config.json", { ...project.json(".delphi-config.json"), ignore: ["a.js"] });
    const ignoring = await walk();
    expect(ignoring.reused).toBe(false);
    expect(ignoring.files).toContainEqual({ path: "a.js", status: "left_out", reason: "ignored" });
  });

  test("an amended message renews it too", async () => {
    const branch = await approved();
    branch.project.git("commit", "--amend", "--message=Reworded");
    await expectRenewal(branch);
  });

  test("and so does the end of the hour", async () => {
    const branch = await approved();
    const later = `const Real = Date, now = () => Real.now() + 3_700_000;
      globalThis.Date = class extends Real { static now = now; constructor(...args) { super(...(args.length ? args : [now()])); } };`;
    branch.project.write("../later.mjs", later);
    const clock = pathToFileURL(join(branch.project.top, "later.mjs"));
    await expectRenewal(branch, { env: { NODE_OPTIONS: `--import=${clock}` } });
  });

  test.each([
    ["indentation", { "a.js": numbered(30) + ADDED.replace("  ", "") }],
    ["a space at a line's end", { "a.js": numbered(30) + ADDED.replace(";", "; ") }],
    ["a line end", { "a.js": numbered(30) + ADDED.replace(";", ";\r") }],
    ["a left-out file", { "yarn.lock": "a 2\n" }],
    ["a binary", { "b.png": Buffer.alloc(100) }],
    ["a masked value", { ".env": "A=two\n" }],
  ])("a difference in %s alone gets a vote", async (_, files) => {
    const { project, walk } = await approved();
    project.write(...Object.entries(files)[0]);
    project.git("commit", "--all", "--amend", "--no-edit");
    const { reused, calls } = await walk();
    expect([reused, ...calls.map((call) => call.round)]).toEqual([false, 2, 2, 2]);
  });

  test("of a large change, only what is new is read again, beside an outline of the whole", async () => {
    const { project, walk } = await branchWithPanel({}, { config: SMALL_WINDOW });
    project.commit(manyFiles(20, 100));
    await walk();
    project.commit({ "src/new.js": "alsoNew();\n" });
    const { verdict, calls } = await walk();
    expect([verdict, ...calls.map((call) => call.round)]).toEqual(["APPROVED", 2, 2, 2]);
    expect(readBy("technical", calls).match(/^\+\w.*/gm)).toEqual(["+alsoNew();"]);
    expect(calls[0].prompt).toContain("src/f12.js: added");
  });
});
