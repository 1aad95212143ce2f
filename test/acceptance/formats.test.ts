import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { statedCriteria } from "../../packages/core/src/modes/acceptance/list.js";
import { questionsOnCriteria } from "../../packages/core/src/protocol/criteria-questions.js";
import { cutIntoChunks } from "../../packages/core/src/subject/chunks.js";
import { readSubject } from "../../packages/host/src/tool/subject.js";
import { fixture } from "../gates/evidence.js";
import { fail } from "../support/provider.js";
import { askedIn, CART, COUPON, honestSeats, SPEC, shop } from "./shop.js";

const read = (...texts) =>
  statedCriteria(
    texts.map((text, at) => ({ kind: "document", file: `${at}.md`, header: "", lines: text.split("\n") })),
  );
const listed = async (...texts) => (await read(...texts)).criteria.map(({ id, text }) => `${id} | ${text}`);

test.each([
  [
    "spec-kit",
    `### User Story 2 - Reset (Priority: P1)
As a user I want it.

**Acceptance Scenarios**:

1. **Given** a user, **When** they ask,
   **Then** a mail is sent

---
### Edge Cases
- What happens offline?
### Functional Requirements
<!--
- **FR-009**: An example
-->
- **FR-001**: System MUST expire links
  - after one hour
### Measurable Outcomes
- **SC-001**: Users are happy`,
    ["US2.1 | Given a user, When they ask, Then a mail is sent", "FR-001 | System MUST expire links after one hour"],
  ],
  [
    "OpenSpec",
    `## ADDED Requirements
### Requirement: Export
The system SHALL export.
#### Scenario: CSV
- **WHEN** asked
- **THEN** it prints
\`\`\`
# name
\`\`\`
### Requirement: Audit
The system SHALL log.
## REMOVED Requirements
### Requirement: Fax
#### Scenario: Old
- **WHEN** asked`,
    ["AC-1 | CSV: WHEN asked THEN it prints # name", "AC-2 | Audit: The system SHALL log."],
  ],
  [
    "Kiro in Chinese",
    "### 需求 3：登录\n**用户故事：** 略\n#### 验收标准\n1、密码正确时登录\n2. 否则拒绝",
    ["3.1 | 密码正确时登录", "3.2 | 否则拒绝"],
  ],
  [
    "a ticket",
    "Steps:\n- open it\n\nAcceptance\u00a0criteria:\nAll of these must hold.\n- [x] AC-7: It saves\n- [ ] It loads\n\nNotes:\n- later",
    ["AC-7 | It saves", "AC-2 | It loads"],
  ],
  [
    "our YAML",
    "specification:\n  requirements:\n    - id: R1\n      description: A\n      acceptance_criteria:\n        - { id: X1, given: g, when: w, then: t }\n        - It is fast\n    - id: R2\n      description: B\n      acceptance_criteria: []",
    ["X1 | GIVEN g WHEN w THEN t", "AC-2 | It is fast", "R2 | B"],
  ],
  ["a design that states none", "# Auth\n- Sessions expire\n```\n## Acceptance criteria\n- x\n```", []],
])("the criteria of %s keep their ids", async (_name, text, expected) => {
  expect(await listed(text)).toEqual(expected);
});

test("a specification.yaml that is broken is refused, and not drawn up anew under other ids", async () => {
  const broken = { file: "specification.yaml", lines: ["requirements:", "\t- id: R1"] };
  await expect(statedCriteria([broken])).rejects.toThrow(/specification.yaml is not valid YAML.*line 2/);
});

test("two files that use one id get two ids, and two keys", async () => {
  const { criteria } = await read(SPEC, SPEC);
  expect(criteria.map(({ id }) => id)).toEqual(["1.1", "2.1", "1.1#2", "2.1#2"]);
  expect(new Set(criteria.map(({ key }) => key)).size).toBe(4);
});

test.each([1, 11, 100, 101, 200, 400])("each of %i criteria is asked once, beside its own text", async (count) => {
  const lines = Array.from({ length: count }, (_, at) => `${at % 7 ? "" : `## Part ${at}\n`}- FR-${at}: It does ${at}`);
  const { criteria, sections } = await read(lines.join("\n"));
  const schedule = { parts: [cutIntoChunks(sections, 1500)], ballotRoom: 6000, firstRound: 1 };
  const questions = questionsOnCriteria(schedule, 1, { criteria, findings: [], rounds: [] });
  expect(questions.flatMap((one) => one.criteria.map(({ criterion }) => criterion))).toEqual(criteria);
  expect(questions.length).toBeLessThanOrEqual(count > 200 ? 16 : 8);
  expect(questions.filter(({ restOfList }) => restOfList).map(({ part }) => part)).toEqual(schedule.parts);
  for (const { part, criteria: asked } of questions) {
    expect(part.flatMap((chunk) => chunk.lines)).toEqual(
      expect.arrayContaining(asked.map(({ criterion }) => criterion.quote)),
    );
  }
});

test("no criterion is lost when a question overflows a seat's window", async () => {
  const { project, provider, accept } = await shop(CART);
  const tooLong = { message: "maximum context length exceeded", code: "context_length_exceeded" };
  provider.script = (call) => (askedIn(call).length > 1 ? fail(call, 400, tooLong) : honestSeats(project)(call));
  expect(await accept("spec.md")).toMatchObject({
    verdict: "REQUEST_CHANGES",
    statuses: { 1.1: "met", 2.1: "missing" },
  });
});

test("a feature's folder gives its specs alone, also from a branch that is not checked out", async () => {
  const { project, accept } = await shop({
    ...CART,
    ...COUPON,
    "change/specs/cart/spec.md": SPEC,
    "change/tasks.md": "- [x] AC-1 Done\n",
  });
  const expected = { verdict: "APPROVED", files: [{ path: "change/specs/cart/spec.md" }] };
  expect(await accept("change")).toMatchObject(expected);
  expect((await accept("src")).error.message).toContain("src is a folder with no spec.md");
  project.git("switch", "main");
  const result = await accept("change/", "--head", "feature");
  expect(result).toMatchObject({ ...expected, evidence: [] });
  expect(result.warnings.join()).toContain("writes its own specification");
});

test("a list that was drawn up and kept in format 1 is used as it is", async () => {
  const { project, accept } = await shop();
  const stored = readFileSync(new URL("../fixtures/acceptance-criteria.v1.json", import.meta.url));
  await accept("design.md");
  const [name] = readdirSync(join(project.root, ".git/xp-gate/criteria"));
  project.write(`.git/xp-gate/criteria/${name}`, stored);
  expect((await accept("design.md", "--fresh")).asked).toEqual(["AC-KEPT-001-01"]);
});

test.each(["is it built?", "Is it built", "验收评审", "acceptance review"])(
  "%s asks the tool for this mode",
  (words) => {
    expect(readSubject(words, ".")).toEqual({ mode: "acceptance" });
  },
);

test("evidence of format 1 opens the gate at its commit", async () => {
  const { project, gate } = await shop();
  const evidence = fixture("format-1/acceptance-reviewed.json");
  const atHead = evidence.replace(JSON.parse(evidence).commit, project.git("rev-parse", "HEAD").trim());
  project.write(".sprint-state/phase-outputs/acceptance-reviewed.json", atHead);
  expect(await gate()).toMatchObject({ code: 0 });
});
