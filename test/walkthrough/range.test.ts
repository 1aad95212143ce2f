import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { addRemote, branchFrom, pathsOf, repository } from "./repository.js";

const rangeOf = ({ base, commits }) => ({ base, commits: commits.map(({ id }) => id) });

function pushed(branch = "main") {
  const project = repository();
  project.git("branch", "--move", branch);
  project.commit({ "first.txt": "first\n" });
  const base = project.commit({ "second.txt": "second\n" });
  const remote = addRemote(project);
  project.git("push", "--set-upstream", "origin", branch);
  return { project, base, remote };
}

describe("with a remote", () => {
  test("the range is what the upstream lacks, oldest first", async () => {
    const { project, base } = pushed();
    const commits = [project.commit({ "a.txt": "a\n" }, "One\n\nWhy: 因为"), project.commit({ "b.txt": "b\n" }, "Two")];
    const change = await project.change();
    expect(rangeOf(change)).toEqual({ base, commits });
    expect(change).toMatchObject({ head: commits[1], warnings: [] });
    expect(change.commits.map(({ message }) => message)).toEqual(["One\n\nWhy: 因为", "Two"]);
    expect(pathsOf(change)).toEqual(["a.txt", "b.txt"]);
  });

  test("it is empty when all is pushed, and when the branch is behind", async () => {
    const { project } = pushed();
    expect((await project.change()).commits).toEqual([]);
    project.git("reset", "--hard", "HEAD~");
    expect((await project.change()).commits).toEqual([]);
  });

  test.each(["main", "开发"])("a new branch off %s takes the unpushed commits below it along", async (branch) => {
    const { project, base } = pushed(branch);
    const below = project.commit({ "a.txt": "a\n" });
    project.git("switch", "--create", "topic");
    const own = project.commit({ "b.txt": "b\n" });
    expect(rangeOf(await project.change())).toEqual({ base, commits: [below, own] });
  });

  test("a branch that has parted from its upstream starts where they part", async () => {
    const { project } = pushed();
    project.git("commit", "--amend", "--message=Reworded");
    const change = await project.change();
    expect(change.base).toBe(project.git("rev-parse", "HEAD~"));
    expect(pathsOf(change)).toEqual(["second.txt"]);
  });

  test("a detached HEAD is measured like a branch", async () => {
    const { project, base } = pushed();
    project.git("switch", "--detach");
    const commits = [project.commit({ "a.txt": "a\n" })];
    expect(rangeOf(await project.change())).toEqual({ base, commits });
  });

  test("a linked worktree has a range of its own", async () => {
    const { project, base } = pushed();
    const linked = join(project.top, "linked 树");
    project.git("worktree", "add", "-b", "side", linked);
    project.commit({ "main-only.txt": "a\n" });
    project.git("-C", linked, "mv", "first.txt", "moved.txt");
    project.git("-C", linked, "commit", "--message=Move");
    const change = await project.change(undefined, linked);
    expect([change.base, ...pathsOf(change)]).toEqual([base, "moved.txt"]);
  });

  test("a first push sends everything", async () => {
    const project = repository();
    const commits = [project.commit({ "a.txt": "a\n" }), project.commit({ "b.txt": "b\n" })];
    addRemote(project);
    expect(rangeOf(await project.change())).toEqual({ base: null, commits });
  });

  test("commits that only another remote has are still new to the one pushed to", async () => {
    const { project, base } = pushed();
    addRemote(project, "fork");
    const commits = [project.commit({ "a.txt": "a\n" })];
    project.git("push", "fork", "main");
    expect(rangeOf(await project.change())).toEqual({ base, commits });
    project.git("config", "remote.pushDefault", "fork");
    expect((await project.change()).commits).toEqual([]);
  });

  test("a remote that was never fetched gets the whole history, with a warning", async () => {
    const { project } = pushed();
    addRemote(project, "fork");
    project.git("config", "branch.main.pushRemote", "fork");
    expect(await project.change()).toMatchObject({ base: null, warnings: [expect.stringContaining("whole history")] });
  });

  test("after merging the default branch in, the diff holds this branch's work alone", async () => {
    const { project } = pushed();
    project.git("switch", "--create", "topic");
    const own = project.commit({ "mine.txt": "mine\n" });
    project.git("switch", "main");
    const base = project.commit({ "theirs.txt": "theirs\n" });
    project.git("push");
    project.git("switch", "topic");
    project.git("merge", "--no-commit", "main");
    const merge = project.commit({ "slipped-in.txt": "only the merge has this\n" });
    const change = await project.change();
    expect(rangeOf(change)).toEqual({ base, commits: [own, merge] });
    expect(pathsOf(change)).toEqual(["mine.txt", "slipped-in.txt"]);
  });

  test("in a shallow clone the range starts at what was fetched", async () => {
    const { project, base, remote } = pushed();
    const clone = join(project.top, "clone");
    project.git("clone", "--depth=1", pathToFileURL(remote).href, clone);
    project.git("-C", clone, "rm", "first.txt");
    project.git("-C", clone, "commit", "--message=Remove");
    const change = await project.change(undefined, clone);
    expect([change.base, ...pathsOf(change), ...change.warnings]).toEqual([base, "first.txt"]);
    await expect(project.change("HEAD~2", clone)).rejects.toThrow(/shallow: run `git fetch --unshallow`/);

    project.git("-C", clone, "remote", "remove", "origin");
    expect((await project.change(undefined, clone)).warnings).toEqual([expect.stringContaining("cut off at")]);
  });
});

