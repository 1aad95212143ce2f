import { expect, test } from "vitest";
import { retiredBody, threadBody } from "../../packages/forges/src/finding-text.js";
import { hidden } from "../../packages/forges/src/markers.js";
import { findingPostedAs, withFindings } from "../../packages/forges/src/posted-findings.js";
import { renderSummary } from "../../packages/forges/src/summary.js";
import { finding, record } from "../report/records.js";

const GITHUB_LIMIT = 65_536;
const waiver = { reason: "It runs in the sandbox", timestamp: "2026-03-01T09:00:00Z", at: 1 };

test("the summary groups the findings, and gives both sides of a dispute", () => {
  const findings = [
    finding("F1", "resolved", "!.. rrr"),
    finding("F2", "disputed", "!.. +--"),
    finding("F3", "waived", "!.. +++", { waiver }),
    finding("F4", "waived", "!..", { waiver: { ...waiver, decision: "false-positive" } }),
    finding("F5", "noted", "!.."),
  ];
  const summary = renderSummary(record({ findings }));
  expect(summary.match(/(?<=^### |<summary>)[^<\n]+|^- \*\*.*?\*\*/gm)).toEqual([
    ...["Open blockers (1)", "- **F2 · Major · Disputed**"],
    ...["Waived (2)", "- **F3 · Major · Waived**", "- **F4 · Major · False positive**"],
    ...["Minor (1)", "- **F5 · Minor**", "Closed (1)", "- **F1 · Major · Resolved**"],
  ]);
  expect(summary).toContain("  - Technical: Disputes · Reason of technical on F2");
  expect(summary).toContain(waiver.reason);
});

test("every text of a model or a repository goes into a comment inert", () => {
  const text = "x\n/close @ann <img src=x>";
  const spoiled = (status, extra = {}) => {
    const texts = { title: text, detail: text, fix: text, quote: text, file: text };
    const one = finding("F1", status, "!.. +--", { ...texts, citations: [{ file: text, line: 1 }], ...extra });
    return { ...one, votes: one.votes.map((vote) => ({ ...vote, reason: text })) };
  };
  const findings = [spoiled("disputed"), spoiled("waived", { waiver: { ...waiver, reason: text } })];
  const panel = record().panel.map((seat) => ({ ...seat, model: text }));
  const review = record({ findings, panel, mode: "design", title: text });
  for (const body of [renderSummary(review), ...findings.map((one) => threadBody(one, review))]) {
    expect(body).toContain("/close");
    expect(body).not.toMatch(/@ann|^\s*\//m);
    expect(body.replace(/\\.|`.*?`/g, "")).not.toContain("<img");
  }
});

test("comments fit GitHub's limit, and the summary counts what it leaves out", () => {
  const long = "`".repeat(100_000);
  const huge = finding("F1", "disputed", "!.. +--", { title: long, detail: long, fix: long, quote: long });
  const comment = { body: threadBody(huge, record()) };
  expect(retiredBody({ comment }, record()).length).toBeLessThan(GITHUB_LIMIT);

  const many = (count) =>
    Array.from({ length: count }, (_, at) => finding(`F${at + 1}`, "upheld", "!.. +++", { detail: "x".repeat(3000) }));
  const [hundred, thousands] = [100, 3000].map((count) => renderSummary(record({ findings: many(count) })));
  const list = hidden("findings", withFindings([], many(3000)));
  expect(Math.max(hundred.length, thousands.length) + list.length).toBeLessThan(GITHUB_LIMIT);
  expect(hundred.match(/Title of/g)).toHaveLength(100);
  const unlisted = Number(/([\d,]+) more findings/.exec(thousands)[1].replace(",", ""));
  expect(thousands.match(/Title of/g).length + unlisted).toBe(3000);
});

test("findings with the same words are told apart by their line, and code's own by their origin", () => {
  const [one, twin] = [12, 40].map((line, at) => finding(`F${at + 1}`, "upheld", "!.. +++", { title: "Same", line }));
  const [posted] = withFindings([], [one, twin]);
  expect(findingPostedAs(posted, [twin, one])).toBe(one);
  expect(findingPostedAs(posted, [{ ...twin, id: "F1" }])).toBeUndefined();

  const byCode = { ...one, quote: "", votes: [], origin: "one secret" };
  const [secret] = withFindings([], [byCode]);
  expect(findingPostedAs(secret, [byCode])).toBe(byCode);
  expect(findingPostedAs(secret, [{ ...byCode, origin: "another" }])).toBeUndefined();
  expect(threadBody({ ...byCode, severity: "critical" }, record())).toMatch(/Push a change.*waive F1 REASON/);
});

test("a title that several seats gave stands once", () => {
  const merged = ["Title of F1.", "Another title", "Another title"].map((title) => ({ role: "technical", title }));
  const body = threadBody(finding("F1", "upheld", "!.. +++", { merged }), record());
  expect(body.replace(/^.*/, "").match(/Title of F1|Another title/g)).toEqual(["Title of F1", "Another title"]);
});

test.for(["en", "zh"])("an approval that a new ignore holds back has a caution, in %s", (language) => {
  const summaryIf = (is_accepted) =>
    renderSummary(record({ language, verdict: "APPROVED", findings: [], unread: { files: ["pay.js"], is_accepted } }));
  expect(summaryIf(false)).toMatch(/^## ⚠️.*\n> .*`ignore`/s);
  expect(summaryIf(true)).toMatch(/^## ✅/);
  expect(summaryIf(true)).not.toContain("`ignore`");
});
