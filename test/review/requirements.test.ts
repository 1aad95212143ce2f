import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectWithPanel } from "../support/project.js";
import { approve, blocker, configFor } from "../support/provider.js";

const EVIDENCE = ".sprint-state/phase-outputs/requirements-reviewed.json";
const GAP = blocker("How long is a reset link valid?", "密码重置");
const findsGap = ({ role }) => (role === "technical" ? approve({ verdict: "GAPS_FOUND", findings: [GAP] }) : approve());

async function requirements(script) {
  const { project, provider } = await projectWithPanel(script);
  project.commit({});
  const ask = (version, ...more) =>
    project.review(["--mode", "requirements", "--text", `支持密码重置 ${version}`, ...more]);
  return { project, provider, ask };
}

test("each call is one round, shows the earlier gaps, and the fifth that fails escalates", async () => {
  const { project, provider, ask } = await requirements(findsGap);
  for (let count = 1; count <= 6; count++) {
    const result = await ask(count);
    expect(result).toMatchObject({ code: 1, verdict: "GAPS_FOUND", rounds_used: count, escalation_needed: count >= 5 });
    expect(provider.calls).toHaveLength(3 * count);
    expect(provider.calls.at(-1).round).toBe(Math.min(count, 5));
    expect(provider.calls.at(-1).prompt.includes(GAP.title)).toBe(count > 1);
    expect(project.json(EVIDENCE)).toMatchObject({
      round: Math.min(count, 5),
      gaps_found: [expect.stringContaining(GAP.title)],
    });
  }
  expect((await project.run(["verify", "requirements"])).code).toBe(1);
});

test("an approval opens the gate and resets the count", async () => {
  const { project, provider, ask } = await requirements(findsGap);
  await ask(1);
  provider.script = () => approve();
  expect(await ask(2)).toMatchObject({ code: 0, rounds_used: 2, findings: [{ status: "resolved" }] });
  expect((await project.run(["verify", "requirements"])).code).toBe(0);
  expect((await project.run(["verify", "build"])).code).toBe(1);
  provider.script = findsGap;
  expect((await ask(3)).rounds_used).toBe(1);
  expect((await project.run(["verify", "requirements"])).code).toBe(1);
});

test("the count belongs to the branch, and neither an old statement, a new seat nor --fresh resets it", async () => {
  const { project, provider, ask } = await requirements(findsGap);
  await ask(1);
  await ask(2);
  expect((await ask(1)).reused).toBe(true);
  project.git("switch", "--create", "other");
  expect((await ask("elsewhere")).rounds_used).toBe(1);
  project.git("switch", "main");
  project.write(".delphi-config.json", configFor(provider.url, { models: ["x", "y", "z"] }));
  expect(await ask(3)).toMatchObject({ rounds_used: 3 });
  expect((await ask(4, "--fresh")).error.message).toContain("confirmed on a terminal");
  expect((await ask(5)).rounds_used).toBe(4);
});

test("CONTEXT.md is shown and hashed, and a context file must stay inside the project", async () => {
  const { project, provider, ask } = await requirements();
  project.write("CONTEXT.md", "\ufeffA reset link is single-use.\r\n");
  await ask(1);
  expect(provider.calls[0].prompt).toContain("single-use");
  expect(project.json(EVIDENCE).context_file_used).toBe("CONTEXT.md");
  expect((await project.run(["verify", "requirements"])).code).toBe(0);
  symlinkSync(join(project.home, ".gitconfig"), join(project.root, "terms.md"));
  expect(await ask(2, "--context", "terms.md")).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining("inside the project") },
  });
});

test("with no commit an approval writes no evidence, and after the first commit it does, with no call", async () => {
  const { project, provider } = await projectWithPanel();
  const args = ["--mode", "requirements", "--text", "Users can sign out."];
  expect(await project.review(args)).toMatchObject({
    evidence: [],
    warnings: expect.arrayContaining([expect.stringContaining("HEAD")]),
  });
  const head = project.commit({});
  await project.review(args);
  expect(project.json(EVIDENCE).head_commit).toBe(head);
  expect(provider.calls).toHaveLength(3);
});
