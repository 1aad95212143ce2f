import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, projectWithPanel, scratchProject } from "../support/project.js";
import { approve, blocker, configFor, fail, refuse, vote } from "../support/provider.js";
import { CASES, calibrate, flawless, twinIn } from "./twins.js";

const RESET = "design-en-reset";

/** A score as `[raised, caught, argued away, clean blocked, false catches, pairs right, failed]`. */
function countsOf({ scores }) {
  const counts = Object.entries(scores).map(([reviewer, score]: [string, Record<string, number>]) => [
    reviewer,
    ["raised", "caught", "argued_away", "clean_blocked", "false_catches", "pairs_right", "failed"].map(
      (key) => score[key],
    ),
  ]);
  return Object.fromEntries(counts);
}

test("a flawless panel scores every case, within the estimate, and leaves the project as it was", async () => {
  const { project, provider } = await projectWithPanel(flawless);
  const head = project.commit({ "design.md": "# Mine\n" });
  const files = () => readdirSync(project.root, { recursive: true }).sort();
  const before = files();
  // As under a git alias or hook, where these would turn every git call on the user's repository.
  const env = { GIT_DIR: join(project.root, ".git"), GIT_WORK_TREE: project.root };
  const result = await calibrate(project, ["--max-rounds", "2"], { env });

  const all = CASES.length;
  const requirements = CASES.filter(({ mode }) => mode === "requirements").length;
  expect(result).toMatchObject({ code: 0, complete: true, labels: "model-labelled", cases: all });
  expect(Object.values(countsOf(result))).toEqual(Array(4).fill([all, all, 0, 0, 0, all, 0]));
  expect(result.rounds).toBe(3 * all - requirements);
  const verdicts = new Set(result.reviews.map(({ twin, verdict }) => `${twin} ${verdict}`));
  expect(verdicts).toEqual(new Set(["clean APPROVED", "defective REQUEST_CHANGES", "defective GAPS_FOUND"]));

  for (const role of ["architecture", "technical", "feasibility"]) {
    const calls = provider.calls.filter((call) => call.role === role);
    const input_tokens = calls.reduce((sum, { prompt }) => sum + Math.ceil(Buffer.byteLength(prompt) / 4), 0);
    expect(result.scores[role].usage).toMatchObject({ calls: calls.length, input_tokens });
  }
  expect(result.scores.panel.usage.calls).toBe(provider.calls.length);
  const firstTurns = provider.calls.filter(({ turn }) => turn === 0);
  expect(result.estimate.one_round.calls).toBe(firstTurns.filter(({ round }) => round === 1).length);
  expect(result.estimate.all_rounds.calls).toBeGreaterThanOrEqual(firstTurns.length);

  const hidden = CASES.filter(({ unchanged }) => unchanged).length;
  expect(result.estimate.lookups.reviews).toBe(2 * hidden);
  expect(result.sets).toEqual({
    in_subject: expect.anything(),
    in_unchanged_file: expect.anything(),
    criteria: expect.anything(),
  });
  expect(result.sets.in_subject.scores.panel).toMatchObject({ pairs_right: all - hidden, looked_up: 0 });
  const traced = CASES.filter(({ mode }) => mode === "acceptance").length;
  expect(traced).toBeGreaterThanOrEqual(10);
  const lookingUp = (pairs) => ({ pairs_right: pairs, looked_up: 6 * pairs });
  expect(result.sets.in_unchanged_file.scores.panel).toMatchObject(lookingUp(hidden - traced));
  expect(result.sets.criteria.scores.panel).toMatchObject(lookingUp(traced));
  expect(result.warnings).toEqual([]);

  // Of a defect in an unchanged file the opening gives nothing away: it is the same for both twins, to the byte.
  const openings = firstTurns.filter(({ round, role, tools }) => round === 1 && role === "technical" && tools.length);
  expect([openings.length, new Set(openings.map(({ prompt }) => prompt)).size]).toEqual([2 * hidden, hidden]);
  for (const call of openings) expect(call.prompt).not.toContain(twinIn(call).quote);

  const prompts = provider.calls.filter(({ round }) => round === 1).map(({ prompt }) => prompt);
  const labels = CASES.flatMap(({ id, defect }) => [id, defect]).concat("defective", "calibration", "# Mine");
  expect(labels.filter((label) => prompts.some((prompt) => prompt.includes(label)))).toEqual([]);

  expect(files()).toEqual(before);
  expect(project.git("rev-parse", "HEAD")).toBe(head);
  const written = readdirSync(project.home, { recursive: true }).join("\n");
  expect(written).not.toMatch(/\.sprint-state|walkthrough-result/);
}, 600_000);

