import { guardPush } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import { closed, gatedProject, OPEN, rejecting, WALK } from "../gates/evidence.js";
import { vote } from "../support/provider.js";
import { objectingTo, subjectOf } from "../walkthrough/panel.js";
import { addRemote } from "../walkthrough/repository.js";
import { remindedOf, waiveIn } from "./panel.js";
import { EVAL, FAULTY, pushedProject } from "./pushed-project.js";

const GUARD = "check(user);";
const GUARDED = { "g.js": `${GUARD}\nremove(all);\n` };
const REPLACED = { faulty: FAULTY, script: objectingTo(EVAL), fix: { "a.js": "start();\nparse(input);\nend();\n" } };
const FAULTS = Object.entries({
  "a line that was replaced": REPLACED,
  "a line that was made safe in another file": { ...REPLACED, fix: { "s.js": "sandbox();\n" } },
  "a guard's removal that was undone": {
    faulty: { "g.js": "remove(all);\n" },
    script: objectingTo(GUARD),
    fix: GUARDED,
  },
});
const REFUSED = closed(/text that review \S+ rejected: F1 Unsafe/);

/** The branch is pushed with a fault, a harmless commit at which the panel rejected it, and the approved fix. */
async function fixedAndPushed(branch, { faulty, script, fix } = REPLACED) {
  const pushed = await pushedProject({}, GUARDED);
  const { project, provider, walk } = pushed;
  project.git("switch", branch);
  project.commit(faulty);
  project.commit({ "b.js": "more();\n" });
  provider.script = script;
  expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  project.commit(fix);
  provider.script = (call) => vote(call, "resolved");
  expect((await walk()).verdict).toBe("APPROVED");
  project.git("push", "origin", branch);
  return { ...pushed, force: (commit = "HEAD") => pushed.gate([commit, `refs/heads/${branch}`]) };
}

describe.for(["main", "work"])("a forced push to %s", (branch) => {
  test.for(FAULTS)("cannot go back to %s, alone or below an approved commit", async ([, fault]) => {
    const { project, walk, force } = await fixedAndPushed(branch, fault);
    expect(await force("HEAD~2")).toEqual(REFUSED);
    expect(await force("HEAD~3")).toEqual(OPEN);
    project.git("reset", "--hard", "HEAD~1");
    project.commit({ "c.js": "other();\n" });
    expect((await walk()).verdict).toBe("APPROVED");
    expect(await force()).toEqual(REFUSED);
  });

  test.for([
    ["moved", FAULTY["a.js"]],
    ["moved among other lines", `one();\n${EVAL}\ntwo();\n`],
  ])("cannot go back to a short line that is then %s", async ([, text]) => {
    const { project, provider, walk, force } = await fixedAndPushed(branch);
    project.git("reset", "--hard", "HEAD~1");
    project.git("rm", "a.js");
    project.commit({ "moved.js": text });
    provider.script = remindedOf(EVAL);
    await walk();
    expect(await force()).toEqual(closed(/F1 Unsafe/));
  });

  test("cannot go back to a rejected commit whose blocker quotes nothing", async () => {
    const { force } = await fixedAndPushed(branch, { ...REPLACED, script: rejecting });
    expect(await force("HEAD~1")).toEqual(closed(/ended in REQUEST_CHANGES: F1 It is unsafe/));
  });

  test.for(FAULTS)("may drop later work, or reword the fix of %s", async ([, fault]) => {
    const { project, walk, force } = await fixedAndPushed(branch, fault);
    project.commit({ "c.js": "other();\n" });
    project.git("push", "origin", branch);
    project.git("reset", "--hard", "HEAD~1");
    expect(await force()).toEqual(OPEN);
    project.git("commit", "--amend", "--message=Reworded");
    // A fix that leaves the line standing is known only by the commit that the seats read it in.
    await walk(fault.fix["s.js"] ? ["--base", "HEAD~3"] : []);
    expect(await force()).toEqual(OPEN);
  });

  /** Gone back to the fault, with seats that uphold it for as long as they see it with no sandbox. */
  async function refusedAtFault() {
    const pushed = await fixedAndPushed(branch);
    pushed.project.git("reset", "--hard", "HEAD~2");
    const isUnsafe = (text) => text.includes(`+${EVAL}`) && !text.includes("sandbox");
    pushed.provider.script = (call) => vote(call, isUnsafe(subjectOf(call)) ? "agree" : "resolved");
    const [, flags] = /Run `xp-gate review --mode code-walkthrough (--base \w+)`/.exec((await pushed.force()).reason);
    return { ...pushed, withBase: flags.split(" ") };
  }

  test("passes after one review of a fix that replaces the line", async () => {
    const { project, walk, force } = await refusedAtFault();
    project.commit({ "a.js": "start();\nlookUp(input);\nend();\n" });
    expect((await walk()).verdict).toBe("APPROVED");
    expect(await force()).toEqual(OPEN);
  });

  test("passes after one review, with the refusal's base, of a fix that keeps the line", async () => {
    const { project, walk, force, withBase } = await refusedAtFault();
    project.commit({ "s.js": "sandbox();\n" });
    expect(await force()).toEqual(REFUSED);
    expect((await walk(withBase)).verdict).toBe("APPROVED");
    expect(await force()).toEqual(OPEN);
  });

  test("passes after a waiver, and each refusal on the way names the base", async () => {
    const { root, walk, force, withBase } = await refusedAtFault();
    expect((await walk(withBase)).verdict).toBe("REQUEST_CHANGES");
    await waiveIn(root, "F1");
    expect(await force()).toEqual(closed(withBase.join(" ")));
    expect((await walk(withBase)).verdict).toBe("APPROVED");
    expect(await force()).toEqual(OPEN);
  });
});

