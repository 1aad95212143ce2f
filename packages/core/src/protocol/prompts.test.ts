import { expect, test } from "vitest";
import { raised } from "../../../../test/support/protocol.js";
import { RULES } from "../modes/rules.js";
import { ROLES } from "../terms.js";
import { seatInstructions, taskOf } from "./prompts.js";

const blocker = (extra = {}) => ({
  ...raised("Leaks", "Quote"),
  id: "F1",
  line: 1,
  anchored: true,
  excerpt: [],
  raised_by: ["technical"],
  votes: [{ at: 0, role: "technical", stance: "raised", reason: "" }],
  ...extra,
});
const task = (extra) =>
  taskOf({
    role: "technical",
    round: 2,
    revision: 0,
    rules: RULES.design,
    fence: "ab",
    blockers: [],
    ledger: { findings: [], rounds: [] },
    ...extra,
  });

test("a ballot says which blockers cannot be resolved, since their text has not changed", () => {
  const text = task({ blockers: [blocker({ text_unchanged: true })] });
  expect(text).toContain('"text_unchanged":true');
  expect(text).toContain('"resolved" is no stance');
  expect(task({ blockers: [blocker()] })).not.toContain("text_unchanged");
});

test("a blocker is marked as raised by all only on the text on which they raised it", () => {
  const votes = ROLES.map((role) => ({ at: 0, role, stance: "raised", reason: "" }));
  const isMarked = (readIn, revision, extra = {}) => {
    const ledger = { findings: [], rounds: [{ revision: readIn, seats: [] }] };
    return task({ blockers: [blocker({ votes, ...extra })], ledger, revision }).includes("raised_by_all");
  };
  expect([isMarked(0, 0), isMarked(1, 1)]).toEqual([true, true]);
  expect([isMarked(0, 1), isMarked(0, 0, { origin: "other/F1" })]).toEqual([false, false]);
});

test("what changed besides the subject is fenced, a line each, and lifts the ban on new findings", () => {
  const text = task({ isRevised: true, newLines: [], changedBackground: ["search a\nb", "the requirements"] });
  expect(text).toContain('<context-ab>\n"search a\\nb"\n"the requirements"\n</context-ab>');
  expect(text).toContain("even on text that did not change");
  expect(task({ isRevised: true, changedBackground: [] })).not.toContain("Besides the subject");
});

test("the instructions say how many turns there are for look-ups", () => {
  expect(seatInstructions("", RULES.design, true, 6)).toContain("You have 6 turns for look-ups");
  expect(seatInstructions("", RULES.design, false, 6)).not.toContain("turns");
});
