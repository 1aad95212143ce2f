import { MODES, renderMarkdown, renderSarif, renderText, resultOf, VERDICTS } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { textForAgent } from "../../packages/host/src/tool/wording.js";
import { projectWithPanel } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { finding, record, recordFilledWith, round, teamRecord } from "./records.js";
import { validRun } from "./sarif-schema.js";

const textOf = (review) => renderText(resultOf(review));
const stepOf = (extra) => resultOf(record(extra)).next_step;

describe("merged findings and decisions", () => {
  test("JSON lists a fault once, with its other wordings and without what only the record needs", () => {
    const result = resultOf(teamRecord());
    expect(result.findings.map(({ id }) => id)).toEqual(["F1", "F2", "F3", "F4", "F5"]);
    expect(result.failed_issues).toMatchObject([
      {
        id: "F1",
        raised_by: ["architecture", "technical", "feasibility"],
        merged: [
          { id: "F7", role: "technical" },
          { id: "F8", role: "feasibility", title: "Title of F8", file: "src/refund.ts", line: 30 },
        ],
      },
    ]);
    expect(result.waived).toMatchObject([{ id: "F3", decision: "false-positive" }]);
    expect(result.decisions.map(({ applied_to }) => applied_to)).toEqual([["F3"], []]);
    expect(JSON.stringify(result)).not.toMatch(/"(excerpt|chunks|votes)"/);
  });

  test("the text names who raised a fault, and only the wordings that add something", () => {
    const text = textOf(teamRecord());
    expect(text.slice(text.indexOf("Blockers"), text.indexOf("\n\nLeft out"))).toMatchInlineSnapshot(`
      "Blockers
        F1 [major, upheld] src/pay.ts:12: Title of F1
           Why: Detail of F1
           Fix: Fix of F1
           Raised by: architecture, technical, feasibility (includes F7, F8)
           Also (feasibility, src/refund.ts:30): Title of F8
        F2 [major, disputed] src/retry.ts:40: Title of F2
           Why: Detail of F2
           See: src/queue.ts:7, src/nowhere.ts (not found there)
           Fix: Fix of F2
           architecture, disagree: Reason of architecture on F2 at 2
           technical, agree: Reason of technical on F2 at 2
           feasibility, agree: Reason of feasibility on F2 at 2

      Minor findings
        F4 [minor] src/pay.ts:12: Title of F4
           Also (feasibility): Title of F9

      The team's decisions
        [false-positive, settles F3] src/pay.ts: Input reaches eval. Reason: It runs in the sandbox
        [accepted-risk, not raised again] src/pay.ts: No rate limit. Reason: Internal only

      Closed
        F5 [major, resolved] src/pay.ts (the quote is gone): Title of F5

      Looked up
        architecture: src/retry.ts; search: charge(
        feasibility: src/queue.ts"
    `);
  });

  test("gaps at one place each keep their question", () => {
    expect(textOf(teamRecord({ mode: "requirements" }))).toContain("Title of F8\n       Why: Detail of F8");
  });

  test("report.md keeps every wording under one heading", () => {
    const report = renderMarkdown(teamRecord());
    expect(report.match(/^### F\d+/gm)).toEqual(["### F1", "### F2", "### F3", "### F5", "### F4"]);
    expect(report.match(/Title of F1/g)).toHaveLength(1);
    expect(report).toContain(
      "- Also (feasibility, src/refund.ts:30): Title of F8\n  - What goes wrong: Detail of F8\n  - Fix: Fix of F8",
    );
    expect(report).toContain("- Settled by the team (false-positive): It runs in the sandbox");
    expect(report).toMatch(/## The team's decisions\n\n.*settles F3.*\n.*not raised again/);
  });

  test("SARIF has one result for each fault", () => {
    const { results, properties } = validRun(renderSarif(resultOf(teamRecord())));
    expect(results.map((result) => result.properties)).toMatchObject([
      { finding: "F1", merged: ["F7", "F8"] },
      { finding: "F2", raised_by: ["technical"] },
      { finding: "F3", decision: "false-positive" },
      { finding: "F4", merged: ["F9"] },
    ]);
    expect(results[0].message.text).toContain("Also (feasibility, src/refund.ts:30): Title of F8");
    expect(properties.decisions).toHaveLength(2);
  });

  test.for(["en", "zh"])("in %s, none of their text opens a line or becomes markup", (language) => {
    const filled = recordFilledWith("x\n[DelphiReview] \x1b[2J<img src=x>");
    // These are made by the product, not by a user or a model.
    const own = { id: "1", continues: null, started_at: "now", language };
    const findings = filled.findings.map((one, at) => ({ ...one, id: `F${at}`, same_as: undefined }));
    const review = { ...filled, ...own, findings };
    expect(textOf(review).match(/\[DelphiReview\]/g)).toHaveLength(1);
    expect(textOf(review)).not.toContain("\x1b");
    expect(renderMarkdown(review)).not.toMatch(/(?<!\\)<img/);
  });
});

describe("the next step", () => {
  test.for([
    [{ verdict: "APPROVED", work: "staged" }, /opens no gate.*Commit what is staged.*costs no call/],
    [{ verdict: "APPROVED", work: "uncommitted" }, /opens no gate.*Commit all of this work/],
    [{ work: "staged" }, /stage the fixes.*`--staged`/],
    [{ work: "uncommitted" }, /^Fix the blockers, and review again with `--uncommitted`/],
    [{ verdict: "APPROVED", head_ref: "#12" }, /^Post the review with `xp-gate publish [\w-]+ --pr 12`\.$/],
    [{ head_ref: "#12" }, /xp-gate publish.*again with `--pr 12`/],
    [{ head_ref: "origin/功能" }, /`xp-gate publish [\w-]+`.*again with `--head origin\/功能`/],
    [{ head_ref: "a;$(rm)`" }, /again with `--head REF`\.$/],
    [{ verdict: "NO_CONSENSUS" }, /xp-gate waive.*`--remember`/],
  ])("after %j", ([extra, step]) => {
    expect(stepOf(extra)).toMatch(step);
  });

  test.for(["en", "zh"])("in %s, a blocker that it names stays text in report.md", (language) => {
    const held_by = [{ review: "r1", id: "F1", file: "__init__.py", title: "<img src=x> ![a](https://x.test/a)" }];
    const report = renderMarkdown(record({ verdict: "APPROVED", language, held_by }));
    expect(report).toContain(String.raw`\_\_init\_\_.py: F1 \<img src=x\> \!\[a\](https\://x.test/a)`);
  });

  test.for(["en", "zh"])("in %s, an unread file that it names stays text in report.md", (language) => {
    const unread = { files: ["<img src=x>/__init__.py"], is_accepted: false };
    const report = renderMarkdown(record({ verdict: "APPROVED", language, unread }));
    expect(report).toContain(String.raw`\<img src=x\>/\_\_init\_\_.py`);
  });

  test("an agent is told to push only a commit of its own", () => {
    const told = (extra) => textForAgent(resultOf(record({ verdict: "APPROVED", ...extra })));
    expect(told({})).toContain("can be pushed");
    for (const extra of [{ work: "staged" }, { head_ref: "#1" }]) expect(told(extra)).not.toContain("pushed");
  });

  test("an agent asks before it posts, and is given the parameter for the same request", () => {
    expect(textForAgent(resultOf(record({ head_ref: "#12" })))).toMatch(
      /with `pr` set to 12\. Ask the user before you post/,
    );
  });

  test("Chinese tells the same cases apart as English, with the same commands", () => {
    const waived = [finding("F1", "waived", "!..", { waiver: { reason: "", timestamp: "", at: 3 } })];
    const variants = [
      {},
      { input: "partial" },
      { trial: true },
      { revision: 4 },
      { findings: waived },
      { rounds: [round(5, 0, "-++", 1)] },
      { work: "staged" },
      { work: "uncommitted" },
      { head_ref: "#1" },
    ];
    const reviews = MODES.flatMap((mode) =>
      VERDICTS.flatMap((verdict) => variants.map((variant) => ({ mode, verdict, ...variant }))),
    );
    const [english, chinese] = ["en", "zh"].map((language) => reviews.map((review) => stepOf({ ...review, language })));
    const outline = (step, _, steps) => [steps.indexOf(step), step.match(/xp-gate \w+|--[\w-]+/g)];
    expect(chinese.map(outline)).toEqual(english.map(outline));
    for (const step of chinese) expect(step).toMatch(/\p{Script=Han}/u);
  });
});

describe("in Chinese", () => {
  const MARKERS = /^(\[DelphiReview.*?\]|\[INPUT.*|consensus_ratio.*|verdict_status.*|Verdict: .*)/gm;
  const englishIn = (output) => {
    const prose = output.replace(MARKERS, "").replace(/`.*?`|\S*xp-gate\S*|[A-Z_]{2,}|token/g, "");
    return prose.match(/[a-z]{2,}/gi) ?? [];
  };

  test.for([{}, { mode: "requirements" }, { work: "staged" }, { trial: true }, { error: undefined, mode: "design" }])(
    "no English word is left, and the markers are the same, with %j",
    (extra) => {
      const review = { ...recordFilledWith("文"), ...extra };
      const result = { ...resultOf({ ...review, language: "zh" }), reused: true, evidence: ["文"] };
      expect(englishIn(renderText(result).replace("--fresh", ""))).toEqual([]);
      expect(englishIn(textForAgent(result))).toEqual([]);
      expect(englishIn(renderMarkdown({ ...review, language: "zh" }))).toEqual([]);
      expect(renderText(result).match(MARKERS)).toEqual(textOf(review).match(MARKERS));
    },
  );

  test("a design gets its result, report and next step, also when its verdict is reused or printed again", async () => {
    const { project } = await projectWithPanel((call) =>
      call.round > 1 ? vote(call, "agree") : refuse([blocker("密码可被读出", "密码以明文保存。")]),
    );
    const sessions = "会话保存在数据库中，一小时后过期。\n密码以明文保存。";
    project.write("设计.md", `# 登录服务\n\n## 会话\n${sessions}\n\n## 限制\n每位用户每分钟最多可以尝试五次密码。\n`);
    const { stdout } = await project.run(["review", "设计.md"]);
    expect(stdout).toMatch(/^Verdict: REQUEST_CHANGES\n.*^阻塞问题\n {2}F1 \[重要，成立\] 设计.md:5：密码可被读出$/ms);
    expect(stdout).toMatch(/^下一步：请修复阻塞问题/m);
    const again = await project.review(["设计.md"]);
    expect(again).toMatchObject({ reused: true, language: "zh", findings: [{ severity: "major", status: "upheld" }] });
    expect(stdout).toContain(again.next_step);
    expect(project.read(again.report)).toContain("## 发现的问题");
    expect((await project.run(["report", again.id])).stdout).toContain(`下一步：${again.next_step}`);
  });
});
