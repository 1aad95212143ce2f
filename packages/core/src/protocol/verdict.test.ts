import { expect, test } from "vitest";
import { RULES } from "../modes/rules.js";
import { ROLES } from "../terms.js";
import { tally, verdictAfter } from "./verdict.js";

const said = (role, verdict = "APPROVED", confidence = 9) => ({
  role,
  model: role,
  question: { part: [], blockers: [] },
  answer: { verdict, confidence, findings: [], positions: [] },
});
const ALL = ROLES.map((role) => said(role));
const count = (answers, findings = [], rounds = []) =>
  tally({ number: rounds.length + 1, revision: 0 }, answers, { findings, rounds }, RULES.design);
const verdicts = ({ seats }) => seats.map(({ verdict }) => verdict);

test("a seat that says APPROVED while it upholds a blocker has not approved", () => {
  const findings = [{ status: "disputed", votes: [{ at: 0, role: "technical", stance: "raised" }] }];
  expect(verdicts(count(ALL, findings))).toEqual(["APPROVED", "REQUEST_CHANGES", "APPROVED"]);
});

test("a seat approves only if it approves every part, with the lowest confidence that it gave", () => {
  const { seats } = count([...ALL, said("architecture", "REJECTED", 3)]);
  expect(seats[0]).toMatchObject({ verdict: "REJECTED", confidence: 3 });
});

test("a seat that gave no answer has not approved", () => {
  expect(verdicts(count(ALL.slice(0, 2)))[2]).toBe("REQUEST_CHANGES");
});

test("the trend follows the approvals", () => {
  const split = [said("architecture", "REJECTED"), ...ALL.slice(1)];
  const trend = (before, now) => count(now, [], [count(before)]).trend;
  expect([trend(split, ALL), trend(split, split), trend(ALL, split)]).toEqual(["converging", "stable", "diverging"]);
});

test.for([
  [3, [], {}, "APPROVED"],
  [3, [], { isPartial: true }, "PASS_WITH_CAVEATS"],
  [3, ["disputed"], {}, null],
  [2, ["disputed"], {}, null],
  [2, ["disputed"], { lastRound: 2 }, "NO_CONSENSUS"],
  [2, ["disputed"], { isPartial: true }, "NO_CONSENSUS"],
  [0, ["disputed"], { lastRound: 2 }, "REQUEST_CHANGES"],
  [0, ["upheld", "disputed"], {}, "REQUEST_CHANGES"],
  [2, ["disputed"], { rules: RULES.requirements }, "GAPS_FOUND"],
])("%i approvals with the blockers %j and %j give %s", ([approvals, statuses, schedule, verdict]) => {
  const seats = ROLES.map((_, at) => ({ verdict: at < approvals ? "APPROVED" : "REQUEST_CHANGES" }));
  const findings = statuses.map((status) => ({ status }));
  const rules = { rules: RULES.design, isPartial: false, lastRound: 5, ...schedule };
  expect(verdictAfter({ number: 2, seats, open: findings.length }, findings, rules)).toBe(verdict);
});
