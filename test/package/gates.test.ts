import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, projectWithPanel } from "../support/project.js";
import { run } from "./stranger.js";

test("the gates are one small file, which answers with no other file beside it", async () => {
  expect(statSync(BIN).size).toBeLessThan(400_000);
  const { project } = await projectWithPanel();
  const alone = join(project.top, "gates.cjs");
  copyFileSync(BIN, alone);
  const verify = () => run(process.execPath, [alone, "verify", "build"], { cwd: project.root, env: project.env });
  expect(await verify()).toMatchObject({ code: 1, stderr: "" });
  await project.review(["design.md"]);
  expect(await verify()).toMatchObject({ code: 0, stdout: "The build gate is open.\n" });
});
