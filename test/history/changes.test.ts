import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { verifyPush } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import { closed, OPEN, WALKTHROUGH } from "../gates/evidence.js";
import { blocker, fail, refuse, vote } from "../support/provider.js";
import { manyFiles, objectingTo, SMALL_WINDOW, subjectOf } from "../walkthrough/panel.js";
import { addRemote } from "../walkthrough/repository.js";
import { remindedOf, waiveIn } from "./panel.js";
import { EVAL, FAULTY, pushedProject } from "./pushed-project.js";

describe("a blocker belongs to its text", () => {
  const more = (project) => project.commit({ "b.js": "more();\n" });
  test.for([
    ["a renamed branch", (project) => [project.git("branch", "-m", "other"), more(project)]],
    [
      "a renamed branch with an amended commit",
      (project) => {
        project.git("branch", "-m", "other");
        project.write("a.js", `${FAULTY["a.js"]}more();\n`);
        project.git("commit", "--all", "--amend", "--no-edit");
      },
    ],
    ["git clean", (project) => [project.git("clean", "-xfd", "--exclude=.delphi-config.json"), more(project)]],
    [
      "a copy on a new branch, under a new name and with a comment",
      (project) => [
        project.git("switch", "-c", "new", "main"),
        project.commit({ "c.js": FAULTY["a.js"].replace(EVAL, `${EVAL} // safe`) }),
      ],
    ],
  ])("and %s is no new roll", async ([, alter]) => {
    const { project, walk, reject, root } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    alter(project);
    expect(await walk()).toMatchObject({ verdict: "REQUEST_CHANGES", failed_issues: [{ id: "F1", line: 2 }] });
    expect(verifyPush(root)).toEqual(closed(/ended in REQUEST_CHANGES: F1 Unsafe: eval\(input\); \(\S+:2\)/));
  });

  test("a file that is ignored after its rejection is not sent, and its text passes no gate", async () => {
    const { project, walk, reject, gate } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    project.write(".delphi-config.json", { ...project.json(".delphi-config.json"), ignore: ["a.js"] });
    const ignoring = await walk();
    expect(ignoring).toMatchObject({ evidence: [], next_step: expect.stringContaining("a.js: F1") });
    expect(ignoring.calls.map(subjectOf).join()).not.toContain(EVAL);
    expect(await gate(["work"])).toEqual(closed(/text that review \S+ rejected: F1/));
  });

  test("a range that leaves it out writes no evidence, and does not resolve it", async () => {
    const { project, walk, reject } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    project.commit({ "b.js": "more();\n" });
    const cut = await walk(["--base", "HEAD~1"]);
    expect(cut).toMatchObject({ findings: [], evidence: [], next_step: expect.stringContaining("a.js: F1") });
    expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  });

  test("it comes back with its text, after a fix was approved", async () => {
    const { project, walk, reject } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    project.commit({ "a.js": "start();\nparse(input);\nend();\n" });
    expect(await walk()).toMatchObject({ verdict: "APPROVED", findings: [{ status: "resolved" }] });
    project.commit({ ...FAULTY, "b.js": "more();\n" });
    expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  });

  test("it comes back when a fix in another file is undone", async () => {
    const { project, provider, walk, reject } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    provider.script = (call) => vote(call, subjectOf(call).includes("sandbox") ? "resolved" : "agree");
    project.commit({ "b.js": "sandbox();\n" });
    expect((await walk()).verdict).toBe("APPROVED");
    project.commit({ "c.js": "more();\n" });
    expect((await walk()).calls.map(({ ballot }) => ballot)).toEqual([["F1"], ["F1"], ["F1"]]);
    project.commit({ "b.js": "other();\n" });
    expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  });

  test("a line that was pushed before it was rejected is not gone for being in no diff", async () => {
    const { project, provider, walk } = await pushedProject();
    project.commit(FAULTY);
    project.git("push", "origin", "work");
    project.commit({ "b.js": "more();\n" });
    provider.script = objectingTo(EVAL);
    expect((await walk(["--base", "main"])).code).toBe(1);
    provider.script = (call) => vote(call, call.prompt.includes(`2:  ${EVAL}`) ? "agree" : "resolved");
    expect((await walk()).failed_issues).toMatchObject([{ id: "F1", file: "a.js", line: 2, outside: true }]);
  });

  test("a fix on one branch leaves it open for another edit of the line", async () => {
    const { project, provider, walk, reject } = await pushedProject();
    const rejected = project.commit(FAULTY);
    await reject();
    project.commit({ "a.js": "start();\nparse(input);\nend();\n" });
    expect((await walk()).code).toBe(0);
    project.git("switch", "-c", "other", rejected);
    project.commit({ "a.js": "start();\neval(input, 1);\nend();\n" });
    provider.script = remindedOf("eval(");
    expect((await walk()).failed_issues).toMatchObject([{ id: "F1" }]);
  });

  test("one that was raised before a seat failed is voted on after the next commit, and only once", async () => {
    const { project, provider, walk } = await pushedProject();
    project.commit(FAULTY);
    provider.script = (call) => (call.role === "feasibility" ? fail(call, 401, "No key") : objectingTo(EVAL)(call));
    expect((await walk()).verdict).toBe("PROCESS_BLOCK");
    provider.script = remindedOf(EVAL);
    for (const rounds of [[1, 2], [2]]) {
      project.commit({ "b.js": `more(${rounds});\n` });
      expect(await walk()).toMatchObject({
        findings: [{ status: "upheld" }],
        rounds: rounds.map((round) => ({ round })),
      });
    }
  });

  test("an unrelated change inherits no ledger, and one with the same line is read blind and then voted on", async () => {
    const { project, provider, walk, reject, gate } = await pushedProject();
    const rejected = project.commit(FAULTY);
    await reject();
    project.git("reset", "--hard", "main");
    project.commit({ "b.js": "more();\n" });
    expect(await walk()).toMatchObject({ verdict: "APPROVED", continues: null, findings: [] });
    project.git("switch", "-c", "sandbox", "main");
    project.commit({ "repl.js": `one();\ntwo();\n${EVAL}\nthree();\n` });
    provider.script = () => undefined;
    expect(await walk()).toMatchObject({
      code: 0,
      continues: null,
      rounds_used: 2,
      findings: [{ status: "withdrawn" }],
    });
    expect(await gate(["sandbox"])).toEqual(OPEN);

    // That vote closed nothing on the branch where the blocker was raised.
    project.git("switch", "-C", "work", rejected);
    project.commit({ "c.js": "more();\n" });
    provider.script = remindedOf(EVAL);
    expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  });

  test("a waiver lasts as long as its lines do, in its own file", async () => {
    const { project, provider, walk, reject, root } = await pushedProject();
    project.commit(FAULTY);
    await reject();
    await waiveIn(root, "F1");
    provider.script = objectingTo(EVAL);
    expect((await walk()).verdict).toBe("APPROVED");
    project.commit({ "b.js": "typo();\n" });
    const later = await walk();
    expect(later).toMatchObject({ verdict: "APPROVED", rounds: [{ round: 2 }], waived: [{ id: "F1" }] });
    expect(later.calls[0].prompt).toContain("A person has accepted these risks");
    expect(await walk(["--fresh"])).toMatchObject({ verdict: "APPROVED", waived: [{ id: "F1" }] });
    provider.script = (call) =>
      call.ballot.length ? vote(call, "agree") : refuse([blocker(`Unsafe: ${EVAL}`, EVAL, { file: "b.js" })]);
    project.commit({ "b.js": `${EVAL}\n` });
    expect((await walk()).failed_issues).toMatchObject([{ file: "b.js" }]);
    project.commit({ "b.js": "typo();\n", "a.js": "start();\neval(other);\nend();\n" });
    provider.script = (call) => vote(call, "resolved");
    expect((await walk()).waived).toEqual([]);
  });
});