test("each seat is scored by what it raised and what it stood by", async () => {
  const { project } = await projectWithPanel((call) => {
    if (!call.round) return;
    const { id, kind, quote, elsewhere } = twinIn(call);
    const raises = (role, text, extra = {}) =>
      call.role === role ? refuse([blocker("A fault", text, extra)]) : approve();
    const [first, ballot] = {
      // Raised by B, and the others come round.
      [`${RESET} defective`]: [raises("technical", quote), "agree"],
      // Raised by A, and then dropped by all.
      "diff-zh-sql defective": [raises("architecture", quote), "disagree"],
      // Rejected, but for something else.
      "design-zh-stock defective": [raises("feasibility", elsewhere), "agree"],
      // Raised by C, who stands alone to the end.
      "diff-en-go defective": [raises("feasibility", quote), call.role === "feasibility" ? "agree" : "disagree"],
      "diff-en-go clean": [raises("architecture", quote), call.role === "architecture" ? "agree" : "disagree"],
      // Seen, but let through.
      "requirements-zh-sms defective": [approve({ findings: [blocker("A nit", quote, { severity: "minor" })] })],
      "requirements-zh-sms clean": [raises("technical", "A quote that is nowhere")],
    }[`${id} ${kind}`] ?? [approve()];
    return call.round === 1 ? first : vote(call, ballot);
  });
  const args = ["--cases", `${RESET},diff-zh-sql,design-zh-stock,diff-en-go,requirements-zh-sms`, "--max-rounds", "3"];
  const result = await calibrate(project, args);
  expect(countsOf(result)).toEqual({
    architecture: [1, 1, 1, 1, 1, 1, 0],
    technical: [1, 1, 0, 1, 0, 1, 0],
    feasibility: [1, 2, 0, 0, 0, 2, 0],
    panel: [3, 2, 1, 2, 1, 1, 0],
  });
  expect(result).toMatchObject({ code: 0, rounds: 17, finished: { defective: 5, clean: 5, pairs: 5 } });

  const { stdout } = await project.run(["calibrate", ...args]);
  expect(stdout).toMatch(/^Defects caught, of 5 +1 +1 +2 +2\n.*Round 1 +1 +1 +1 +3\n.*argued away +1 +0 +0 +1$/m);
  expect(stdout).toMatch(/^Clean twins blocked, of 5 +1 +1 +0 +2\n.*false catches +1 +0 +0 +1$/m);
  expect(result.beyond_best_seat).toEqual({ best_seat: "feasibility", caught: 1, clean_blocked: 2 });
  const [panel, seat] = [result.scores.panel.usage, result.scores.feasibility.usage].map((usage) =>
    (usage.input_tokens + usage.output_tokens).toLocaleString("en"),
  );
  expect(stdout).toContain(
    `Beyond its best seat (C, in Round 1), the panel caught 1 more defect and blocked 2 more clean twins, for ${panel} tokens against that seat's ${seat} tokens over all rounds.`,
  );
  expect(stdout).toContain("Rounds: 17 in 10 finished reviews, 1.70 a review");
  expect(stdout).toContain(
    "Missed: design-zh-stock, requirements-zh-sms\nArgued away: diff-zh-sql\nClean twin blocked: diff-en-go, requirements-zh-sms",
  );

  const shown = await project.run(["report"], { cwd: result.reviews[0].project });
  expect(shown.stdout).toContain("REQUEST_CHANGES");
}, 300_000);

test("quoting the whole subject catches nothing", async () => {
  const { project } = await projectWithPanel((call) =>
    call.round === 1 ? refuse([blocker("All of it", twinIn(call).whole)]) : vote(call, "agree"),
  );
  expect(countsOf(await calibrate(project, ["--cases", RESET])).panel).toEqual([0, 0, 0, 1, 0, 0, 0]);
});

