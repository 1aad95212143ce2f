import { join } from "node:path";
import { expect, test } from "vitest";
import { put } from "../../../test/setup/machine.js";
import { scratchFolder } from "../../../test/support/project.js";
import { checkSessionLogs } from "./session-logs.js";

const event = (type: string, turn: string, data: object) =>
  `${JSON.stringify({ type, ids: { turn_id: turn }, data })}\n`;
const request = (turn: string, model: string) => event("model.response.completed", turn, { model });

test("counts the models that were called, not those that a turn asked for, and tells the subagents' apart", () => {
  const home = scratchFolder();
  const log = [
    event("turn.started", "main", { model: "auto", is_subagent: false }),
    request("main", "qfmodel"),
    event("turn.started", "sub", { model: "gfmodel", is_subagent: true }),
    request("sub", "qfmodel"),
    request("main", "dfmodel"),
    '{"type":"model.response.completed","data":{"mod',
  ];
  put(join(home, "logs/sessions/-work-my-app/1/segments/a.jsonl"), log.join(""));
  put(join(home, "logs/sessions/-work-my-app-2/1/segments/a.jsonl"), request("main", "other"));
  expect(checkSessionLogs(home, "/work/my app")[0]?.text).toContain(
    "here: qfmodel (2), dfmodel (1). By subagents: qfmodel (1).",
  );
  expect(checkSessionLogs(home, "/elsewhere")[0]?.text).toMatch(/in other projects: .*other \(1\)/);
  expect(checkSessionLogs(join(home, "none"), "/elsewhere")[0]?.text).toContain("no model call");
});
