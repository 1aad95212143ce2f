import { expect, test } from "vitest";
import { requestOf } from "../../packages/host/src/tool/request.js";
import { textForAgent } from "../../packages/host/src/tool/wording.js";
import { EVAL, FAULTY, pushedProject } from "../history/pushed-project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { objectingTo } from "../walkthrough/panel.js";

const stepOf = (result) => /^Next step: (.*)/m.exec(textForAgent(result))[1];

async function faulty(config = {}) {
  const pushed = await pushedProject(config);
  pushed.project.commit(FAULTY);
  pushed.provider.script = objectingTo(EVAL);
  return pushed;
}

test.for([
  ["--fix", {}, ["--fix"]],
  ["the config's fix", { fix: true }, []],
])("with %s the agent fixes what all seats uphold, reviews again, and lists its changes", async ([, config, flags]) => {
  const { project, walk } = await faulty(config);
  const rejected = await walk(flags);
  expect(rejected.fix).toBe("continue");
  expect(stepOf(rejected)).toMatch(
    /uphold F1. Without asking the user, fix the code, commit.*`addressed` and `fix`.*design or the scope/,
  );
  expect(stepOf(rejected)).not.toContain("Ask the user before any change");
  expect(project.git("status", "--porcelain", "--untracked-files=no")).toBe("");
  project.commit({ "a.js": "start();\nend();\n" });
  const approved = await walk([...flags, "--addressed", "F1: removed"]);
  expect([approved.fix, stepOf(approved)]).toEqual([
    "done",
    expect.stringMatching(/^Tell the user.*List for the user each change/),
  ]);
});

test("without it the agent asks first, and so it does on a colleague's work", async () => {
  const { project, walk } = await faulty();
  expect(stepOf(await walk())).toContain("Ask the user before any change");
  project.git("switch", "main");
  const theirs = await walk(["--fix", "--head", "work"]);
  expect([theirs.fix, stepOf(theirs)]).toEqual([undefined, expect.stringContaining("Ask the user")]);
});

test("it stops at a disputed blocker", async () => {
  const { provider, walk } = await faulty();
  provider.script = (call) => {
    if (call.round === 1)
      return refuse([blocker("Runs input", EVAL), ...(call.role === "technical" ? [blocker("Ends", "end();")] : [])]);
    const positions = call.ballot.map((id) => ({
      id,
      stance: id === "F1" || call.role === "technical" ? "agree" : "disagree",
      reason: "So.",
    }));
    return { ...vote(call, "agree"), positions };
  };
  const result = await walk(["--fix"]);
  expect([result.fix, stepOf(result)]).toEqual([
    "disputed",
    expect.stringMatching(/^Fix F1,.*Stop there: the seats dispute F\d.*list what you have changed/),
  ]);
});

test("it stops at an escalation", async () => {
  const { project, walk } = await faulty({ fix: true });
  for (const time of [1, 2, 3, 4]) {
    expect((await walk()).fix).toBe("continue");
    project.commit({ "b.js": `attempt(${time});\n` });
  }
  const result = await walk();
  expect([result.fix, stepOf(result)]).toEqual([
    "escalation",
    expect.stringMatching(/hand it to a person.*List for the user/),
  ]);
});

test.for([
  ["/delphi-review --fix", {}],
  ["--fix --uncommitted", { uncommitted: true }],
  ["/delphi-review --uncommitted --fix", { uncommitted: true }],
  ["/delphi-review --mode code-walkthrough --fix", { mode: "code-walkthrough" }],
])("the subject %j asks for it", ([subject, rest]) => {
  expect(requestOf({ subject }, process.cwd())).toMatchObject({ fix: true, text: undefined, ...rest });
});

test("--fix alone is a walkthrough, and a text that mentions it is not", async () => {
  const { project } = await faulty();
  expect(await project.review(["--fix"])).toMatchObject({ mode: "code-walkthrough", fix: "continue" });
  expect(requestOf({ subject: "The linter runs with --fix on save." }, process.cwd()).fix).toBeUndefined();
});