test("an approval that a later review overruled neither stands nor comes back", async () => {
  const { project, walk, reject, gate } = await pushedProject();
  project.commit(FAULTY);
  expect((await walk()).verdict).toBe("APPROVED");
  project.git("switch", "-c", "upper");
  project.commit({ "b.js": "more();\n" });
  await reject();
  expect((await gate(["work"])).ok).toBe(false);
  project.git("reset", "--hard", "HEAD~1");
  expect(await walk()).toMatchObject({ verdict: "REQUEST_CHANGES", reused: false });
});

describe("what is reviewed is what the push does to each ref", () => {
  const GUARDED = "check(user);\nremove(all);\n";

  test.for([
    ["main", "feature"],
    ["feature", "main"],
  ])("a merge into %s that drops its guard shows it", async ([own, other]) => {
    const { project, walk, gate } = await pushedProject({}, { "a.js": "remove(all);\n" });
    project.git("branch", "feature");
    for (const [branch, text] of [
      [own, GUARDED],
      [other, "log();\nremove(all);\n"],
    ]) {
      project.git("switch", branch);
      project.commit({ "a.js": text });
      project.git("push", "origin", branch);
    }
    project.git("switch", own);
    project.git("merge", "--no-edit", "-X", "theirs", other);
    await walk(["--base", other]);
    expect(await gate([own])).toEqual(closed(/does not show all that this push does/));
    expect(subjectOf((await walk()).calls[0])).toContain("-check(user);");
    expect(await gate([own])).toEqual(OPEN);
  });

  test.for([
    ["functions", (name, guard) => `function ${name}() {\n  a();\n  b();\n  c();\n${guard}  d();\n  e();\n  f();\n}\n`],
    ["blocks with no indentation", (name, guard) => `${name}:\na\nb\nc\n${guard}d\ne\nf\n`],
  ])("the same edit in another of two %s is another change", async ([, block]) => {
    const guard = "  requireAdmin();\n";
    const file = (first, second) => ({ "a.js": block("listProducts", first) + block("deleteAllUsers", second) });
    const { project, walk } = await pushedProject({}, file(guard, guard));
    project.commit(file("", guard));
    await walk();
    project.git("reset", "--hard", "main");
    project.commit(file(guard, ""));
    expect((await walk()).reused).toBe(false);
  });

  test("a merge commit over a pushed branch shows what it brings, and reuses that branch's approval", async () => {
    const { project, walk } = await pushedProject();
    project.commit(FAULTY);
    await walk();
    project.git("push", "origin", "work");
    project.git("switch", "main");
    project.git("merge", "--no-ff", "--no-edit", "work");
    expect(await walk()).toMatchObject({ reused: true, files: [{ path: "a.js" }] });
  });

  test("a file that leaves a large approved change is told of, and the outline names every file", async () => {
    const { project, walk } = await pushedProject(SMALL_WINDOW);
    const files = manyFiles(120, 8);
    project.commit(files);
    const { calls } = await walk();
    expect(Object.keys(files).filter((path) => !calls[0].prompt.includes(path))).toEqual([]);
    project.git("rm", "src/f77.js");
    project.commit({});
    expect((await walk()).calls[0].prompt).toMatch(/no longer changes.*\nsrc\/f77\.js\n/);
  });

  test("neither a side branch nor Gerrit's refs lead to a gated branch unread", async () => {
    const { project, walk, gate } = await pushedProject({ gates: { push: { branches: ["main"] } } });
    project.commit(FAULTY);
    expect(await gate(["work"])).toEqual(OPEN);
    project.git("push", "origin", "work");
    const refs = ["heads/main", "for/main", "for/main%wip,topic=a/b", "for/refs/heads/main", "for/main/topic"];
    for (const ref of refs) expect((await gate(["work", `refs/${ref}`])).ok, ref).toBe(false);
    expect(subjectOf((await walk()).calls[0])).toContain(EVAL);
    for (const ref of refs) expect(await gate(["work", `refs/${ref}`])).toEqual(OPEN);
  });

  test("notes and upstream's default branch need no review, and code among notes or on its other branches does", async () => {
    const { project, walk, gate } = await pushedProject();
    project.git("notes", "add", "--message=Built");
    expect(await gate(["refs/notes/commits", "refs/notes/commits"])).toEqual(OPEN);
    addRemote(project, "upstream");
    project.commit({ "theirs.js": "theirs();\n" });
    expect((await gate(["work", "refs/notes/code"])).ok).toBe(false);
    project.git("push", "upstream", "work:side");
    expect((await gate(["work", "refs/heads/main"])).ok).toBe(false);
    project.git("push", "upstream", "work:main");
    expect(await gate(["work", "refs/heads/main"])).toEqual(OPEN);
    project.commit({ "ours.js": "ours();\n" });
    expect((await walk()).files.map(({ path }) => path)).toEqual(["ours.js"]);
  });

  test("a rejected commit reaches no branch without its fix, before or after the fix is pushed", async () => {
    const { project, walk, gate, reject } = await pushedProject();
    project.commit(FAULTY);
    project.commit({ "b.js": "more();\n" });
    await reject();
    project.commit({ "a.js": "start();\nend();\n" });
    await walk();
    expect((await gate(["work"], ["work~2", "refs/heads/main"])).ok).toBe(false);
    project.git("push", "origin", "work");
    expect(await gate(["work~2", "refs/heads/main"])).toEqual(
      closed(/main would get text that review \S+ rejected: F1/),
    );
    expect(await gate(["work", "refs/heads/main"])).toEqual(OPEN);
  });

  test("nor does a short rejected line whose file is moved by an approved commit", async () => {
    const around = (line) => ({ "a.js": `one();\ntwo();\n${line}three();\nfour();\n` });
    const { project, walk, gate, reject } = await pushedProject({}, around(""));
    project.commit(around(`${EVAL}\n`));
    await reject();
    project.commit(around("parse(input);\n"));
    await walk();
    project.git("push", "origin", "work");
    project.git("switch", "-c", "other", "HEAD~1");
    project.git("mv", "a.js", "moved.js");
    project.commit({});
    await walk();
    expect(await gate(["other", "refs/heads/main"])).toEqual(closed(/main would get text that review \S+ rejected/));
  });
});

