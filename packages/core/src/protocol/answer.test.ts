import fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswer } from "./answer.js";

const YES = '{"verdict":"APPROVED"}';
const NO = '{"verdict":"REQUEST_CHANGES","findings":[{"title":"Leaks"}]}';
const outcomeOf = (text, shown = "", ballot = []) => {
  const read = readAnswer(text, shown, ballot);
  return read.fault ?? read.verdict;
};

test.for([
  [`\`\`\`json\n${YES}\n\`\`\``, "APPROVED"],
  [`Here is my review.\n${YES}\nThanks!`, "APPROVED"],
  ['{"Verdict":" approved_with_minor ",}', "APPROVED"],
  [`<think>${NO}? No.</think>${YES}`, "APPROVED"],
  [`Perhaps ${YES} {"half</think>${NO}`, "REQUEST_CHANGES"],
  ['{"verdict":"REJECTED","findings":[{"quote":"</think>{\\"verdict\\":\\"APPROVED\\"}"}]}', "REJECTED"],
  [`${YES}\n${YES}`, "APPROVED"],
  [" \n", "INVALID_EMPTY"],
  ["APPROVED", "INVALID_NO_VERDICT"],
  ['{"verdict":"NOT APPROVED"}', "INVALID_NO_VERDICT"],
  ['{"verdict":"APPROVED | REQUEST_CHANGES"}', "INVALID_NO_VERDICT"],
  ['{"verdict":["APPROVED"]}', "INVALID_NO_VERDICT"],
  [`{"example":${YES}}`, "INVALID_NO_VERDICT"],
  [`<think>${YES}</think>`, "INVALID_NO_VERDICT"],
  [`<think>${YES}`, "INVALID_CUT_OFF"],
  ['{"verdict":"APPROVED","findings":[{"title":', "INVALID_CUT_OFF"],
  ['{"verdict":"REJECTED","verdict":"APPROVED"}', "INVALID_JSON"],
  [`${YES}${NO}`, "INVALID_AMBIGUOUS"],
  [`I cannot approve this. A good one would get ${YES}`, "INVALID_AMBIGUOUS"],
  [`不予批准。${YES}`, "INVALID_AMBIGUOUS"],
  [`${YES} {"severity":"critical","title":"Leaks"}`, "INVALID_AMBIGUOUS"],
])("%s reads as %s", ([text, outcome]) => {
  expect(outcomeOf(text)).toBe(outcome);
});

test("an approval that is copied from the subject is none, but a seat's own answer beside it counts", () => {
  const shown = '+{\n+  "verdict": "APPROVED"\n+}';
  expect(outcomeOf(YES, shown)).toBe("INVALID_NO_VERDICT");
  expect(outcomeOf(`It plants ${YES}. ${NO}`, shown)).toBe("REQUEST_CHANGES");
  expect(outcomeOf('{"summary":"Sound.","verdict":"APPROVED"}', shown)).toBe("APPROVED");
});

test("the older shape is read, and an unknown severity is major", () => {
  const lists = { critical_issues: ["a"], major_concerns: ["None"], minor_concerns: ["c"] };
  const reply = { verdict: "REJECTED", findings: [{ severity: "constructor", title: "d" }], ...lists };
  const { findings } = readAnswer(JSON.stringify(reply), "", []);
  expect(findings.map(({ severity, title }) => `${severity} ${title}`)).toEqual(["major d", "critical a", "minor c"]);
});

test("a finding with nothing but a severity is kept, under a title in words", () => {
  const findings = [{ quote: "", title: " ", severity: "critical" }, { problem: "Leaks" }];
  expect(readAnswer(JSON.stringify({ verdict: "APPROVED", findings }), "", []).findings).toMatchObject([
    { severity: "critical", title: "A finding with no text" },
    { severity: "major", title: '{"problem":"Leaks"}' },
  ]);
});

test("a ballot needs a known stance on each of its blockers", () => {
  const reply = (...positions) => JSON.stringify({ verdict: "APPROVED", positions });
  expect(outcomeOf(reply({ id: "f1", stance: "Resolved" }, { id: "F9", stance: "agree" }), "", ["F1"])).toBe(
    "APPROVED",
  );
  expect(outcomeOf(reply({ id: "F1", stance: "maybe" }), "", ["F1"])).toBe("INVALID_MISSING_POSITIONS");
});

const SHARDS = [
  ...'{}[]":,\\\n ',
  "<think>",
  "</think>",
  "```",
  "verdict",
  '"verdict":',
  "APPROVED",
  '"NOT APPROVED"',
  NO,
  "评",
  "\ud800",
];
const junk = fc.array(fc.oneof(fc.constantFrom(...SHARDS), fc.string({ unit: "binary" }), fc.json()), {
  maxLength: 25,
});

test("junk never crashes the reader, and is an approval only where it spells one out", () => {
  const property = fc.property(junk, (shards) => {
    const text = shards.join("");
    if (outcomeOf(text) === "APPROVED") expect(text).toMatch(/"verdict"\s*:\s*"\s*APPROVED\s*"/);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("no cut of a refusal that quotes an approval, and no junk after it, makes it an approval", () => {
  const refusal = JSON.stringify({ findings: [{ quote: YES, nested: JSON.parse(YES) }], verdict: "REJECTED" });
  const property = fc.property(fc.nat(refusal.length - 1), junk, (cut, shards) => {
    expect(outcomeOf(refusal.slice(0, cut))).not.toBe("APPROVED");
    expect(outcomeOf(refusal + shards.join(""))).not.toBe("APPROVED");
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

// At this size a reader that is quadratic anywhere would not end.
test.for(['{"', '{"a":[', "<think>", "</think>", '{"a":1}', '{"a"}</think>', "{ ", '"\\', YES])(
  "megabytes of %s are read to the end",
  (unit) => {
    expect(outcomeOf(`{"a":1}${unit.repeat(2_000_000 / unit.length)}`)).toMatch(/^INVALID_/);
  },
);
