import { blockedResult, DelphiSetupError, renderSarif, resultOf } from "@xp-gate/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { finding, record, recordFilledWith } from "./records.js";
import { validRun } from "./sarif-schema.js";

const runOf = (review) => validRun(renderSarif(resultOf(review)));
const resultFor = (id, review = record()) => runOf(review).results.find(({ properties }) => properties.finding === id);
const placeOf = ({ locations: [{ physicalLocation }] }) =>
  `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`;

test("the schema check refuses a bad level and a bad URI", () => {
  const sarif = renderSarif(resultOf(record()));
  expect(() => validRun(sarif.replace('"note"', '"grave"'))).toThrow();
  expect(() => validRun(sarif.replace("src/pay.ts", "src/my pay.ts"))).toThrow();
});

test("open blockers are errors, waived and minor findings are notes, and closed ones are absent", () => {
  const { results, tool, invocations } = runOf(record());
  const rows = results.map((result) => [result.properties.finding, result.ruleId, result.level, result.suppressions]);
  expect(rows.sort()).toEqual([
    ["F2", "xp-gate/major", "error", []],
    ["F3", "xp-gate/critical", "error", []],
    ["F5", "xp-gate/major", "note", [{ kind: "external", justification: "Behind a flag" }]],
    ["F6", "xp-gate/minor", "note", []],
  ]);
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  expect(invocations[0].executionSuccessful).toBe(true);
});

test.each([
  ["an anchored finding", {}, ["src/pay.ts"], "src/pay.ts:12"],
  ["a path to encode", { file: "a b/文#?%:.ts" }, ["a b/文#?%:.ts"], "a%20b/%E6%96%87%23%3F%25%3A.ts:12"],
  ["a quote that is gone", { line: null }, ["a.ts", "src/pay.ts"], "src/pay.ts:1"],
  ["a file that the seat made up", { line: null, file: "https://example.com/x" }, ["a.ts"], "a.ts:1"],
  ["inline text", { file: "" }, [], expect.stringMatching(/^\.git\/xp-gate.*:1$/)],
])("%s has a relative location", (_, extra, paths, place) => {
  const files = paths.map((path) => ({ path, left_out: null }));
  expect(placeOf(resultFor("F1", record({ files, findings: [finding("F1", "upheld", "!..", extra)] })))).toEqual(place);
});

test("a fingerprint outlasts a move and a re-review, and tells findings on one line apart", () => {
  const prints = (line, id) => {
    const findings = ["F1", "F2", "F3"].map((name) => finding(name, "upheld", "!..", { line }));
    return runOf(record({ id, findings })).results.map(({ partialFingerprints }) => partialFingerprints);
  };
  const before = prints(12, "first");
  expect(prints(40, "second")).toEqual(before);
  expect(before[0].primaryLocationLineHash).toBeUndefined();
  for (const key of ["xpGateFinding/v1", "primaryLocationLineHash"]) {
    expect(new Set(before.map((print) => print[key])).size).toBe(3);
  }
});

test("a model's text makes no link and no placeholder", () => {
  const findings = [finding("F1", "upheld", "!..", { title: "See [this](https://example.com) and {0}" })];
  expect(resultFor("F1", record({ findings })).message.text).toContain("See [this] (https://example.com) and {{0}}");
});

test("any text in any field gives a valid log", () => {
  const unit = fc.constantFrom(..."[](){}\\/%#: \n\0文a", "\ud800", "\u202e");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (text) => {
      for (const { message } of runOf(recordFilledWith(text)).results) {
        expect(message.text.replace(/\{\{|\}\}/g, "")).not.toMatch(/[{}]|\]\(/);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ["BLOCKED", blockedResult(new DelphiSetupError("Set MY_KEY.")), "DelphiSetupError", "Set MY_KEY."],
  [
    "PROCESS_BLOCK",
    resultOf(record({ verdict: "PROCESS_BLOCK", rounds: [], findings: [], error: { code: "DOWN", message: "503" } })),
    "DOWN",
    "503",
  ],
])("%s is an unsuccessful run, with its error", (_, result, id, text) => {
  expect(validRun(renderSarif(result)).invocations).toEqual([
    {
      executionSuccessful: false,
      toolExecutionNotifications: [{ level: "error", descriptor: { id }, message: { text } }],
    },
  ]);
});
