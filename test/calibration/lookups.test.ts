import { describe, expect, test } from "vitest";
import { twinsOf } from "../../packages/cli/src/calibration/twin.js";
import { projectWithPanel } from "../support/project.js";
import { approve, blocker, fail, refuse } from "../support/provider.js";
import { CASES, calibrate, flawless, proofOf, twinIn } from "./twins.js";

const cases = CASES.filter(({ unchanged, mode }) => unchanged && mode !== "acceptance");
const ONE_ROUND = ["--max-rounds", "1"];

test("the cases with an unchanged file are those named lookup, and are of every kind and in many languages", () => {
  expect(CASES.filter(({ id }) => id.startsWith("lookup"))).toEqual(cases);
  expect(new Set(cases.map(({ id }) => id)).size).toBe(12);
  const kinds = new Set(cases.map(({ id }) => id.split("-")[2]));
  expect(kinds).toEqual(new Set(["caller", "consumer", "definition", "schema", "second", "test", "design"]));
  expect(new Set(cases.map((pair) => proofOf(pair).split(".").at(-1))).size).toBeGreaterThanOrEqual(8);
});

describe.each(cases)("$id", (pair) => {
  const [defective, clean] = twinsOf(pair);
  const { passage, proof, after } = defective;

  test("has twins that differ in one unchanged file alone", () => {
    const rest = (twin) => ({ ...twin, kind: "", unchanged: { ...twin.unchanged, [proof]: "" } });
    expect(rest(defective)).toEqual(rest(clean));
    expect(defective.unchanged[proof]).not.toBe(clean.unchanged[proof]);
    expect(Object.keys(defective.unchanged).filter((path) => path in after)).toEqual([]);
    if (pair.message) expect(pair.text).not.toMatch(/^(?!@@ )[^ +\n-]/m);
  });

  test("has its cause once in the subject, at the passage's lines", () => {
    expect(Object.values(after).join("").split(pair.cause)).toHaveLength(2);
    const lines = after[passage.file].split("\n").slice(passage.first - 1, passage.last);
    expect(lines.join("\n").trim()).toBe(pair.cause);
  });

  test("is in the language of its id, and free of hints", () => {
    expect(/\p{Script=Han}/u.test(pair.text)).toBe(pair.id.includes("-zh-"));
    expect(JSON.stringify([after, pair.message, defective.unchanged, clean.unchanged])).not.toMatch(
      /defect|\bbug|clean|planted|twin|unsafe|insecure|wrong|todo|fixme|缺陷|漏洞|隐患/i,
    );
  });
});

test("a catch stands on the cause or in the unchanged file, or cites that file", async () => {
  const { project } = await projectWithPanel((call) => {
    if (call.turn === 0) return flawless(call);
    const { id, kind, quote, file, cause } = twinIn(call);
    const other = { file: "teams/settings.py", quote: "team.name = name" };
    const elsewhere = (...cites) => blocker("A fault", "def test_badge():", { cites });
    const findings = {
      "lookup-zh-second architecture": blocker("A fault", cause),
      "lookup-zh-second technical": blocker("A fault", quote, { file }),
      "lookup-zh-second feasibility": blocker("A fault", quote, { file, severity: "minor" }),
      "lookup-en-caller architecture": elsewhere(other, { file, quote }),
      "lookup-en-caller technical": elsewhere(other, { file, quote: "A line that is not there" }),
      "lookup-en-caller feasibility": blocker("Another fault", "A line that is not there", { file }),
    }[`${id} ${call.role}`];
    if (kind === "clean") return approve();
    return findings.severity === "minor"
      ? approve({ findings: [findings] })
      : refuse([{ ...findings, title: call.role }]);
  });
  const { reviews } = await calibrate(project, ["--cases", "lookup-en-caller,lookup-zh-second", ...ONE_ROUND]);
  const caught = reviews.map(({ judgements }) => Object.keys(judgements).filter((seat) => judgements[seat].upheld));
  expect(caught).toEqual([["architecture", "panel"], [], ["architecture", "technical", "panel"], []]);
});

test("--compare-lookups shows the gain, though the config has look-ups off, and pays for no review twice", async () => {
  const { project, provider } = await projectWithPanel(flawless, { lookups: 0 });
  const args = ["--cases", "lookup-zh-caller", ...ONE_ROUND];
  const off = await project.run(["calibrate", ...args]);
  expect(off.stdout).toMatch(/Warning: The config turns look-ups off.*only in an unchanged file.*--compare-lookups/s);
  expect(provider.calls.map(({ tools }) => tools)).toEqual(Array(6).fill([]));

  const result = await calibrate(project, [...args, "--compare-lookups"]);
  expect(result).toMatchObject({ code: 0, complete: true, cases: 1, finished: { pairs: 1 }, warnings: [] });
  expect(result.estimate).toMatchObject({ reviews: 4, already_finished: 2, lookups: { reviews: 2 } });
  expect(result.sets.in_unchanged_file.scores).toEqual(result.scores);
  expect(result.scores.panel).toMatchObject({ caught: 1, pairs_right: 1, looked_up: 6 });
  expect(result.sets.without_lookups.scores.panel).toMatchObject({ caught: 0, pairs_right: 0, looked_up: 0 });

  const { stdout } = await project.run(["calibrate", ...args, "--compare-lookups"]);
  expect(stdout).toMatch(/^What look-ups gain +Without +With\nDefects caught +0 of 1 +1 of 1$/m);
  expect(stdout).toMatch(/^Pairs right +0 of 1 +1 of 1\nCalls +6 +12$/m);
  expect(stdout).toMatch(/without look-ups\n.*Missed: lookup-zh-caller/s);
  expect(provider.calls).toHaveLength(18);
});

test("--compare-lookups alone takes every lookup case, twice", async () => {
  const { project } = await projectWithPanel();
  const { stdout } = await project.run(["calibrate", "--compare-lookups", "--dry-run"]);
  expect(stdout).toMatch(/on 12 model-labelled cases.*48 of 48 reviews.*Look-ups come on top in 24 of them/s);
});

test("a comparison whose second half fails is not complete, and a seat that takes no tools is named", async () => {
  const { project } = await projectWithPanel((call) => {
    if (call.role === "technical" && call.tools.length > 0) return fail(call, 400, "This model does not support tools");
    return call.role === "feasibility" && call.tools.length === 0 ? "I would rather not say." : flawless(call);
  });
  const { code, stdout } = await project.run([
    "calibrate",
    "--cases",
    "lookup-en-test",
    "--compare-lookups",
    ...ONE_ROUND,
  ]);
  expect(code).toBe(3);
  expect(stdout.match(/Warning: The technical seat \(model-b\) takes no tools/g)).toHaveLength(1);
  expect(stdout).toMatch(/^Look-ups +2 +0 +2 +4$/m);
  expect(stdout).toMatch(/2 failed, 0 still to do.\nFailed: lookup-en-test \(defective, without look-ups\)/);
});
