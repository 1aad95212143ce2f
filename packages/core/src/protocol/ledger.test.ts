import { expect, test } from "vitest";
import { answer, play, raised } from "../../../../test/support/protocol.js";
import { RULES } from "../modes/rules.js";
import { ROLES } from "../terms.js";
import { findingNamed } from "./finding.js";
import { enterRound } from "./ledger.js";

test.for([
  ["src/a caller", "src/a caller"],
  ["设计.md", "设计.md"],
  ["The subject's fault is not the subject's fault.", ""],
])("an unanchored finding that gives %j as its file has the file %j", ([file, kept]) => {
  const findings = [{ severity: "major", title: "Leaks", detail: "", quote: "", fix: "", file }];
  const answers = { role: "technical", question: { part: [], blockers: [] }, answer: { findings, positions: [] } };
  expect(enterRound([], [answers], { at: 0, locate: () => null, decisions: [] })).toMatchObject([
    { file: kept, status: "disputed" },
  ]);
});

const PLAIN = "Passwords are plain.";
const NEVER = "Tokens never expire.";
const WORDINGS = {
  architecture: raised("Backups leak", PLAIN),
  technical: raised("No hashing", "Passwords", { severity: "critical" }),
  feasibility: raised("Audit fails", "are plain"),
};

/** Each seat raises its own wording, and on ballots says what `ballot` gives. */
const inTheirWords =
  (ballot) =>
  ({ round, role, question }) =>
    round === 1 ? answer(question, "agree", [WORDINGS[role]]) : ballot({ round, role, question });

test("findings that two seats call the same are one, with every wording, every old id and the highest severity", async () => {
  const calls = { architecture: { F2: "F1", F3: "F1" }, technical: { F1: "F3", F2: "F3" }, feasibility: {} };
  const { findings, verdict } = await play(
    inTheirWords(({ role, question }) => answer(question, "agree", [], calls[role])),
  );
  expect(verdict).toBe("REQUEST_CHANGES");
  const merged = [
    { id: "F2", role: "technical", title: "No hashing" },
    { id: "F3", role: "feasibility", title: "Audit fails" },
  ];
  expect(findings).toMatchObject([{ id: "F1", severity: "critical", raised_by: ROLES, status: "upheld", merged }]);
  expect(findings[0].same_as).toBeUndefined();
  expect(findingNamed(findings, "F3")).toBe(findings[0]);
});

test("one seat's word merges nothing, however often it is given", async () => {
  const { findings } = await play(
    inTheirWords(({ role, question }) =>
      role === "technical" ? answer(question, "agree", [], { F2: "F1", F1: "F2" }) : undefined,
    ),
  );
  expect(findings.map(({ id, same_as }) => [id, same_as])).toEqual([
    ["F1", "F2"],
    ["F2", undefined],
    ["F3", undefined],
  ]);
});

test("a merged finding stands while any seat upholds any of it, and is then voted on once", async () => {
  const { verdict, findings, asked } = await play(
    inTheirWords(({ round, role, question }) => {
      if (round > 2) return role === "feasibility" ? answer(question, "agree") : undefined;
      const given = answer(question, "disagree", [], { F2: "F1", F3: "F1" });
      if (role === "feasibility") given.positions[2].stance = "agree";
      return given;
    }),
  );
  expect([verdict, findings.length, findings[0].status]).toEqual(["NO_CONSENSUS", 1, "disputed"]);
  expect(asked[2][0].blockers.map(({ id }) => id)).toEqual(["F1"]);
});

test("the same words at the same place are one finding, which still gets its ballot", async () => {
  const { verdict, findings, asked } = await play(({ round, question }) =>
    answer(question, "agree", round === 1 ? [raised("Backups leak", PLAIN)] : []),
  );
  expect([verdict, asked.length, asked[1][0].blockers.length]).toEqual(["REQUEST_CHANGES", 2, 1]);
  expect(findings).toMatchObject([{ id: "F1", raised_by: ROLES }]);
});

test("the same title on more or less of one sentence is one finding", async () => {
  const quotes = { architecture: PLAIN, technical: "are plain", feasibility: "Passwords are plain" };
  const { findings } = await play(({ role, question }) =>
    answer(question, "agree", [raised("Say how", quotes[role], { severity: "minor" })]),
  );
  expect(findings).toMatchObject([{ raised_by: ROLES }]);
});

test("the same words in two files are two findings", async () => {
  const both = ["a.md", "b.md"].map((file) => raised("No expiry", NEVER, { file }));
  const { findings } = await play(({ round, role, question }) =>
    answer(question, "agree", round === 1 && role === "technical" ? both : []),
  );
  expect(findings.map(({ file }) => file)).toEqual(["a.md", "b.md"]);
});

test("a seat that called a finding minor does not uphold the blocker that another makes of it", async () => {
  const { findings, rounds } = await play(
    ({ role, question }) =>
      answer(question, "disagree", [raised("Backups leak", PLAIN, role === "technical" ? {} : { severity: "minor" })]),
    { lastRound: 1 },
  );
  expect(findings).toMatchObject([{ severity: "major", raised_by: ROLES, status: "disputed" }]);
  expect(rounds[0].seats.map(({ verdict }) => verdict)).toEqual(["APPROVED", "REQUEST_CHANGES", "APPROVED"]);
});

test.for([
  ["minor findings", "minor", RULES.design],
  ["gaps", "major", RULES.requirements],
])("different %s that quote one sentence stay apart", async ([, severity, rules]) => {
  const quotes = { architecture: "Passwords are", technical: "Passwords", feasibility: "plain" };
  const { findings } = await play(
    ({ role, question }) => answer(question, "agree", [raised(`By ${role}`, quotes[role], { severity })]),
    { rules },
  );
  expect(findings.map(({ raised_by }) => raised_by)).toEqual([["architecture"], ["technical"], ["feasibility"]]);
});

test("a decision settles its own finding, and neither a graver one, another file's nor another fault on the line", async () => {
  const settled = raised("No expiry", NEVER, { file: "a.md" });
  const others = [{ severity: "critical" }, { file: "b.md" }, { title: "Tokens are logged" }];
  const decisions = [{ ...settled, kind: "accepted-risk", reason: "Test accounts" }];
  const all = [settled, ...others.map((other) => ({ ...settled, ...other }))];
  const { findings } = await play(
    ({ role, question }) => (role === "technical" ? answer(question, "agree", all) : undefined),
    { decisions, lastRound: 1 },
  );
  expect(findings.map(({ status }) => status)).toEqual(["waived", "disputed", "disputed", "disputed"]);
  expect(findings[0].waiver).toMatchObject({ decision: "accepted-risk", reason: "Test accounts" });
});