describe("the estimate", () => {
  test("comes with no call and no key, in money where there are prices", async () => {
    const { project, provider } = await projectWithPanel();
    const config = configFor(provider.url, { seat: { prices: { input: 2, output: 10 } } });
    config.providers.p.api_key = "{env:UNSET_KEY}";
    project.write(".delphi-config.json", { ...config, consensus: { max_review_rounds: 3 } });
    const args = ["--cases", "diff-en-go,requirements-en-search", "--dry-run"];
    const { code, estimate, scores } = await calibrate(project, args);
    const { calls, input_tokens, output_tokens, cost } = estimate.one_round;
    expect([code, calls, estimate.all_rounds.calls, scores]).toEqual([0, 12, 24, undefined]);
    expect(cost).toBeCloseTo((2 * input_tokens + 10 * output_tokens) / 1e6, 6);
    expect((await project.run(["calibrate", ...args])).stdout).toMatch(/one round: 12 calls.*cost 0\.\d+/);
    expect(provider.calls).toEqual([]);
  });

  test("is on the screen before the first call is answered", async () => {
    const { project, provider } = await projectWithPanel();
    const run = project.run(["calibrate", "--cases", "requirements-en-search"]);
    provider.script = () => void run.child.kill("SIGKILL");
    expect((await run).stderr).toContain("Estimate for the 2 of 2 reviews");
  });
});

test.for([
  ["n", "", 2, 0],
  ["y", "", 0, 6],
  [undefined, "--yes", 0, 6],
] as const)(
  "on a terminal, the answer %s %s gives exit %i after %i calls",
  async ([answer, flag, code, calls], { skip }) => {
    skip(spawnSync("script", ["--version"]).status !== 0, "a terminal needs util-linux's script");
    const { project, provider } = await projectWithPanel();
    const command = `"$NODE" "$BIN" calibrate --cases requirements-en-search ${flag}`;
    const terminal = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
      cwd: project.root,
      env: { ...project.env, NODE: process.execPath, BIN },
    });
    let screen = "";
    let callsWhenAsked: number | undefined;
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      if (callsWhenAsked !== undefined || !/6 calls.*\[y\/N\]/s.test(screen)) return;
      callsWhenAsked = provider.calls.length;
      terminal.stdin.write(`${answer}\n`);
    });
    const [exit] = await once(terminal, "close");
    expect([exit, callsWhenAsked, provider.calls.length]).toEqual([code, answer && 0, calls]);
  },
);

describe("a second run", () => {
  test("makes no call, unless it is fresh or the panel has changed", async () => {
    const { project, provider } = await projectWithPanel(flawless);
    const args = ["--cases", "requirements-en-search"];
    const first = await calibrate(project, args);
    provider.script = () => approve();
    expect(await calibrate(project, args)).toMatchObject({ scores: first.scores, estimate: { already_finished: 2 } });
    await calibrate(project, [...args, "--fresh", "--dry-run"]);
    expect((await calibrate(project, args)).scores.panel.caught).toBe(1);
    expect(provider.calls).toHaveLength(6);

    const anew = { caught: 0, usage: { calls: 6 } };
    const other = await calibrate(project, [...args, "--base-url", provider.url, "--models", "model-a,model-b,other"]);
    expect(other.scores.panel).toMatchObject(anew);
    expect((await calibrate(project, [...args, "--fresh"])).scores.panel).toMatchObject(anew);
  });

  test("goes on under a larger round limit, and warns under a smaller one", async () => {
    const { project, provider } = await projectWithPanel((call) => {
      if (call.role !== "technical") return;
      return call.round === 1 ? flawless(call) : vote(call, call.round < 3 ? "agree" : "disagree");
    });
    const upTo = (rounds) => calibrate(project, ["--cases", "diff-en-go", "--max-rounds", rounds]);
    const two = await upTo("2");
    expect(two).toMatchObject({ rounds: 3, scores: { panel: { caught: 1 } } });
    const three = await upTo("3");
    expect(three).toMatchObject({ rounds: 4, scores: { panel: { caught: 0, argued_away: 1, usage: { calls: 12 } } } });
    expect(provider.calls).toHaveLength(12);
    expect((await upTo("2")).warnings).toEqual([expect.stringMatching(/1 review went past Round 2.*--fresh/)]);
  });

  test.each(["SIGINT", "SIGKILL"])("after %s asks only for what is missing", async (signal) => {
    const { project, provider } = await projectWithPanel();
    const args = ["calibrate", "--cases", "diff-en-go"];
    const run = project.run(args);
    provider.script = (call) => {
      if (call.round === 1) return flawless(call);
      // One signal only: a second Ctrl-C ends the process at once.
      if (!run.child.killed) run.child.kill(signal);
      return new Promise(() => {});
    };
    const stopped = await run;
    if (signal === "SIGINT") {
      expect(stopped.code).toBe(130);
      expect(stopped.stdout).toContain("0 failed, 2 still to do");
    }
    provider.script = flawless;
    const result = await calibrate(project, args.slice(1));
    expect(countsOf(result).panel).toEqual([1, 1, 0, 0, 0, 1, 0]);
    expect(provider.calls.filter(({ round }) => round === 1)).toHaveLength(6);
  });
});

