import { expect, test } from "vitest";
import { projectWithPanel } from "../support/project.js";
import { approve, fail, stream } from "../support/provider.js";

test.for([
  ["model-b", "is not kept", "model-a"],
  ["vendor/Model-B-2026-07-25", "is not kept", "model-a"],
  ["model-b.1", "is kept", "model-b.1"],
])("while the seat on model-b has failed, another seat's reply from %s %s", async ([model, , counted]) => {
  const { project, provider } = await projectWithPanel((call) => {
    if (call.role === "architecture") stream(call, JSON.stringify(approve()), { model });
    if (call.role === "technical") fail(call, 401, "Incorrect API key provided");
  });
  expect(await project.review(["design.md"])).toMatchObject({ verdict: "PROCESS_BLOCK" });
  provider.script = () => undefined;
  const result = await project.review(["design.md"]);
  expect(result.verdict).toBe("APPROVED");
  expect(result.experts.map((expert) => expert.resolved_model)).toEqual([counted, "model-b", "model-c"]);
});
