import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BIN, DESIGN, projectWithPanel } from "../support/project.js";
import { fail, refuse } from "../support/provider.js";
import { PLAIN_TEXT } from "./scripts.js";

const FLAGS = ["--expert", "technical", "--input", DESIGN, "--round", "2", "--config", ".delphi-config.json"];

test("expert asks one seat, prints its record and writes nothing", async () => {
  const { project, provider } = await projectWithPanel(() => refuse([PLAIN_TEXT]));
  const { code, stdout } = await project.run(["expert", ...FLAGS]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    id: "Expert B",
    round: 2,
    resolved_model: "model-b",
    major_concerns: [PLAIN_TEXT.title],
  });
  expect(provider.calls.map(({ role, step }) => [role, step])).toEqual([["technical", "round-2"]]);
  expect([".git/xp-gate", ".sprint-state"].filter(project.exists)).toEqual([]);
});

test("it is also installed as delphi-external-review", async () => {
  const { project } = await projectWithPanel();
  const command = BIN.replace("xp-gate.cjs", "delphi-external-review.cjs");
  const { stdout } = await promisify(execFile)(process.execPath, [command, ...FLAGS], {
    cwd: project.root,
    env: project.env,
  });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "APPROVED", result_type: "delphi_expert_result" });
});

test("a failed seat exits 3 with no record", async () => {
  const { project } = await projectWithPanel((call) => fail(call, 401, "Bad key"));
  expect(await project.run(["expert", ...FLAGS])).toMatchObject({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining("Seat B"),
  });
});
