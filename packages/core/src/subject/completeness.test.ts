import { expect, test } from "vitest";
import { completenessOf } from "./completeness.js";

const BODY = "The service keeps each session in the database, and drops it after one hour without a request.";

test.for([
  [`# Sessions\n${BODY}`, "complete"],
  [`Sessions\n========\n${BODY}`, "complete"],
  [`== Sessions\n${BODY}`, "complete"],
  [`<h2>Sessions</h2><p>${BODY}</p>`, "complete"],
  [`---\ntitle: x\n---\n${BODY}`, "complete"],
  [`AC-1: ${BODY}`, "complete"],
  [`# Sessions\n${BODY}\nTODO: choose the database.`, "complete"],
  [`一、会话\n${"服务把每个会话保存在数据库里，一小时没有请求就删除。".repeat(3)}`, "complete"],
  [BODY, "partial"],
  ["# Sessions\nShort.", "partial"],
  ["# Sessions and their many limits\nTODO\n\n## Storage of the sessions\nTBD\n\n## Risks\n[fill in]", "partial"],
  [" \n", "none"],
  ["/delphi-review", "none"],
  ["Review this design, please!", "none"],
  ["启动delphi评审", "none"],
  ["What does delphi do when two seats disagree?", "none"],
])("%j is %s", ([text, input]) => {
  expect(completenessOf(text, "design")).toBe(input);
});

test("any real statement is complete in requirements mode", () => {
  expect(completenessOf("用户可以注销", "requirements")).toBe("complete");
  expect(completenessOf("review the requirements", "requirements")).toBe("none");
});