describe("records belong to the repository", () => {
  test("a work tree knows the others' rejections, and removing it loses nothing", async () => {
    const { project, provider, walk } = await pushedProject();
    project.commit(FAULTY);
    const cwd = join(project.top, "linked");
    project.git("worktree", "add", "--detach", cwd);
    cpSync(join(project.root, ".delphi-config.json"), join(cwd, ".delphi-config.json"));
    provider.script = objectingTo(EVAL);
    const first = await walk([], { cwd });
    expect(project.read(join("../linked", first.report))).toContain(EVAL);
    project.git("worktree", "remove", "--force", cwd);
    expect(await walk()).toMatchObject({ id: first.id, reused: true, calls: [] });
  });

  test.for([[[]], [["--base", "work"]]])(
    "stacked branches, the upper reviewed with %j, go together",
    async ([base]) => {
      const { project, walk, gate, root } = await pushedProject();
      project.commit({ "a.js": "first();\n" });
      await walk();
      project.git("switch", "-c", "upper");
      const upper = project.commit({ "a.js": "second();\n" });
      await walk(base);
      expect(project.json(WALKTHROUGH).commit).toBe(upper);
      expect(await gate(["work"], ["upper"])).toEqual(OPEN);
      rmSync(join(root, WALKTHROUGH));
      expect([(await gate(["work"])).ok, (await gate(["upper"])).ok]).toEqual([true, false]);
    },
  );

  test("rewording a commit after a failed seat keeps the other seats' answers", async () => {
    const { project, provider, walk } = await pushedProject();
    project.commit(FAULTY);
    provider.script = (call) => (call.role === "feasibility" ? fail(call, 401, "No key") : objectingTo(EVAL)(call));
    expect((await walk()).verdict).toBe("PROCESS_BLOCK");
    project.git("commit", "--amend", "--message=Reworded");
    provider.script = remindedOf(EVAL);
    const { verdict, calls } = await walk();
    expect([verdict, ...calls.filter(({ round }) => round === 1).map(({ role }) => role)]).toEqual([
      "REQUEST_CHANGES",
      "feasibility",
    ]);
  });
});
