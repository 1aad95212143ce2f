import { expect, test } from "vitest";
import { parse } from "yaml";
import { DESIGN, projectWithPanel } from "../support/project.js";
import { approve, blocker, refuse, vote } from "../support/provider.js";
import { PLAIN_TEXT, raisesThen, steps } from "./scripts.js";

const CONSENSUS = ".sprint-state/delphi-reviewed.json";

test("three approvals in Round 1 write the report, the specification and the evidence", async () => {
  const nit = blocker("Say which database", "Sessions live in the database", { severity: "minor" });
  const { project, provider } = await projectWithPanel(({ role, round }) =>
    role === "feasibility" && round === 1 ? approve({ verdict: "APPROVED_WITH_MINOR", findings: [nit] }) : undefined,
  );
  const result = await project.review(["design.md"]);
  expect(result).toMatchObject({ code: 0, verdict: "APPROVED", rounds_used: 1, consensus_ratio: 1, reused: false });
  expect(result).not.toHaveProperty("error");
  expect(result.usage.calls).toBe(4);
  expect(result.findings).toMatchObject([{ id: "F1", status: "noted", file: "design.md", line: 4 }]);
  expect(result.experts.map((expert) => expert.resolved_model)).toEqual(["model-a", "model-b", "model-c"]);
  expect(result.experts[2]).toMatchObject({ id: "Expert C", channel: "local", minor_concerns: [nit.title] });
  expect(steps(provider)).toEqual({ "round-1": 3, specification: 1 });
  expect(provider.calls.every((call) => call.body.stream)).toBe(true);
  expect(project.json(CONSENSUS)).toMatchObject({ mode: "design", verdict: "APPROVED" });
  const { specification } = parse(project.read(project.json(CONSENSUS).specification_path));
  expect(specification.requirements[0].id).toMatch(/^REQ-[A-Z]+-001$/);
  expect(project.read(result.report)).toContain(nit.title);
  expect((await project.run(["verify", "build"])).code).toBe(0);
  expect(project.git("status", "--porcelain")).toBe("?? design.md");
});

test("the three seats are asked at once", async () => {
  const waiting = [];
  const { project } = await projectWithPanel(({ round }) => {
    if (round !== 1) return undefined;
    return new Promise((answer) => waiting.push(answer) === 3 && waiting.map((each) => each(approve())));
  });
  expect((await project.review(["design.md"])).verdict).toBe("APPROVED");
});

