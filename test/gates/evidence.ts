import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { projectWithPanel, REPOSITORY } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";

export const CONSENSUS = ".sprint-state/delphi-reviewed.json";
export const DESIGN_EVIDENCE = ".sprint-state/phase-outputs/design-reviewed.json";
export const SPECIFICATION_FILE = ".sprint-state/phase-outputs/specification.yaml";
export const REQUIREMENTS = ".sprint-state/phase-outputs/requirements-reviewed.json";
export const WALKTHROUGH = ".code-walkthrough-result.json";
export const SPRINT = ".sprint-state/sprint-state.json";

export const STATEMENT = "实现用户注册流程，支持邮箱验证和密码重置";
export const WALK = ["--mode", "code-walkthrough"];
export const REQUIRE = ["--mode", "requirements", "--text", STATEMENT];

export const fixture = (name) => readFileSync(join(REPOSITORY, "test/fixtures/evidence", name), "utf8");

/** A panel that sends every subject back. */
export const rejecting = (call) => (call.ballot.length ? vote(call, "agree") : refuse([blocker("It is unsafe", "")]));

/** A project with a panel and one commit. Gates that the test calls in its own process see the project's HOME. */
export async function gatedProject(config = {}) {
  const { project, provider } = await projectWithPanel(undefined, config);
  for (const [name, value] of Object.entries({ ...project.env, XDG_CONFIG_HOME: "" })) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  // Fixed dates give the commit the id that the fixtures name.
  const dates = { GIT_AUTHOR_DATE: "2026-07-25T08:00:00Z", GIT_COMMITTER_DATE: "2026-07-25T08:00:00Z" };
  Object.assign(project.env, dates);
  project.commit({ "src/app.js": "export const limit = 5;\n" }, "Start");
  const decide =
    (script, verdicts) =>
    async (args, options = {}) => {
      provider.script = script;
      const result = await project.review(args, options);
      expect(verdicts, JSON.stringify(result)).toContain(result.verdict);
      return result;
    };
  return {
    project,
    provider,
    root: project.root,
    approved: decide(() => undefined, ["APPROVED"]),
    rejected: decide(rejecting, ["REQUEST_CHANGES", "GAPS_FOUND"]),
  };
}

export const OPEN = { ok: true, warnings: [] };
export const closed = (reason) => ({ ok: false, reason: expect.stringMatching(reason) });

/** Sets the clock of the gates that the test calls in its own process. */
export function setClock(time) {
  vi.setSystemTime(time);
  onTestFinished(() => void vi.useRealTimers());
}
