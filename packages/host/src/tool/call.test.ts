import { isRejection } from "@xp-gate/core";
import { expect, test } from "vitest";
import { hold, modelsAsked, REVIEW } from "../../../../test/hosts/scenarios.js";
import { DESIGN, projectWithPanel } from "../../../../test/support/project.js";
import { blocker, refuse, vote } from "../../../../test/support/provider.js";
import { callTool } from "./call.js";

test("a drained review stores the answers in flight and starts no call, and the next call goes on from there", async () => {
  const { project, provider } = await projectWithPanel();
  const { arrived, release } = hold(provider);
  const left = new AbortController();
  const first = callTool(REVIEW, { cwd: project.root, signal: left.signal, departure: () => "drain" });
  await arrived;
  left.abort();
  release();
  expect((await first).verdict).toBe("PROCESS_BLOCK");
  expect(provider.calls).toHaveLength(3);

  const second = await callTool(REVIEW, { cwd: project.root, signal: new AbortController().signal });
  expect(second.verdict).toBe("APPROVED");
  expect(modelsAsked(provider)).toHaveLength(3);
});

test("a call that arrives while a review drains gets the verdict", async () => {
  const { project, provider } = await projectWithPanel();
  const { arrived, release } = hold(provider);
  const left = new AbortController();
  void callTool(REVIEW, { cwd: project.root, signal: left.signal, departure: () => "drain" });
  await arrived;
  left.abort();
  const second = callTool(REVIEW, { cwd: project.root, signal: new AbortController().signal });
  release();
  expect((await second).verdict).toBe("APPROVED");
  expect(provider.calls).toHaveLength(4);
});

const call = (project, sent) => callTool(sent, { cwd: project.root, signal: new AbortController().signal });
const rejecting = (asked) => (asked.round === 1 ? refuse([blocker("Unsafe", "plain text")]) : vote(asked, "agree"));

test.each([
  ["a file", { subject: "design.md" }],
  ["inline text", { subject: DESIGN }],
  ["requirements", { subject: "Keep passwords in plain text", mode: "requirements" }],
])("a re-review of %s that is called again, while it runs and after, is paid for once", async (_name, sent) => {
  const { project, provider } = await projectWithPanel(rejecting);
  const [, reviewId] = /^Review (\S+)/m.exec((await call(project, sent)).text);
  // On unchanged text a blocker gets one ballot, so a second answer to it costs nothing.
  for (const [again, calls] of [
    [{ addressed: "F1: it is a test system", reviewId }, 3],
    [{ addressed: "F1: see the limits" }, 0],
  ]) {
    provider.calls.length = 0;
    const ask = () => call(project, { ...sent, ...again });
    const results = [...(await Promise.all([ask(), ask()])), await ask()];
    expect(results.filter(({ verdict }) => !isRejection(verdict))).toEqual([]);
    expect(provider.calls).toHaveLength(calls);
  }
});

test("the agent is told of parameters, not flags, and of what is the user's to decide", async () => {
  const { project, provider } = await projectWithPanel(rejecting);
  const head = project.commit({ "a.js": "1\n" });
  const told = async (sent, words) => {
    const { text } = await call(project, sent);
    expect(text).toContain(words);
    expect(text).not.toMatch(/--\w/);
  };
  await told(
    REVIEW,
    "missing acceptance criteria. Once they agree: Fix the blockers, and review again with `addressed`.",
  );
  await told(REVIEW, "reused");
  await told({ ...REVIEW, base: "main" }, "`mode` set to code-walkthrough");
  await told({ mode: "code-walkthrough", base: head }, "an earlier start with `base`.");
  await told({ mode: "code-walkthrough", base: "absent" }, '`base` "absent" names no commit');
  await told({ mode: "requirements" }, "as a file or as text.");
  provider.script = (asked) => (asked.round > 0 ? vote(asked, "disagree") : undefined);
  await told({ ...REVIEW, addressed: "F1: a test system" }, "wait for their word before you build");
});
