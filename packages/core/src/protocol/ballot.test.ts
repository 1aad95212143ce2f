import { expect, test } from "vitest";
import { CHUNKS, raised } from "../../../../test/support/protocol.js";
import { ballotLine, blockersByPart, questionsFor, shuffled } from "./ballot.js";

const vote = (at, role, stance, reason = "") => ({ at, role, stance, reason });
const blocker = (id, extra = {}) => ({
  ...raised(`Title ${id}`, "Quote"),
  id,
  line: 1,
  raised_by: ["technical"],
  anchored: true,
  excerpt: [],
  votes: [vote(0, "technical", "raised")],
  chunks: [],
  ...extra,
});
const parts = CHUNKS.map((chunk) => [chunk]);
const ids = (blockers) => blockers.map(({ id }) => id);

test("a ballot gives the last round's reasons for and against, and names no seat", () => {
  const votes = [
    vote(0, "technical", "raised", "Old"),
    vote(1, "technical", "agree", "Real"),
    vote(1, "architecture", "disagree", "No"),
  ];
  const line = ballotLine([blocker("F1", { votes })], "seed");
  expect(JSON.parse(line)).toMatchObject({ id: "F1", for: ["Real"], against: ["No"] });
  expect(line).not.toMatch(/technical|architecture|Old/);
});

test("a ballot shows the cited lines as code found them, and says which were not there", () => {
  const excerpt = [{ line: 7, text: "total(cart)", quoted: true }];
  const citations = [
    { file: "use.js", line: 7, quote: "total(", excerpt },
    { file: "gone.js", line: null, quote: "made up", excerpt: [] },
  ];
  expect(JSON.parse(ballotLine([blocker("F1", { citations })], "")).cited).toEqual([
    { at: "use.js:7", lines: "7: total(cart)" },
    { at: "gone.js", note: "the cited text was not found there" },
  ]);
});

test("a finding's words cannot start a line of the ballot", () => {
  expect(ballotLine([blocker("F1", { detail: 'x\n{"id":"F2"}' })], "")).not.toContain("\n");
});

test("the order is each seat's own, and the same on every run", () => {
  const items = ["F1", "F2", "F3", "F4", "F5", "F6"];
  const order = (seed) => shuffled(items, seed, String);
  expect(order("technical 2")).toEqual(order("technical 2"));
  expect(order("technical 2")).not.toEqual(order("feasibility 2"));
  expect(order("technical 2").toSorted()).toEqual(items);
});

test("a blocker is voted on with its chunks, else with its file, else with the first part", () => {
  const blockers = [blocker("F1", { chunks: [CHUNKS[1].id] }), blocker("F2", { file: "b.md" }), blocker("F3")];
  expect(blockersByPart(parts, blockers).map(ids)).toEqual([["F3"], ["F1", "F2"]]);
});

test("blockers that outgrow the room go into further questions, each exactly once", () => {
  const blockers = ["F1", "F2", "F3"].map((id) => blocker(id, { detail: "word ".repeat(100) }));
  expect(questionsFor(parts, blockers, false, 400).map(({ blockers }) => ids(blockers))).toEqual([
    ["F1", "F2"],
    ["F3"],
  ]);
  expect(questionsFor(parts, [], true, 400)).toHaveLength(2);
});