describe("with no remote", () => {
  test.each([[[]], [["--object-format=sha256"]]])("a root commit is compared with nothing %j", async (flags) => {
    const project = repository({ git: false });
    project.git("init", ...flags);
    const commits = [project.commit({ "a.txt": "a\n" })];
    const change = await project.change();
    expect(rangeOf(change)).toEqual({ base: null, commits });
    expect(change.files).toMatchObject([{ path: "a.txt", summary: "added", added: 1 }]);
  });

  test.each(["main", "master", "release/主线"])("a branch is measured from the default branch %s", async (name) => {
    const project = repository({ git: false });
    project.git("init", `--initial-branch=${name}`);
    const base = branchFrom(project, { "a.txt": "a\n" });
    const first = project.commit({ "b.txt": "b\n" });
    project.git("branch", "backup");
    const commits = [first, project.commit({ "c.txt": "c\n" })];
    expect(rangeOf(await project.change())).toEqual({ base, commits });
    project.git("switch", "--detach");
    expect(rangeOf(await project.change())).toEqual({ base, commits });
  });

  test("a local upstream counts before the default branch", async () => {
    const project = repository();
    branchFrom(project, { "a.txt": "a\n" });
    const base = project.commit({ "b.txt": "b\n" });
    project.git("switch", "--create", "stacked", "--track", "work");
    const commits = [project.commit({ "c.txt": "c\n" })];
    expect(rangeOf(await project.change())).toEqual({ base, commits });
  });

  test("the default branch itself is reviewed whole", async () => {
    const project = repository();
    const commits = [project.commit({ "a.txt": "a\n" }), project.commit({ "b.txt": "b\n" })];
    project.git("branch", "old", "HEAD~");
    expect(rangeOf(await project.change())).toEqual({ base: null, commits });
  });
});

describe("a given base", () => {
  test("starts the range where the two histories part, whatever files are named", async () => {
    const project = repository();
    const base = branchFrom(project, { main: "a file named like the branch\n", HEAD: "and one like the head\n" });
    const commits = [project.commit({ "mine.txt": "mine\n" })];
    project.git("switch", "main");
    project.commit({ "theirs.txt": "theirs\n" });
    project.git("tag", "--annotate", "--message=One", "v1");
    project.git("switch", "work");
    for (const given of ["main", "v1", "HEAD~", base.slice(0, 10)]) {
      expect(rangeOf(await project.change(given))).toEqual({ base, commits });
    }
  });

  test.each(["nowhere", "--all", "HEAD~9", "main..work", "HEAD:a.txt", "HEAD\nHEAD", "@{upstream}"])(
    "%j is refused by name",
    async (given) => {
      const project = repository();
      branchFrom(project, { "a.txt": "a\n" });
      await expect(project.change(given)).rejects.toThrow(`--base ${JSON.stringify(given)} names no commit`);
    },
  );

  test("that shares no history is refused", async () => {
    const project = repository();
    project.commit({ "a.txt": "a\n" });
    project.git("switch", "--orphan", "pages");
    project.commit({ "b.txt": "b\n" });
    await expect(project.change("main")).rejects.toThrow(/shares no history/);
  });
});

test("no repository, no commit and no git each get their own advice", async () => {
  await expect(repository({ git: false }).change()).rejects.toThrow(/not in a git repository/);
  const project = repository();
  await expect(project.change()).rejects.toThrow(/no commits on this branch/);
  process.env.PATH = project.home;
  await expect(project.change()).rejects.toThrow(/git was not found/);
});

test("uncommitted work is named in a warning and stays out of the diff, and our own files do not count", async () => {
  const project = repository();
  branchFrom(project, { "a.txt": "a\n" });
  project.commit({ "a.txt": "committed\n" });
  for (const own of [".xp-gate/reviews/x", ".sprint-state/y", ".code-walkthrough-result.json"]) project.write(own, "");
  expect((await project.change()).warnings).toEqual([]);
  project.write("a.txt", "uncommitted\n");
  project.write("新 file.txt", "new\n");
  const change = await project.change();
  expect(change.warnings).toEqual([expect.stringMatching(/uncommitted changes \(a.txt, 新 file.txt\).*not reviewed/)]);
  expect(change.files).toMatchObject([{ hunks: [{ lines: ["-a", "+committed"] }] }]);
});
