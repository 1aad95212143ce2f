import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { blocker, lookUp, refuse, vote } from "../support/provider.js";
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

/** The look-ups that a call offers. OpenCode 1 puts a prefix before their names. */
export const lookUpsIn = (call) => call.tools.map((name) => name.replace(/^delphi_/, "")).sort();

/** Gives the project a file to find, and has each seat search for it and read it before it votes in Round 1. */
export function investigate({ project, provider }) {
  project.write("src/hash.js", "// 哈希\nexport const hashPassword = (password) => argon2(password);\n");
  project.git("add", "src/hash.js");
  const turns = [
    [
      ["search", { pattern: "hashPassword" }],
      ["list_files", {}],
    ],
    [["read_file", { path: "src/hash.js" }]],
  ];
  provider.script = (call) => {
    const offered = ([name, given]) => [call.tools.find((tool) => tool.endsWith(name)), given];
    return call.round === 1 && call.turn < turns.length ? lookUp(...turns[call.turn].map(offered)) : undefined;
  };
}

/** Each model's requests of Round 1, in order. */
export const conversations = (provider) =>
  MODELS.map((model) => provider.calls.filter((call) => call.round === 1 && call.model === model));

/** A seat's last request of `investigate` holds all that it asked for. */
export function expectFindings({ results }) {
  expect(results).toHaveLength(3);
  expect(results[0]).toMatch(/src\/hash\.js[\s\S]*hashPassword/);
  expect(results[1]).toContain("design.md");
  expect(results[2]).toContain("哈希");
}

/** Stops a review of `investigate` while each seat has two turns stored, and gives the requests that were cut off. */
export async function stopBetweenTurns(host, provider) {
  const { script } = provider;
  const arrived = deferred();
  const closed = [];
  provider.script = (call) => {
    if (call.turn < 2) return script(call);
    if (closed.push(once(call.response, "close")) === MODELS.length) arrived.resolve(undefined);
    return closed.at(-1);
  };
  const first = host.call(REVIEW);
  await arrived.promise;
  await first.cancel();
  await Promise.all(closed);
  const last = conversations(provider).map((calls) => calls.at(-1));
  provider.script = script;
  provider.calls.length = 0;
  return last;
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
    expect(project.exists(/\.git\/xp-gate\/\S+\w/.exec(text)[0])).toBe(true);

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
      "subject addressed maxRounds mode files base staged uncommitted head pr fix level context findings reviewId cwd writeEvidence",
    );
    expect(properties.maxRounds).toMatchObject({ description: expect.stringContaining("1 to 5") });
    expect(properties.mode.enum).toEqual(["design", "code-walkthrough", "requirements", "acceptance"]);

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

  test("seats look things up over two turns, and then vote", async (context) => {
    const { host, project, provider } = await begin(context);
    investigate({ project, provider });
    expect(await host.call(REVIEW).text).toContain("consensus_ratio=3/3");
    for (const calls of conversations(provider)) {
      expect(calls.map(({ turn }) => turn)).toEqual([0, 1, 2]);
      const [first, second, last] = calls.map(({ body }) => body);
      expect(lookUpsIn(calls[0])).toEqual(["list_files", "read_file", "search"]);
      const read = first.tools.find((tool) => tool.function.name.endsWith("read_file")).function;
      expect(read.parameters).toMatchObject({ required: ["path"], properties: { side: { enum: ["head", "base"] } } });
      expectFindings(calls[2]);
      // A provider's cache needs a conversation that only grows, and some refuse one that lacks its reasoning.
      expect(last.tools).toEqual(first.tools);
      expect(last.messages.slice(0, second.messages.length)).toEqual(second.messages);
      const turns = last.messages.filter(({ role }) => role === "assistant");
      expect(turns.map((turn) => turn.reasoning_content)).toEqual(["Thought 0.", "Thought 1."]);
    }
    expect(project.json(DESIGN_EVIDENCE).verdict).toBe("APPROVED");
  });

  test("a review that is stopped between turns repeats no stored turn", async (context) => {
    const { host, project, provider } = await begin(context);
    investigate({ project, provider });
    const stopped = await stopBetweenTurns(host, provider);
    expectApproval(await host.call(REVIEW).text, { project, provider });
    const resumed = conversations(provider).flat();
    expect(resumed.map(({ body }) => body.messages)).toEqual(stopped.map(({ body }) => body.messages));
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
