import { readFileSync } from "node:fs";
import { estimateTokens, MODES, ROLES } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { pickCases, shippedCases } from "../../packages/cli/src/calibration/cases.js";
import { twinsOf } from "../../packages/cli/src/calibration/twin.js";

const cases = shippedCases().filter(({ unchanged }) => !unchanged);
const isChinese = ({ text }) => /\p{Script=Han}/u.test(text);

test("the set has at least 30 cases, each under its own id", () => {
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  expect(cases.length).toBeGreaterThanOrEqual(30);
});

test("every mode has a defect for every seat in both languages", () => {
  const all = shippedCases().filter(({ id }) => !id.startsWith("lookup"));
  const kinds = new Set(all.map((pair) => `${pair.mode} ${pair.concern} ${isChinese(pair)}`));
  expect(kinds.size).toBe(MODES.length * ROLES.length * 2);
});

test("the diffs are in many languages", () => {
  const diffs = cases.filter(({ mode }) => mode === "code-walkthrough").flatMap(twinsOf);
  expect(new Set(diffs.map(({ passage }) => passage.file.split(".").at(-1))).size).toBeGreaterThanOrEqual(8);
});

describe.each(cases)("$id", (pair) => {
  const isDiff = pair.mode === "code-walkthrough";
  const twins = twinsOf(pair);

  test("is what its id says, short, and free of hints", () => {
    expect(pair.id).toMatch(`${isDiff ? "diff" : pair.mode}-${isChinese(pair) ? "zh" : "en"}-`);
    expect(pair.message !== undefined).toBe(isDiff);
    for (const { after, message } of twins) {
      const tokens = estimateTokens(Object.values(after).join(""));
      expect(tokens).toBeGreaterThanOrEqual(110);
      expect(tokens).toBeLessThanOrEqual(270);
      expect(JSON.stringify([after, message])).not.toMatch(
        /defect|\bbug|clean|planted|twin|unsafe|insecure|wrong|todo|fixme|缺陷|漏洞|隐患/i,
      );
    }
  });

  test("has twins that differ in the passage's lines alone", () => {
    const [defective, clean] = twins.map(({ kind, before, after, passage }) => {
      const lines = after[passage.file].split("\n");
      const cut = lines.splice(passage.first - 1, passage.last - passage.first + 1);
      expect(cut.map((line) => `${isDiff ? "+" : ""}${line}\n`).join("")).toBe(pair[kind]);
      return { before, rest: { ...after, [passage.file]: lines } };
    });
    expect(defective).toEqual(clean);
    expect(pair.defective).not.toBe(pair.clean);
    if (isDiff) expect(pair.text).not.toMatch(/^(?!@@ |<passage>$)[^ +\n-]/m);
  });

  test("has a passage that can be quoted without doubt about its place", () => {
    expect(pair.text).not.toContain(pair.defective.replace(/^\+/, "").trim());
  });
});

test("cases are picked by id or prefix, each once", () => {
  const ids = (prefixes) => pickCases(cases, prefixes).map(({ id }) => id);
  expect(ids(["diff-en-go", "diff-zh-s", "diff-zh-sql"])).toEqual(["diff-en-go", "diff-zh-sql", "diff-zh-shell"]);
  expect(ids(undefined)).toHaveLength(cases.length);
  expect(() => ids(["design", "dif-en"])).toThrow(/no case's id starts with "dif-en".*design-en-reset/);
});

test("the docs give the score of a seat that blocks one line at random", () => {
  const written = (text) => text.split("\n").filter((line) => line.trim()).length;
  const chance = cases.reduce((sum, pair) => {
    const [{ after }] = twinsOf(pair);
    return sum + written(pair.defective) / written(Object.values(after).join(""));
  }, 0);
  const page = readFileSync(new URL("../../docs/calibration.md", import.meta.url), "utf8");
  expect(page).toContain(`would catch ${chance.toFixed(1)} of the ${cases.length}`);
});
