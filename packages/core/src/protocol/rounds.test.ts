import { expect, test } from "vitest";
import { answer, CHUNKS, play, raised } from "../../../../test/support/protocol.js";
import { RULES } from "../modes/rules.js";
import { holdRounds } from "./rounds.js";

const PLAIN = raised("Plain passwords", "Passwords are plain.");
const raisesThen =
  (stanceOf) =>
  ({ round, role, question }) =>
    round === 1 ? answer(question, "", role === "technical" ? [PLAIN] : []) : answer(question, stanceOf(role, round));

test("three approvals end the review after the blind round", async () => {
  const { verdict, asked } = await play(() => undefined);
  expect([verdict, asked]).toEqual(["APPROVED", [[{ part: CHUNKS, blockers: [] }]]]);
});

test.for([
  ["agree", "REQUEST_CHANGES", "upheld"],
  ["disagree", "APPROVED", "withdrawn"],
  ["resolved", "APPROVED", "resolved"],
])("a ballot on which all %s ends in %s", async ([stance, verdict, status]) => {
  const result = await play(raisesThen(() => stance));
  expect(result).toMatchObject({ verdict, findings: [{ id: "F1", file: "a.md", line: 1, status }], rounds: [{}, {}] });
});

test("one seat is never outvoted: the ballots go on to the last round", async () => {
  const alone = raisesThen((role) => (role === "technical" ? "agree" : "disagree"));
  const { verdict, rounds } = await play(alone, { lastRound: 4 });
  expect([verdict, ...rounds.map(({ number }) => number)]).toEqual(["NO_CONSENSUS", 1, 2, 3, 4]);
});

test("a seat that is won over late still gives an approval", async () => {
  const { verdict, rounds } = await play(
    raisesThen((role, round) => (role === "technical" && round < 4 ? "agree" : "disagree")),
  );
  expect([verdict, rounds.at(-1).trend, rounds.length]).toEqual(["APPROVED", "converging", 4]);
});

test("a ballot carries only the part that its blocker concerns", async () => {
  const { asked } = await play(
    ({ round, role, question }) =>
      answer(question, "agree", round === 1 && role === "technical" && question.part[0].file === "a.md" ? [PLAIN] : []),
    { parts: CHUNKS.map((chunk) => [chunk]) },
  );
  expect(asked.map((questions) => questions.map(({ part }) => part[0].file))).toEqual([["a.md", "b.md"], ["a.md"]]);
});

test("a re-review starts with a ballot on the ledger that it is given", async () => {
  const { findings, rounds } = await play(raisesThen(() => "agree"));
  const again = await play(
    raisesThen(() => "resolved"),
    { firstRound: 2, revision: 1 },
    { findings, rounds },
  );
  expect(again.asked).toMatchObject([[{ blockers: [{ id: "F1" }] }]]);
  expect([again.verdict, again.rounds.length]).toEqual(["APPROVED", 3]);
});

test.for([
  ["resolved", "REQUEST_CHANGES", "REQUEST_CHANGES"],
  ["disagree", "APPROVED", "APPROVED"],
])("on unchanged text, approving seats that say %s give %s", async ([stance, verdict, ofSeat]) => {
  const { findings, rounds } = await play(raisesThen(() => "agree"));
  const start = { findings: findings.map((finding) => ({ ...finding, text_unchanged: true })), rounds };
  const again = await play(
    raisesThen(() => stance),
    { firstRound: 2, revision: 1 },
    start,
  );
  expect([again.verdict, ...again.rounds.at(-1).seats.map((seat) => seat.verdict)]).toEqual([
    verdict,
    ofSeat,
    ofSeat,
    ofSeat,
  ]);
});

test("requirements get one round, whatever the round limit", async () => {
  const { verdict, asked } = await play(
    raisesThen(() => "agree"),
    { rules: RULES.requirements },
  );
  expect([verdict, asked.length]).toEqual(["GAPS_FOUND", 1]);
});

test("a round in which a seat fails is not counted", async () => {
  const counted = [];
  const ports = { ask: () => Promise.reject(new Error("Down")), onRound: (ledger) => counted.push(ledger) };
  const schedule = { rules: RULES.design, firstRound: 1, parts: [CHUNKS], ballotRoom: 100 };
  await expect(holdRounds(schedule, { findings: [], rounds: [] }, ports)).rejects.toThrow("Down");
  expect(counted).toEqual([]);
});