describe("a review that fails", () => {
  test("is counted apart, against its seat, and is finished by the next run", async () => {
    const { project, provider } = await projectWithPanel((call) =>
      call.role === "feasibility" && call.round === 2 ? "I would rather not say." : flawless(call),
    );
    const args = ["--cases", "diff-en-go"];
    const result = await calibrate(project, args);
    expect(result).toMatchObject({ code: 3, complete: false, finished: { defective: 0, clean: 1, pairs: 0 } });
    expect(countsOf(result)).toMatchObject({
      technical: [0, 0, 0, 0, 0, 0, 0],
      feasibility: [0, 0, 0, 0, 0, 0, 1],
      panel: [0, 0, 0, 0, 0, 0, 1],
    });
    expect(result.scores.panel.usage.calls).toBe(provider.calls.length);

    provider.script = flawless;
    const paid = provider.calls.length;
    const next = await calibrate(project, args);
    expect(countsOf(next).panel).toEqual([1, 1, 0, 0, 0, 1, 0]);
    expect(provider.calls.slice(paid).map(({ role }) => role)).toEqual(["feasibility"]);
    expect(next.scores.panel.usage.calls).toBe(provider.calls.length);
  });

  test("stops the run when the fault is not the case's, and still counts what was finished before", async () => {
    const { project, provider } = await projectWithPanel(flawless);
    await calibrate(project, ["--cases", "requirements-zh-sms"]);
    provider.calls.length = 0;
    provider.script = (call) => (call.role === "technical" ? fail(call, 401, "Bad key") : approve());
    const { code, stdout } = await project.run(["calibrate", "--cases", "diff-en-go,requirements-zh-sms"]);
    expect(code).toBe(3);
    expect(stdout).toMatch(/1 failed, 1 still to do.*Seat B .*Bad key/s);
    expect(stdout).toMatch(/^Pairs right, of 1 +1 +1 +1 +1$/m);
    expect(provider.calls).toHaveLength(3);
  });
});

test.each([
  [["--cases", "desing"], /no case's id starts with "desing"/],
  [["--cases", "diff-en-go,"], /no case's id starts with ""/],
  [
    ["--compare-lookups", "--cases", "diff", "--base-url", "http://127.0.0.1:1", "--models", "a,b,c", "--dry-run"],
    /needs a case whose id starts with "lookup"/,
  ],
  [["--max-rounds", "6"], /--max-rounds is "6"/],
  [["--base-url", "http://127.0.0.1:1", "--models", "a,A,b", "--dry-run"], /distinct models/],
  [[], /xp-gate init/],
])("%j is refused before anything is written", async (args, message) => {
  const project = scratchProject({ git: false });
  const { code, error } = await calibrate(project, args);
  expect([code, error.message]).toEqual([2, expect.stringMatching(message)]);
  expect(readdirSync(project.home)).toEqual([".gitconfig"]);
});

test("a cache that cannot be written is an error that names the way out", async () => {
  const { project } = await projectWithPanel();
  mkdirSync(join(project.home, ".cache"));
  writeFileSync(join(project.home, ".cache", "xp-gate"), "");
  const { code, stderr } = await project.run(["calibrate"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Set XDG_CACHE_HOME")]);
});
