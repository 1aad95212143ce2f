import { verifyBuild, verifyConsensus, verifyPush, verifyRequirements } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { DESIGN } from "../support/project.js";
import { SPECIFICATION } from "../support/provider.js";
import {
  closed,
  DESIGN_EVIDENCE,
  gatedProject,
  OPEN,
  REQUIRE,
  rejecting,
  SPECIFICATION_FILE,
  WALK,
  WALKTHROUGH,
} from "./evidence.js";

/** A script that approves, after doing `action` while the first call waits. */
function meanwhile(action) {
  let done = false;
  return () => {
    if (!done) action();
    done = true;
  };
}

/** Holds every call until `count` of them are waiting, so that the reviews do overlap and then end together. */
function together(count, script = (_call) => undefined) {
  let release;
  let waiting = 0;
  const all = new Promise((resolve) => (release = resolve));
  return async (call) => {
    if (++waiting === count) release();
    await all;
    return script(call);
  };
}

test("a commit made during a walkthrough does not get its approval", async () => {
  const { project, provider, root } = await gatedProject();
  const reviewed = project.git("rev-parse", "HEAD");
  provider.script = meanwhile(() => project.commit({ "src/late.js": "export const unread = true;\n" }));
  expect(await project.review(WALK)).toMatchObject({ verdict: "APPROVED" });
  expect(project.json(WALKTHROUGH).commit).toBe(reviewed);
  expect(verifyPush(root)).toEqual(closed(`is for commit ${reviewed.slice(0, 12)}, but HEAD is`));
});

test.for([
  ["a commit", (project) => project.commit({}), /approved at head_commit/],
  ["an edit of the context", (project) => project.write("CONTEXT.md", "Other terms"), /CONTEXT.md has changed/],
])("%s during a requirements review does not get its approval", async ([, action, reason]) => {
  const { project, provider, root } = await gatedProject();
  project.write("CONTEXT.md", "Terms");
  provider.script = meanwhile(() => action(project));
  expect(await project.review(REQUIRE)).toMatchObject({ verdict: "APPROVED" });
  expect(verifyRequirements(root)).toEqual(closed(reason));
});

test("an edit during a design review does not get its approval", async () => {
  const { project, provider, root } = await gatedProject();
  provider.script = meanwhile(() => project.write("design.md", `${DESIGN}\nAnyone may be an admin.\n`));
  expect(await project.review(["design.md"])).toMatchObject({ verdict: "APPROVED" });
  expect(verifyBuild(root)).toEqual(closed(/design.md has changed since it was approved/));
});

test("reviews in all three modes at once each open their own gate", async () => {
  const { project, provider, root } = await gatedProject();
  provider.script = together(9);
  const results = await Promise.all([["design.md"], WALK, REQUIRE].map((args) => project.review(args)));
  expect(results.map((result) => result.verdict)).toEqual(["APPROVED", "APPROVED", "APPROVED"]);
  for (const verify of [verifyBuild, verifyPush, verifyRequirements, verifyConsensus])
    expect(verify(root)).toEqual(OPEN);
  const recorded = project.json(".git/xp-gate/index.json").entries.map((entry) => entry.id);
  expect(recorded.toSorted()).toEqual(results.map((result) => result.id).toSorted());
});

test("two designs approved at once leave the evidence and the specification of one of them", async () => {
  const { project, provider, root } = await gatedProject();
  project.write("billing.md", DESIGN.replace("Auth", "Billing"));
  const specify = together(2, (call) => ({
    ...SPECIFICATION,
    name: call.prompt.includes("# Billing") ? "billing" : "design",
  }));
  provider.script = (call) => (call.step === "specification" ? specify(call) : undefined);
  await Promise.all(["design.md", "billing.md"].map((file) => project.review([file])));
  expect(verifyBuild(root)).toEqual(OPEN);
  const [{ path }] = project.json(DESIGN_EVIDENCE).files;
  expect(project.read(SPECIFICATION_FILE)).toContain(`name: "${path.replace(".md", "")}"`);
});

/** Approves design.md and rejects billing.md. Both are under way before `first` is answered, and it ends first. */
async function approvalBesideRejection(first, billing) {
  const { project, provider, root } = await gatedProject();
  project.write("billing.md", billing);
  const runs = {};
  provider.script = together(6, async (call) => {
    const file = call.prompt.includes("# Billing") ? "billing.md" : "design.md";
    if (file !== first) await runs[first];
    return file === "billing.md" ? rejecting(call) : undefined;
  });
  for (const file of ["design.md", "billing.md"]) runs[file] = project.review([file]);
  const [approval, rejection] = await Promise.all(Object.values(runs));
  expect([approval.verdict, rejection.verdict]).toEqual(["APPROVED", "REQUEST_CHANGES"]);
  expect(rejection.evidence).toEqual([]);
  return { project, root, approval, rejection };
}

const BILLING = [
  ["a near copy", DESIGN.replace("Auth", "Billing")],
  ["other text", "# Billing\n\n## Invoices\nAn invoice is sent each month.\nCard numbers are written to the log.\n"],
];

test.for(BILLING)("a rejection of %s that ends after an approval beside it shuts the gate", async ([, billing]) => {
  const { project, root, approval, rejection } = await approvalBesideRejection("design.md", billing);
  expect(project.json(DESIGN_EVIDENCE)).toMatchObject({ review_id: approval.id, files: [{ path: "design.md" }] });
  expect(verifyBuild(root)).toEqual(closed(`${rejection.id}.*ended in REQUEST_CHANGES`));
});

test.for(BILLING)("an approval that ends after a rejection of %s beside it writes no evidence", async ([, billing]) => {
  const { project, root, approval, rejection } = await approvalBesideRejection("billing.md", billing);
  expect(approval.evidence).toEqual([]);
  expect(approval.next_step).toMatch(new RegExp(`^No evidence was written.*billing.md.*${rejection.id}`));
  expect(project.exists(DESIGN_EVIDENCE)).toBe(false);
  expect(verifyBuild(root)).toEqual(closed(`billing.md has text that review ${rejection.id} rejected`));
});

test("the same review started twice is paid for once", async () => {
  const { project, provider, root } = await gatedProject();
  const results = await Promise.all([project.review(WALK), project.review(WALK)]);
  expect(results.map((result) => result.verdict)).toEqual(["APPROVED", "APPROVED"]);
  expect(provider.calls).toHaveLength(3);
  expect(verifyPush(root)).toEqual(OPEN);
});
