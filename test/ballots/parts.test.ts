import { expect, test } from "vitest";
import { blocker, refuse, vote } from "../support/provider.js";
import { branchWithPanel, manyFiles, SMALL_WINDOW, subjectOf } from "../walkthrough/panel.js";

const [FIRST, LAST] = ['record("file 0", "line 5");', 'record("file 2", "line 5");'];
const quoteIn = (call) => [FIRST, LAST].find((quote) => subjectOf(call).includes(quote));

/** The technical seat raises a blocker in the first part and one in the last, and then votes as `votes` says. */
async function review(votes) {
  const script = (call) => {
    if (call.role !== "technical") return undefined;
    if (call.round > 1) return votes(call);
    return quoteIn(call) && refuse([blocker("Unsafe", quoteIn(call))]);
  };
  const { project, walk } = await branchWithPanel({}, { script, config: { ...SMALL_WINDOW, lookups: 0 } });
  project.commit(manyFiles(3, 150));
  const result = await walk(["--max-rounds", "3"]);
  const asked = (round) => result.calls.filter((call) => call.role === "technical" && call.round === round);
  return { ...result, asked, project, walk };
}

test("a refusal that rests on another part is not questioned, and its part is put again", async () => {
  const { verdict, findings, asked } = await review((call) => {
    if (call.round === 3) return vote(call, "disagree");
    return quoteIn(call) === LAST ? vote(call, "agree") : { ...vote(call, "disagree"), verdict: "REQUEST_CHANGES" };
  });
  expect(asked(2).map(({ turn }) => turn)).toEqual([0, 0]);
  expect(asked(2)[0].prompt).toContain("Your verdict is on this part alone.");
  expect(asked(3).map(quoteIn).sort()).toEqual([FIRST, LAST]);
  expect([verdict, ...findings.map(({ title }) => title)]).toEqual(["APPROVED", "Unsafe", "Unsafe"]);
});

test("a part that was refused on another's grounds is read again after the fix", async () => {
  const { verdict, project, walk } = await review((call) => {
    if (!quoteIn(call)) return vote(call, "resolved");
    return quoteIn(call) === LAST ? vote(call, "agree") : { ...vote(call, "disagree"), verdict: "REQUEST_CHANGES" };
  });
  expect(verdict).toBe("NO_CONSENSUS");
  project.commit({ "src/f2.js": project.read("src/f2.js").replace(LAST, "safe();") });
  expect((await walk()).calls.map(quoteIn)).toContain(FIRST);
});

test("a refusal that rests on no part is questioned, and stands", async () => {
  const { verdict, findings } = await review((call) => ({ ...vote(call, "disagree"), verdict: "REQUEST_CHANGES" }));
  expect(verdict).toBe("NO_CONSENSUS");
  expect(findings.at(-1).title).toBe("A seat refused without naming a blocker");
});
