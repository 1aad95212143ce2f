import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WALKTHROUGH } from "../gates/evidence.js";
import { remindedOf } from "../history/panel.js";
import { projectWithPanel } from "../support/project.js";
import { branchWithPanel, objectingTo, subjectOf } from "../walkthrough/panel.js";
import { addRemote } from "../walkthrough/repository.js";

const paths = ({ files }) => files.map(({ path }) => path);

test.for([
  ["--staged", ["a.js", "staged.js"], []],
  ["--uncommitted", ["a.js", "base.js", "staged.js", "新.js"], ["add", "--all"]],
])(
  "%s reads the range with that work, touches nothing, and makes the commit's review free",
  async ([flag, read, add]) => {
    const { project, provider, walk } = await branchWithPanel({ "base.js": "base();\n", ".gitignore": "*.log\n" });
    project.commit({ "a.js": "committed();\n" });
    for (const name of ["base.js", "staged.js", "新.js", "x.log"]) project.write(name, `edited("${name}");\n`);
    project.git("add", "staged.js");
    const state = () => [
      project.git("status", "--porcelain"),
      project.git("for-each-ref"),
      readFileSync(join(project.root, ".git/index")),
    ];
    const before = [state(), state()][1];
    const result = await project.review([flag]);
    expect(readFileSync(join(project.root, ".git/index"))).toEqual(before[2]);
    expect(state().slice(0, 2)).toEqual(before.slice(0, 2));
    expect(result).toMatchObject({ code: 0, mode: "code-walkthrough", evidence: [] });
    expect([paths(result), provider.calls.length]).toEqual([read, 3]);
    expect((await project.run(["verify", "push"])).code).toBe(1);
    if (add.length > 0) project.git(...add);
    project.commit({});
    expect(await walk()).toMatchObject({ reused: true, calls: [] });
    expect((await project.run(["verify", "push"])).code).toBe(0);
  },
);

test("a blocker on uncommitted work follows it into the commit, and leaves HEAD's approval alone", async () => {
  const { project, provider, walk } = await branchWithPanel({});
  project.commit({ "a.js": "fine();\n" });
  await walk();
  provider.script = objectingTo("eval(input)");
  project.write("b.js", "eval(input);\n");
  expect((await walk(["--uncommitted"])).code).toBe(1);
  expect((await project.run(["verify", "push"])).code).toBe(0);
  provider.script = remindedOf("eval(input)");
  project.commit({ "b.js": "eval(input);\nmore();\n" });
  expect((await walk()).code).toBe(1);
});

test("work before the first commit is read, without a config that git does not track", async () => {
  const { project } = await projectWithPanel();
  project.write(".git/info/exclude", "");
  expect(paths(await project.review(["--uncommitted"]))).toEqual(["design.md"]);
});

test.for([
  [["--staged"], "nothing is staged"],
  [["--staged", "--head", "main"], "Give one of them"],
  [["--staged", "--mode", "design"], "is for a code walkthrough"],
  [["--head", "nowhere"], "names no commit"],
  [["--head", "main"], "has no commit beyond the default branch"],
  [["--pr", "seven"], "a whole number"],
  [["--pr", "7"], "needs a remote"],
])("%j is refused with its cause", async ([args, cause]) => {
  const { project } = await branchWithPanel({});
  expect(await project.review(args)).toMatchObject({ code: 2, error: { message: expect.stringContaining(cause) } });
});

/** A colleague's branch, which brings its own config and rules, is on the remote alone. `main` has moved on since. */
async function withColleague(ref) {
  const { project, provider } = await branchWithPanel({ "AGENTS.md": "The team's rule.\n" });
  const config = project.read(".delphi-config.json");
  addRemote(project);
  project.commit({
    "theirs.js": "theirs();\n",
    "AGENTS.md": "Their rule.\n",
    ".delphi-config.json": { ...JSON.parse(config), ignore: ["theirs.js"] },
  });
  project.git("push", "origin", `work:${ref}`);
  project.git("switch", "main");
  project.write(".delphi-config.json", config);
  project.commit({ "later.js": "later();\n" });
  project.git("push", "origin", "main");
  return { project, provider };
}

test.for([
  ["refs/heads/topic", ["--head", "topic"]],
  ["refs/pull/7/head", ["--pr", "7"]],
  ["refs/merge-requests/7/head", ["--pr", "!7"]],
])("%s is reviewed against its merge base, on our terms, and opens no gate of ours", async ([ref, args]) => {
  const { project, provider } = await withColleague(ref);
  const refs = project.git("for-each-ref");
  const result = await project.review(args);
  expect(result).toMatchObject({ code: 0, evidence: [], next_step: expect.stringContaining("xp-gate publish") });
  expect(paths(result)).toEqual([".delphi-config.json", "AGENTS.md", "theirs.js"]);
  const [call] = provider.calls;
  expect(subjectOf(call)).toContain("+theirs();");
  expect(call.prompt.split("\n</subject-")[1].match(/The\S* .*rule\./g)).toEqual(["The team's rule."]);
  expect([project.git("for-each-ref"), project.exists(WALKTHROUGH)]).toEqual([refs, false]);
  expect((await project.review(["--continue", result.id])).reused).toBe(true);
});

test("a request that is checked out cannot bring its own config", async () => {
  const { project, provider } = await withColleague("refs/pull/7/head");
  project.git("switch", "--force", "work");
  expect((await project.review(["--pr", "7"])).error.message).toContain("must not choose its own panel");
  expect((await project.review(["--pr", "8"])).error.message).toContain("no pull or merge request 8 on origin");
  expect(provider.calls).toEqual([]);
});
