import { rmSync } from "node:fs";
import { join } from "node:path";
import { findReview, renderHtml, waive } from "@xp-gate/core";
import { describe, expect, it } from "vitest";
import { renderSummary } from "../../packages/forges/src/summary.js";
import { approve, blocker, fail, refuse, vote } from "../support/provider.js";
import { answer, askedIn, CART, COUPON, honestSeats, met, SPEC, shop, unmet } from "./shop.js";

const defer = (project, id, extra = {}) =>
  waive(project.root, { ids: [id], reason: "Next release", ...extra }, async () => true);

describe("an acceptance review", () => {
  it("approves in one round when every seat proves every criterion, for that commit and that text alone", async () => {
    const { project, accept, gate } = await shop();
    expect((await gate()).code).toBe(1);
    const result = await accept("spec.md");
    expect(result).toMatchObject({ code: 0, verdict: "APPROVED", rounds_used: 1, usage: { calls: 3 } });
    expect(result.criteria[0]).toEqual({
      id: "1.1",
      text: "WHEN an item is added THEN the cart SHALL hold it",
      status: "met",
      code: [{ file: "src/cart.js", line: 2 }],
      tests: [{ file: "test/cart.test.js", line: 2 }],
    });
    expect(result.calls[0].prompt).toMatch(/The files that the branch changed.*\nspec.md\nsrc\/cart.js/);
    expect((await gate()).code).toBe(0);

    project.write("spec.md", `${SPEC}2. WHEN a coupon is used THEN it SHALL lapse\n`);
    expect((await gate()).stdout).toContain("spec.md has changed");
    project.write("spec.md", SPEC);
    project.commit({ "README.md": "A better shop\n" });
    expect((await gate()).stdout).toContain("but HEAD is");
    expect(await accept("spec.md")).toMatchObject({ verdict: "APPROVED", reused: true, calls: [] });
    expect((await gate()).code).toBe(0);
  });

  it("blocks on what is absent, shows the matrix everywhere, and after the fix asks that criterion alone", async () => {
    const { project, accept, gate } = await shop(CART);
    const first = await accept("spec.md");
    expect(first).toMatchObject({ code: 1, verdict: "REQUEST_CHANGES", statuses: { 1.1: "met", 2.1: "missing" } });
    expect(first.failed_issues).toMatchObject([{ id: "F1", file: "spec.md", line: 9, status: "upheld" }]);
    expect((await gate()).stdout).toContain("F1 2.1: WHEN a coupon");
    const record = findReview(project.root, first.id);
    const text = (await project.run(["review", "--mode", "acceptance", "spec.md"])).stdout;
    const status = (await project.run(["status"])).stdout;
    for (const output of [text, project.read(first.report), renderHtml(record), renderSummary(record)]) {
      expect(output).toMatch(/1 of 2 met[\s\S]*missing \(F1\)[\s\S]*src\/cart\.js:2[\s\S]*Nothing does/);
    }
    expect(status).toContain("Criteria: 1 of 2 met");
    expect(status).toContain("xp-gate review --mode acceptance spec.md --addressed");

    project.commit(COUPON);
    const second = await accept("spec.md");
    expect(second).toMatchObject({ verdict: "APPROVED", asked: ["2.1"], rounds: [{ round: 2 }] });
    expect(second.findings).toMatchObject([{ id: "F1", status: "resolved" }]);
    expect(second.calls[0].prompt).not.toContain("an item is added");
    project.commit({ "src/cart.js": `${CART["src/cart.js"]}// More\n` });
    expect(await accept("spec.md")).toMatchObject({ verdict: "APPROVED", asked: ["1.1"] });
    expect((await project.run(["status"])).stdout).toMatch(/acceptance: open[\s\S]*2 of 2 met/);
  });

  it("asks again when a test has been skipped, in its file or by the runner's settings", async () => {
    const { project, accept, gate } = await shop();
    await accept("spec.md");
    project.commit({ "vitest.config.js": 'export default { test: { exclude: ["**/coupon*"] } };\n' });
    expect((await accept("spec.md")).asked).toEqual(["1.1", "2.1"]);
    project.commit({ "test/cart.test.js": CART["test/cart.test.js"].replace("test(", "test.skip(") });
    expect(await accept("spec.md")).toMatchObject({
      code: 1,
      asked: ["1.1"],
      statuses: { 1.1: "untested", 2.1: "met" },
    });
    expect((await gate()).code).toBe(1);
  });

  it("opens a closed blocker again when its fix is reverted", async () => {
    const { project, accept } = await shop(CART);
    await accept("spec.md");
    project.commit(COUPON);
    await accept("spec.md");
    project.git("revert", "--no-edit", "HEAD");
    const result = await accept("spec.md");
    expect(result).toMatchObject({ verdict: "REQUEST_CHANGES", failed_issues: [{ id: "F1", status: "upheld" }] });
  });

  const real = met("2.1", COUPON);
  it.each([
    [
      "an invented test",
      { tests: [{ file: "test/coupon.test.js", quote: "expect(refuses()).toBe(true)" }] },
      "untested",
    ],
    ["a quote from another file", { code: [{ ...real.code[0], file: "src/cart.js" }] }, "missing"],
    ["a line number with no quote", { tests: [{ file: "test/coupon.test.js", line: 2 }] }, "untested"],
    ["the specification as code", { code: [{ file: "spec.md", quote: "the shop SHALL refuse it" }] }, "missing"],
    ["one line as both", { code: real.tests }, "missing"],
    ["a status of its own", { status: "mostly met" }, "missing"],
    ["no entry", { id: "9.9" }, "missing"],
  ])("asks a seat again for %s, and then it is not met", async (_name, change, status) => {
    const { provider, accept } = await shop();
    provider.script = (call) =>
      answer([met("1.1", CART), call.role === "technical" ? { ...real, ...change } : real], { verdict: "APPROVED" });
    const result = await accept("spec.md", "--max-rounds", "1");
    expect(result).toMatchObject({ verdict: "NO_CONSENSUS", statuses: { 1.1: "met", 2.1: status }, evidence: [] });
    expect(result.calls.filter(({ turn }) => turn > 0).map(({ role }) => role)).toEqual(["technical"]);
  });

  it("takes the proof that a seat gives when it is asked again", async () => {
    const { provider, accept } = await shop();
    provider.script = ({ turn }) => answer([turn === 0 ? met("1.1", CART) : real]);
    expect(await accept("spec.md")).toMatchObject({ verdict: "APPROVED", rounds_used: 1 });
  });

  it("puts one seat's doubt to the ballot with the others' citations", async () => {
    const { project, provider, accept } = await shop();
    provider.script = (call) =>
      call.round === 1 && call.role === "technical"
        ? answer([met("1.1", CART), unmet("2.1")])
        : honestSeats(project)(call);
    const result = await accept("spec.md");
    expect(result).toMatchObject({ verdict: "APPROVED", rounds_used: 2, findings: [{ status: "withdrawn" }] });
    const [only, ...rest] = askedIn(result.calls.at(-1));
    expect(rest).toEqual([]);
    expect(only.objection).toMatchObject({
      not_met: ["Nothing does 2.1."],
      cited: [{ at: "src/coupon.js:1" }, { at: "test/coupon.test.js:2" }],
    });
  });

  it("lists a waived criterion as deferred, never as met, and only while its words stand", async () => {
    const { project, accept, gate } = await shop(CART);
    await accept("spec.md");
    await expect(defer(project, "1.1")).rejects.toThrow("Its open blockers: F1");
    await defer(project, "2.1");
    expect((await gate()).code).toBe(1);
    const deferred = { verdict: "APPROVED", asked: [], statuses: { 1.1: "met", 2.1: "deferred" } };
    expect(await accept("spec.md")).toMatchObject(deferred);
    expect((await gate()).stdout).toContain("Deferred, and not met: 2.1");
    expect((await project.run(["status"])).stdout).toContain("1 of 2 met, 1 deferred");
    project.commit({ "spec.md": SPEC.replace("refuse it", "refuse it and tell the user") });
    expect(await accept("spec.md")).toMatchObject({ code: 1, statuses: { 2.1: "missing" } });
  });

  it("takes the team's deferral from the base, and not from the branch", async () => {
    const { project, accept } = await shop(CART);
    await accept("spec.md");
    await defer(project, "F1", { remember: "accepted-risk" });
    project.commit({ ".delphi-decisions.yaml": project.read(".delphi-decisions.yaml") });
    const asInAnotherClone = () => rmSync(join(project.root, ".git/xp-gate"), { recursive: true });
    asInAnotherClone();
    expect((await accept("spec.md")).statuses).toMatchObject({ 2.1: "missing" });
    asInAnotherClone();
    project.git("branch", "--force", "main");
    project.commit({ "README.md": "More\n" });
    expect(await accept("spec.md")).toMatchObject({ code: 0, statuses: { 2.1: "deferred" } });
    project.commit(COUPON);
    const built = { code: 0, asked: ["2.1"], statuses: { 2.1: "met" }, waived: [], findings: [] };
    expect(await accept("spec.md")).toMatchObject(built);
  });

  it.each([[[]], [["--fresh"]]])("asks a deferred criterion again when files change, with %j", async (flags) => {
    const { project, provider, accept, gate } = await shop(CART);
    await accept("spec.md");
    await defer(project, "2.1");
    await accept("spec.md");
    // Two seats prove it, and the third refuses for its sake alone.
    project.commit(COUPON);
    provider.script = (call) =>
      call.role === "technical"
        ? answer(askedIn(call).map(({ id }) => (id === "2.1" ? unmet(id) : met(id, CART))))
        : honestSeats(project)(call);
    const doubted = await accept("spec.md", ...flags);
    expect(doubted).toMatchObject({ code: 0, statuses: { 2.1: "deferred" }, waived: [{ id: "F1" }] });
    expect(doubted.asked).toContain("2.1");
    expect(doubted.calls).toHaveLength(3);
    expect((await accept("spec.md")).calls).toEqual([]);

    provider.script = honestSeats(project);
    project.commit({ "README.md": "More\n" });
    expect(await accept("spec.md", ...flags)).toMatchObject({ code: 0, statuses: { 2.1: "met" }, waived: [] });
    expect(await gate()).toMatchObject({ code: 0, stdout: expect.not.stringContaining("Deferred") });
    project.git("rm", "src/coupon.js");
    project.git("commit", "-m", "Drop coupons");
    expect(await accept("spec.md")).toMatchObject({ code: 1, statuses: { 2.1: "missing" }, waived: [] });
  });

  it("lets no deferral excuse a refusal that the seat does not ground on it", async () => {
    const { project, provider, accept } = await shop(CART);
    await accept("spec.md");
    await defer(project, "2.1");
    project.commit({ "README.md": "More\n" });
    provider.script = () => refuse([], { criteria: [met("2.1", COUPON)] });
    expect(await accept("spec.md", "--max-rounds", "2")).toMatchObject({ code: 1, evidence: [] });
  });

  it("keeps the other seats' citations, and shows the quote that was not found", async () => {
    const { provider, accept } = await shop();
    const invented = { ...real, code: [{ file: "src/coupon.js", quote: "return refuse(coupon);" }], tests: [] };
    provider.script = (call) => answer([met("1.1", CART), call.role === "technical" ? invented : real]);
    const { criteria, findings } = await accept("spec.md", "--max-rounds", "1");
    expect(criteria[1]).toMatchObject({
      status: "missing",
      code: [{ file: "src/coupon.js", line: 1 }],
      tests: [{ file: "test/coupon.test.js", line: 2 }],
    });
    expect(findings[0].detail).toContain('"return refuse(coupon);" (src/coupon.js)');
  });

  it("lists the criteria in a dry run", async () => {
    const { project, provider } = await shop();
    const plan = async (file) => (await project.run(["review", "--mode", "acceptance", file, "--dry-run"])).stdout;
    expect(await plan("spec.md")).toMatch(/Criteria\n {2}- 1.1 WHEN an item .*\n {2}- 2.1 WHEN a coupon/);
    expect(await plan("design.md")).toContain("would draw them up");
    expect(provider.calls).toEqual([]);
  });

  it.each([
    ["met", (project) => project.commit(COUPON), "spec.md"],
    ["deferred", (project, review) => defer(project, "2.1", { reviewId: review }), "ticket.md"],
    ["deleted", (project) => rmSync(join(project.root, "spec.md")), "ticket.md"],
  ])("keeps the gate shut for another specification's blocker until it is %s", async (_name, settle, file) => {
    const { project, accept, gate } = await shop({
      ...CART,
      "ticket.md": "# Cart\n\n## Done when\n- The cart grows\n",
    });
    await accept("ticket.md");
    const { id } = await accept("spec.md");
    expect(await gate()).toMatchObject({ code: 1, stdout: expect.stringContaining("--mode acceptance spec.md") });
    project.commit({ "README.md": "More\n" });
    const ticket = await accept("ticket.md");
    expect(ticket).toMatchObject({ verdict: "APPROVED", evidence: [] });
    expect(ticket.next_step).toMatch(/not accepted.*spec\.md: F1 2\.1/);
    expect((await gate()).code).toBe(1);
    await settle(project, id);
    await accept(file);
    expect((await gate()).code).toBe(0);
  });

  it("keeps a blocker from another specification that uses the same id", async () => {
    const { project, accept, gate } = await shop({
      ...CART,
      "other.md": SPEC.replace(/WHEN a coupon.*/, "The cart SHALL grow").replace("hold", "keep"),
    });
    await accept("spec.md");
    expect(await accept("other.md")).toMatchObject({ verdict: "APPROVED", findings: [], statuses: { 2.1: "met" } });
    expect((await gate()).stdout).toContain("spec.md has an open blocker");
    expect((await project.run(["status"])).stdout).toContain("2.1: WHEN a coupon");
    expect(await accept("spec.md")).toMatchObject({ code: 1, statuses: { 2.1: "missing" } });
  });

  it("has the seats vote on the blocker of a criterion that was taken out of the text", async () => {
    const { project, provider, accept } = await shop(CART);
    await accept("spec.md");
    project.commit({ "spec.md": SPEC.split("### Requirement 2")[0] });
    provider.script = (call) => ({ ...vote(call, "agree"), criteria: [met("1.1", CART)] });
    expect(await accept("spec.md")).toMatchObject({ code: 1, failed_issues: [{ id: "F1" }] });
  });

  it("uses no answer about other files after a run that was stopped", async () => {
    const { project, provider, accept } = await shop();
    provider.script = (call) => (call.role === "technical" ? fail(call, 401, "Bad key") : honestSeats(project)(call));
    expect((await accept("spec.md")).verdict).toBe("PROCESS_BLOCK");
    provider.script = honestSeats(project);
    project.commit({ "test/cart.test.js": CART["test/cart.test.js"].replace("test(", "test.skip(") });
    expect((await accept("spec.md")).failed_issues[0].raised_by).toHaveLength(3);
  });

  it("judges the work tree with --uncommitted, which opens the gate only once it is committed", async () => {
    const { project, accept, gate } = await shop(CART);
    for (const [path, text] of Object.entries(COUPON)) project.write(path, text);
    expect(await accept("spec.md", "--uncommitted")).toMatchObject({ verdict: "APPROVED", evidence: [] });
    expect((await gate()).code).toBe(1);
    project.commit(COUPON);
    expect(await accept("spec.md")).toMatchObject({ verdict: "APPROVED", calls: [] });
    expect((await gate()).code).toBe(0);
  });

  it("writes in Chinese for a Chinese specification", async () => {
    const { project } = await shop({
      ...CART,
      "票.md": "# 商店\n\n验收标准：\n1. 加入商品后，购物车里有该商品\n2. 过期的优惠券不能使用\n",
    });
    const { stdout } = await project.run(["review", "--mode", "acceptance", "票.md"]);
    expect(stdout).toMatch(/验收评审[\s\S]*验收标准：2 条中 1 条已满足\n {2}- AC-2 \[未实现/);
  });

  it("refuses before any call with no specification, with no look-ups, and when a check fails", async () => {
    const { project, provider, accept } = await shop(undefined, { lookups: 0 });
    expect((await accept()).error.message).toContain("no approved design");
    expect((await accept("spec.md")).error.message).toContain("look-ups are off");
    const { lookups, ...config } = project.json(".delphi-config.json");
    project.write("../own.json", { ...config, checks: ["echo broken; exit 1"] });
    expect((await accept("spec.md", "--config", "../own.json")).error.message).toContain("broken");
    expect(provider.calls).toEqual([]);
  });
});

describe("criteria that a seat draws up", () => {
  it("are drawn up once for a text, and a promise that they leave out blocks", async () => {
    const { project, provider, accept } = await shop();
    const left = blocker("No criterion covers the limit", "A user may try five passwords a minute.");
    provider.script = (call) => {
      if (call.step === "specification") return undefined;
      const criteria = askedIn(call).map(({ id }) => met(id, CART));
      return call.round === 1 ? refuse([left], { criteria }) : { ...vote(call, "agree"), criteria };
    };
    const first = await accept("design.md");
    expect(first).toMatchObject({ verdict: "REQUEST_CHANGES", statuses: { "AC-AUTH-001-01": "met" } });
    expect(first.failed_issues).toMatchObject([{ file: "design.md", line: 8 }]);
    expect(first.calls[1].prompt).toContain("no criterion covers it");
    project.commit({ "src/cart.js": `\n${CART["src/cart.js"]}` });
    const second = await accept("design.md");
    expect(second).toMatchObject({ code: 1, asked: ["AC-AUTH-001-01"] });
    expect(provider.calls.filter(({ step }) => step === "specification")).toHaveLength(1);
  });

  it("approve nothing when there are none", async () => {
    const { provider, accept } = await shop();
    provider.script = (call) => (call.step === "specification" ? { requirements: [] } : approve());
    expect(await accept("design.md")).toMatchObject({ verdict: "PROCESS_BLOCK", error: { code: "NO_CRITERIA" } });
  });
});

describe("a sprint with a specification", () => {
  it("completes VERIFY only once that specification is accepted at this commit", async () => {
    const { project, provider, accept, gate } = await shop();
    await project.review(["design.md"]);
    const step = (...args) => project.run(["phase-transition", ...args]);
    const complete = async () => (await step("4", "completed")).code;
    expect((await step("4", "in_progress")).code).toBe(0);
    expect(await complete()).toBe(1);
    await accept("spec.md");
    expect((await gate()).stdout).toContain("another specification than the sprint's");
    expect(await complete()).toBe(1);

    const result = await accept();
    expect(result).toMatchObject({ verdict: "APPROVED", asked: ["AC-AUTH-001-01"] });
    expect(result.calls[0].prompt).toContain("A user may try five passwords a minute.");
    expect(provider.calls.filter(({ step }) => step === "specification")).toHaveLength(1);
    expect(await accept("--continue", result.id)).toMatchObject({ reused: true });
    expect(await complete()).toBe(0);

    project.write("design.md", "# Auth service\n\n## Acceptance criteria\n- It starts\n");
    expect((await accept()).error.message).toContain("design.md has changed");
    await accept("design.md");
    expect(await complete()).toBe(1);
  });
});