test("a fault in the very first commit cannot be gone back to, and the refusal's command reads it", async () => {
  const { project, provider, root, approved } = await gatedProject();
  const first = project.commit(FAULTY);
  provider.script = objectingTo(EVAL);
  expect((await project.review(WALK)).verdict).toBe("REQUEST_CHANGES");
  const fixed = project.commit(REPLACED.fix);
  await approved(WALK);
  addRemote(project);
  project.git("push", "origin", "main");
  project.git("reset", "--hard", first);
  const { reason } = await guardPush(root, { remote: "origin", url: "", refs: `x ${first} refs/heads/main ${fixed}` });
  provider.script = remindedOf(EVAL);
  const { failed_issues } = await project.review([...WALK, .../--base \w+/.exec(reason)[0].split(" ")]);
  expect(failed_issues).toMatchObject([{ id: "F1", file: "a.js" }]);
});

test("a rebase is not refused for rejected text that the default branch already has", async () => {
  const { project, provider, walk, gate, reject } = await pushedProject();
  project.commit({ "b.js": "more();\n" });
  project.git("push", "origin", "work");
  project.git("switch", "main");
  project.commit(FAULTY);
  await reject();
  project.git("push", "origin", "main");
  project.git("rebase", "main", "work");
  provider.script = () => undefined;
  await walk();
  expect(await gate(["work"])).toEqual(OPEN);
});

test("a vote on a fault that stands beside a change does not make the store forget its words", async () => {
  const { project, provider, walk, gate } = await fixedAndPushed("main");
  project.git("reset", "--hard", "HEAD~1");
  project.commit({ "a.js": FAULTY["a.js"].replace("end();", "more();\nend();") });
  provider.script = (call) => vote(call, "agree");
  expect((await walk()).failed_issues).toMatchObject([{ id: "F1", line: 2 }]);

  project.git("switch", "--create", "copy", "HEAD~3");
  project.commit({ "copy.js": `${EVAL}\n` });
  provider.script = remindedOf(EVAL);
  expect((await walk()).verdict).toBe("REQUEST_CHANGES");
  expect((await gate(["copy"])).ok).toBe(false);
});
