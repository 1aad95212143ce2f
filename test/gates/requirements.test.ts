import { createHash } from "node:crypto";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { verifyRequirements } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { projectWithPanel } from "../support/project.js";
import { CONSENSUS, closed, gatedProject, OPEN, REQUIRE, REQUIREMENTS, STATEMENT } from "./evidence.js";

const VECTOR = "7f650ddf715ebe75ca0317efa1e8618ae39d2c0bafea7a6f85aacfdbf3735a5f";

test("the published hash holds, in either case, for its own day alone", async () => {
  const { project, root, approved } = await gatedProject();
  await approved(REQUIRE);
  const written = project.json(REQUIREMENTS);
  const judged = (requirements_hash, timestamp) => {
    project.write(REQUIREMENTS, { ...written, requirements_hash, timestamp });
    return verifyRequirements(root);
  };
  expect(judged(VECTOR, "2026-07-25T00:00:00Z")).toEqual(OPEN);
  expect(judged(VECTOR.toUpperCase(), "2026-07-25T23:59:59Z")).toEqual(OPEN);
  expect(judged(VECTOR, "2026-07-26T00:00:00Z")).toEqual(closed(/does not recompute/));
});

test("the hash takes the context's exact text, with its mark and line ends, and the date in UTC", async () => {
  const { project, root, approved } = await gatedProject();
  const context = "\ufeff# 术语\r\n用户: a person with an account  \r\n";
  project.write("docs/术语.md", context);
  await approved([...REQUIRE, "--context", "../docs/术语.md"], { cwd: join(root, "src"), env: { TZ: "Etc/GMT-14" } });
  const { requirements_hash, timestamp, context_file_used } = project.json(REQUIREMENTS);
  expect(context_file_used).toBe("docs/术语.md");
  expect(timestamp).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  expect(requirements_hash).toBe(
    createHash("sha256")
      .update(STATEMENT + context + timestamp.slice(0, 10))
      .digest("hex"),
  );
  expect(verifyRequirements(root)).toEqual(OPEN);
  project.write("docs/术语.md", context.replaceAll("\r", ""));
  expect(verifyRequirements(root)).toEqual(closed(/docs\/术语.md has changed/));
});

test("the context path is relative, names a regular file, and stays inside the project", async () => {
  const { project, root, approved } = await gatedProject();
  for (const path of ["CONTEXT.md", "../outside.md", "../my 项目 2/CONTEXT.md", "..inside.md"])
    project.write(path, "Terms");
  symlinkSync("CONTEXT.md", join(root, "inner-link.md"));
  symlinkSync("../outside.md", join(root, "outer-link.md"));
  symlinkSync("..", join(root, "up"));
  await approved(REQUIRE);
  const written = project.json(REQUIREMENTS);
  for (const [path, expected] of [
    ["inner-link.md", OPEN],
    ["..inside.md", OPEN],
    [join(root, "CONTEXT.md"), closed(/is not a relative path/)],
    ["../outside.md", closed(/leaves the project/)],
    ["../my 项目 2/CONTEXT.md", closed(/leaves the project/)],
    ["outer-link.md", closed(/leaves the project/)],
    ["up/outside.md", closed(/leaves the project/)],
    ["src", closed(/is not a regular file/)],
    ["gone.md", closed(/does not exist/)],
    [null, closed(/does not recompute/)],
  ]) {
    project.write(REQUIREMENTS, { ...written, context_file_used: path });
    expect.soft(verifyRequirements(root), path).toEqual(expected);
  }
  for (const path of ["../outside.md", "outer-link.md", "src"]) {
    expect.soft(await project.review([...REQUIRE, "--context", path]), path).toMatchObject({ code: 2 });
  }
});

test("gaps replace an approval, and are written as strings", async () => {
  const { project, root, approved, rejected } = await gatedProject();
  await approved(REQUIRE);
  await rejected([...REQUIRE, "--fresh"]);
  const evidence = project.json(REQUIREMENTS);
  expect(evidence).toMatchObject({ verdict: "GAPS_FOUND", round: 1, escalation_needed: false });
  expect(evidence.gaps_found[0]).toContain("It is unsafe");
  expect(verifyRequirements(root)).toEqual(closed(/verdict is "GAPS_FOUND"/));
  expect(project.exists(CONSENSUS)).toBe(false);
});

test("a later commit closes the gate, and the same review opens it again with no call", async () => {
  const { project, provider, root, approved } = await gatedProject();
  await approved(REQUIRE);
  project.commit({});
  expect(verifyRequirements(root)).toEqual(closed(/but HEAD is/));
  await approved(REQUIRE);
  expect([verifyRequirements(root), provider.calls.length]).toEqual([OPEN, 3]);
  rmSync(join(root, ".git"), { recursive: true });
  expect(verifyRequirements(root)).toEqual(closed(/but HEAD is no commit/));
});

test("no approval is written without a HEAD", async () => {
  const { project } = await projectWithPanel();
  const result = await project.review(REQUIRE);
  expect(result).toMatchObject({ verdict: "APPROVED", evidence: [] });
  expect(result.warnings.join()).toContain("needs a HEAD commit");
  expect(project.exists(".sprint-state")).toBe(false);
});
