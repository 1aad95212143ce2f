import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { deferred } from "./agent.js";
import { MODELS } from "./drivers.js";

export const DESIGN_EVIDENCE = ".sprint-state/phase-outputs/design-reviewed.json";
export const REVIEW = { subject: "design.md" };

export const modelsAsked = (provider, round = 1) =>
  provider.calls.flatMap((call) => (call.round === round ? call.model : [])).sort();

export function expectApproval(text, { project, provider }) {
  expect(text).toMatch(/^\[DelphiReview\]\n/);
  expect(text).toContain("consensus_ratio=3/3");
  expect(modelsAsked(provider)).toEqual(MODELS);
  const evidence = project.json(DESIGN_EVIDENCE);
  expect(evidence.verdict).toBe("APPROVED");
  expect(evidence.experts.map((expert) => expert.requested_model)).toEqual(MODELS);
  return evidence;
}

/** Keeps the first round of these models waiting. `arrived` gives their calls once all have come. */
export function hold(provider, models = MODELS) {
  const [arrived, released] = [deferred(), deferred()];
  const held = [];
  provider.script = (call) => {
    if (call.round !== 1 || !models.includes(call.model)) return undefined;
    if (held.push({ closed: once(call.response, "close") }) === models.length) arrived.resolve(held);
    return released.promise;
  };
  return { arrived: arrived.promise, release: () => released.resolve(undefined) };
}

/**
 * What the tool does in every host. `start` is one of the drivers, `prepare` makes the project with its panel, and
 * `xpGate` is the command under test.
 */
export function toolScenarios(start, { prepare = projectWithPanel, xpGate = undefined } = {}) {
  async function begin(context) {
    const setting = { ...(await prepare()), xpGate };
    return { ...setting, host: await start(context, setting) };
  }

  test("one call asks three models and writes the evidence, and the next asks none", async (context) => {
    const { host, project, provider } = await begin(context);
    const text = await host.call(REVIEW).text;
    expectApproval(text, { project, provider });
    expect(project.exists(/\.xp-gate\/reviews\/\S+\w/.exec(text)[0])).toBe(true);

    const again = await host.call({ files: "design.md", subject: null, addressed: "", maxRounds: "5" }).text;
    expect(again).toContain("APPROVED");
    expect(provider.calls).toHaveLength(4);
  });

  test("a rejected design is approved once it has been addressed", async (context) => {
    const { host, project, provider } = await begin(context);
    const finding = blocker("密码以明文保存", "Passwords are stored in plain text.");
    provider.script = (call) => (call.round === 1 ? refuse([finding]) : vote(call, "agree"));
    const rejection = await host.call(REVIEW).text;
    for (const part of ["REQUEST_CHANGES", "密码以明文保存", "design.md:5"]) expect(rejection).toContain(part);
    expect(project.exists(DESIGN_EVIDENCE)).toBe(false);

    provider.calls.length = 0;
    provider.script = (call) => (call.round > 0 ? vote(call, "resolved") : undefined);
    project.write("design.md", DESIGN.replace("in plain text", "as Argon2 hashes"));
    expect(await host.call({ ...REVIEW, addressed: "F1: now hashed" }).text).toContain("APPROVED");
    expect(modelsAsked(provider, 2)).toEqual(MODELS);
    expect(provider.calls[0].prompt).toContain("F1: now hashed");
    expect(project.exists(DESIGN_EVIDENCE)).toBe(true);
  });

  test("the parameters are optional and described, and a bad call costs nothing", async (context) => {
    const { host, project, provider } = await begin(context);
    const { properties, required = [] } = (await host.tool()).parameters;
    expect(required).toEqual([]);
    expect(Object.keys(properties).join(" ")).toBe(
      "subject addressed maxRounds mode files base level context findings reviewId cwd writeEvidence",
    );
    expect(properties.maxRounds).toMatchObject({ description: expect.stringContaining("1 to 5") });
    expect(properties.mode.enum).toEqual(["design", "code-walkthrough", "requirements"]);

    const blocked = async (args, cause) => {
      const text = await host.call(args).text;
      expect(text).toMatch(/^\[DelphiReview:BLOCKED\]\n/);
      expect(text).toContain(cause);
      expect(text.length).toBeLessThan(1000);
    };
    await blocked({ subject: "run delphi" }, "BLOCKED");
    await blocked({ subject: "docs/absent.md" }, "no file docs/absent.md");
    await blocked({ ...REVIEW, maxRounds: 9 }, "maxRounds must be");
    for (const config of [".delphi-config.json", "opencode.json"]) rmSync(join(project.root, config), { force: true });
    // OpenCode reads its config once.
    await host.reload?.();
    await blocked(REVIEW, "xp-gate init");
    expect(provider.calls).toEqual([]);
  });

  test("a cancel closes the calls in flight and writes no evidence, and the next call finishes", async (context) => {
    const { host, project, provider } = await begin(context);
    const { arrived, release } = hold(provider);
    const first = host.call(REVIEW);
    const held = await arrived;
    await first.cancel();
    await Promise.all(held.map(({ closed }) => closed));
    expect(project.exists(".sprint-state")).toBe(false);
    expect(provider.calls.splice(0)).toHaveLength(3);
    release();
    expectApproval(await host.call(REVIEW).text, { project, provider });
  });

  test("calls in flight outlive a host that gives up twice, and none is paid for twice", async (context) => {
    const { host, project, provider } = await begin(context);
    const { arrived, release } = hold(provider);
    await host.giveUp(REVIEW);
    await host.giveUp(REVIEW);
    const last = host.call(REVIEW);
    await arrived;
    release();
    expectApproval(await last.text, { project, provider });
    expect(provider.calls).toHaveLength(4);
  });
}

/** Each writer has the host's agent create a file, with one of the host's editing tools. */
export async function expectGuard(host, project, writers) {
  project.write(".sprint-state/sprint-state.json", { _schema_version: 1, phase: 2, phase_history: [] });
  for (const [at, write] of writers.entries()) {
    expect(await write(`src/${at}.js`).text).toContain("/delphi-review");
    await write(`docs/${at}.md`).text;
    expect([project.exists(`src/${at}.js`), project.exists(`docs/${at}.md`)]).toEqual([false, true]);
  }
  expect(await host.call(REVIEW).text).toContain("APPROVED");
  await writers[0]("src/0.js").text;
  expect(project.exists("src/0.js")).toBe(true);
}