test("a lone blocker that its author lets go is withdrawn", async () => {
  const { project, provider } = await projectWithPanel(raisesThen(() => "disagree"));
  const { code, stdout } = await project.run(["review", "design.md"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\[DelphiReview\]\n/);
  expect(stdout).toContain(
    "[DelphiReview Round 1] Anonymous Independent Review\nconsensus_ratio=2/3\nverdict_status: ",
  );
  expect(stdout).toContain("[DelphiReview Round 2] Exchange Opinions\nconsensus_ratio=3/3\nverdict_status: converging");
  expect(stdout).toContain("F1 [major, withdrawn] design.md:5");
  for (const call of provider.calls.filter(({ round }) => round === 2)) {
    const blind = provider.calls.find(({ role }) => role === call.role).prompt;
    const task = call.prompt.slice(blind.length);
    expect(call.prompt.slice(0, blind.length)).toBe(blind);
    expect(task).toContain(PLAIN_TEXT.title);
    expect(task).not.toMatch(/technical|model-b|Expert B/);
  }
});

test("a lone blocker that convinces the others ends the review at once", async () => {
  const { project, provider } = await projectWithPanel(raisesThen(() => "agree"));
  const result = await project.review(["design.md"]);
  expect(result).toMatchObject({
    code: 1,
    verdict: "REQUEST_CHANGES",
    rounds_used: 2,
    issue_agreement: 1,
    evidence: [],
  });
  expect(result.failed_issues).toMatchObject([{ id: "F1", status: "upheld", line: 5 }]);
  expect(steps(provider)).toEqual({ "round-1": 3, "round-2": 3 });
  expect(project.exists(".sprint-state")).toBe(false);
});

test("a split that lasts five rounds is left to a person", async () => {
  const { project, provider } = await projectWithPanel(
    raisesThen(({ role }) => (role === "technical" ? "agree" : "disagree")),
  );
  const result = await project.review(["design.md"]);
  expect(result).toMatchObject({
    code: 1,
    verdict: "NO_CONSENSUS",
    rounds_used: 5,
    consensus_ratio: 2 / 3,
    issue_agreement: 0,
  });
  expect(result.disagreements).toMatchObject([{ id: "F1" }]);
  expect(provider.calls).toHaveLength(15);
  expect((await project.run(["review", "design.md"])).stdout).toContain("[DelphiReview Round 5] Final Positions");
  expect(provider.calls).toHaveLength(15);
});

test("a split in which no seat approves is a request for changes", async () => {
  const { project } = await projectWithPanel((call) => {
    if (call.round === 1) return refuse([blocker(`By ${call.role}`, "")]);
    const stanceOn = (id) => (new RegExp(`"${id}"[^\n]*By ${call.role}`).test(call.prompt) ? "agree" : "disagree");
    return refuse([], { positions: call.ballot.map((id) => ({ id, stance: stanceOn(id) })) });
  });
  const result = await project.review(["design.md", "--max-rounds", "2"]);
  expect(result).toMatchObject({ verdict: "REQUEST_CHANGES", consensus_ratio: 0 });
  expect(result.failed_issues).toHaveLength(3);
});

test("raising a blocker upholds it, whatever verdict comes with it", async () => {
  const { project } = await projectWithPanel(({ role }) =>
    approve({ findings: role === "technical" ? [PLAIN_TEXT] : [] }),
  );
  const result = await project.review(["design.md", "--max-rounds", "1"]);
  expect(result.verdict).toBe("NO_CONSENSUS");
  expect(result.experts[1]).toMatchObject({ verdict: "REQUEST_CHANGES", major_concerns: [PLAIN_TEXT.title] });
});

test("a refusal with no blocker is asked for its reason once, and then stands as an unanchored finding", async () => {
  const { project, provider } = await projectWithPanel(({ role }) => (role === "technical" ? refuse() : undefined));
  const result = await project.review(["design.md", "--max-rounds", "1"]);
  expect(result.verdict).toBe("NO_CONSENSUS");
  expect(result.findings).toMatchObject([{ severity: "major", anchored: false, line: null, status: "disputed" }]);
  expect(provider.calls.filter(({ role }) => role === "technical")).toHaveLength(2);
});

test("the reason given for a bare refusal enters the ledger", async () => {
  const { project } = await projectWithPanel(({ role, prompt }) =>
    role === "technical" ? refuse(prompt.includes("Your verdict was") ? [PLAIN_TEXT] : []) : undefined,
  );
  expect((await project.review(["design.md", "--max-rounds", "1"])).findings).toMatchObject([{ line: 5 }]);
});

test("a quote that is not in the subject is kept, unanchored", async () => {
  const made = blocker("Uses Redis", "Sessions are cached in Redis.");
  const { project } = await projectWithPanel((call) => (call.round === 1 ? refuse([made]) : vote(call, "agree")));
  const { stdout } = await project.run(["review", "design.md"]);
  expect(stdout).toContain("F1 [major, upheld] (unanchored): Uses Redis");
});

test("partial input gets one round, a warning and no evidence", async () => {
  const { project, provider } = await projectWithPanel();
  const { code, stdout } = await project.run(["review", "--text", "we might add a cache in front of the thing"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^\[DelphiReview:WARNING\]\n\[INPUT: PARTIAL\] confidence=low\n/);
  expect(stdout).toContain("Verdict: PASS_WITH_CAVEATS");
  expect(steps(provider)).toEqual({ "round-1": 3 });
  expect(project.exists(".sprint-state")).toBe(false);
});

test.for(["", "delphi review", "评审这个设计", "how does delphi work?"])("%j is nothing to review", async (text) => {
  const { project, provider } = await projectWithPanel();
  expect(await project.review(["--text", text])).toMatchObject({ code: 2, verdict: "BLOCKED", input: "none" });
  expect(provider.calls).toEqual([]);
  expect(project.exists(".git/xp-gate")).toBe(false);
});

test("a rejection takes back the approval of the same file", async () => {
  const { project, provider } = await projectWithPanel();
  await project.review(["design.md"]);
  provider.script = raisesThen(() => "agree");
  expect((await project.review(["design.md", "--fresh"])).verdict).toBe("REQUEST_CHANGES");
  expect(project.exists(CONSENSUS)).toBe(false);
  expect((await project.run(["verify", "build"])).code).toBe(1);
  expect(await project.review(["-"], { input: DESIGN })).toMatchObject({ verdict: "REQUEST_CHANGES", reused: true });
});
