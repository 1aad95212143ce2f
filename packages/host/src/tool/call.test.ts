import { expect, test } from "vitest";
import { hold, modelsAsked, REVIEW } from "../../../../test/hosts/scenarios.js";
import { projectWithPanel } from "../../../../test/support/project.js";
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
