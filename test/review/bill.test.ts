import { expect, test } from "vitest";
import { blocker, lookUp, refuse, vote } from "../support/provider.js";
import { branchWithPanel, manyFiles } from "../walkthrough/panel.js";

const tokensOf = ({ input_tokens, output_tokens }) => input_tokens + output_tokens;

test("with no terminal and no budget, a review whose openings pass 3 million tokens is refused before any call", async () => {
  const { project, walk } = await branchWithPanel({});
  project.commit({ ...manyFiles(40, 2500), "build/largest.js": manyFiles(1, 5000)["src/f0.js"] });
  const { error, calls, code } = await walk();
  expect([code, error.code, calls]).toEqual([3, "SIZE_DECLINED", []]);
  expect(error.message).toMatch(/likely to take .* at most .*largest files are build\/largest.js.*--budget \d+/);
  const allowed = await walk(["--budget", "200000"]);
  expect([allowed.error.code, allowed.calls.length > 0]).toEqual(["BUDGET_EXCEEDED", true]);
});

test("the highest figure covers seats that use every turn of every round, and the likely one look-ups and a ballot", async () => {
  const { project, provider, walk } = await branchWithPanel(manyFiles(6, 300));
  project.commit({ "a.js": "change();\n" });
  const plan = await walk(["--dry-run"]);
  expect(plan.likely.calls).toBe(3 * (4 + 2));
  expect(tokensOf(plan.likely)).toBeGreaterThan(6 * tokensOf(plan));

  provider.script = (call) => {
    if (call.turn < plan.lookups.turns) return lookUp(["read_file", { path: `src/f${call.turn}.js` }]);
    if (call.role !== "technical") return undefined;
    return call.round === 1 ? refuse([blocker("It is wrong", "change();")]) : vote(call, "agree");
  };
  const { usage, rounds_used } = await walk();
  expect([rounds_used, tokensOf(usage) > tokensOf(plan.likely)]).toEqual([5, true]);
  for (const figure of ["calls", "input_tokens", "output_tokens"])
    expect(usage[figure]).toBeLessThanOrEqual(plan.highest[figure]);
});
