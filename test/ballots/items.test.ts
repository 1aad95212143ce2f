import { expect, test } from "vitest";
import { approve, blocker, refuse, vote } from "../support/provider.js";
import { branchWithPanel, ROLES } from "../walkthrough/panel.js";

const CODE = "export function pay(order) {\n  charge(order.total, order.card);\n  send(order.email);\n}\n";
const CHARGE = { architecture: "charge(order.total", technical: "order.card);", feasibility: "2:+  charge(" };
const position = (id, stance, same_as = "") => ({ id, stance, reason: "Checked.", same_as });
const itemsIn = ({ prompt }) => prompt.match(/^\{"id":.*/gm).map((line) => JSON.parse(line));
const ballotsOf = ({ calls }) => calls.filter(({ round }) => round > 1);

/** Each seat raises what `raises` gives for it, and then votes as `votes` says. */
async function review(raises, votes) {
  const script = (call) => (call.round === 1 ? refuse(raises(call.role)) : votes(call));
  const { project, walk } = await branchWithPanel({}, { script });
  project.commit({ "pay.js": CODE });
  return walk(["--max-rounds", "3"]);
}
const atTheCharge = (role) => [blocker(`Charged twice, says ${role[0]}`, CHARGE[role])];

test("two faults that all three raise in their own words are two marked items, and then two findings", async () => {
  const both = (role) => [...atTheCharge(role), blocker(`No address ${role[0]}`, "send(order.email);")];
  const result = await review(both, (call) => vote(call, "agree"));
  expect(ballotsOf(result)).toHaveLength(3);
  for (const call of ballotsOf(result)) {
    const items = itemsIn(call).sort((a, b) => a.id.localeCompare(b.id));
    expect(items).toMatchObject([
      { id: "F1", raised_by_all: true, also_put_as: [{ id: "F3" }, { id: "F5" }] },
      { id: "F2", raised_by_all: true, also_put_as: [{ id: "F4" }, { id: "F6" }] },
    ]);
    expect(call.prompt).toContain("needs no look-up");
  }
  expect(result.findings.map(({ id, status, raised_by, merged }) => [id, status, raised_by, merged.length])).toEqual([
    ["F1", "upheld", ROLES, 2],
    ["F2", "upheld", ROLES, 2],
  ]);
});

test("an item is not marked when one seat missed the fault or called it minor", async () => {
  const raises = (role) =>
    role === "feasibility"
      ? [blocker("Charged twice, says a", CHARGE.architecture, { severity: "minor" }), blocker("Mail", "send(")]
      : atTheCharge(role);
  const result = await review(raises, (call) => vote(call, "agree"));
  expect(ballotsOf(result)[0].ballot).toHaveLength(2);
  expect(ballotsOf(result)[0].prompt).not.toContain("raised_by_all");
});

test("a wording that one seat splits off keeps its own votes, and is its own item from then on", async () => {
  const result = await review(atTheCharge, (call) =>
    call.role === "technical" && call.round === 2
      ? refuse([], { positions: [position("F1", "disagree"), position("F2", "agree")] })
      : vote(call, call.round === 2 ? "disagree" : "agree"),
  );
  expect(ballotsOf(result).at(-1).ballot).toEqual(["F2"]);
  expect(result.findings.map(({ id, status, merged = [] }) => [id, status, merged.map((one) => one.id)])).toEqual([
    ["F1", "withdrawn", ["F3"]],
    ["F2", "upheld", []],
  ]);
});

test("two findings of one seat on one line are two items, and one position does not close both", async () => {
  const raises = () => [blocker("Twice", CHARGE.architecture), blocker("Card is logged", CHARGE.technical)];
  const result = await review(raises, () => approve({ positions: [position("F1", "disagree")] }));
  expect(ballotsOf(result)[0].ballot.toSorted()).toEqual(["F1", "F2"]);
  expect([result.verdict, result.error.code]).toEqual(["PROCESS_BLOCK", "INVALID_MISSING_POSITIONS"]);
});

test.for([
  ["agree", ["F1 upheld F4", "F2 noted F3"]],
  ["disagree", ["F1 withdrawn ", "F2 noted F3", "F4 noted "]],
])("minor findings that the seats call the same are merged, into a blocker if they %s", async ([stance, expected]) => {
  const minor = (title, quote) => blocker(title, quote, { severity: "minor" });
  const raised = {
    architecture: [blocker("Twice", CHARGE.architecture), minor("No comment", "export function pay")],
    technical: [minor("Undocumented", "send(order.email);")],
    feasibility: [minor("May repeat", "export function pay")],
  };
  const script = (call) => {
    if (call.round === 1) return approve({ findings: raised[call.role] });
    const given = vote(call, stance);
    return { ...given, positions: [...given.positions, position("F3", "agree", "F2"), position("F4", "agree", "F1")] };
  };
  const { project, walk } = await branchWithPanel({}, { script });
  project.commit({ "pay.js": CODE });
  const result = await walk();
  expect(ballotsOf(result)[0].prompt.match(/(?<=^\{"minor":")F\d/gm)).toEqual(["F2", "F3", "F4"]);
  expect(
    result.findings.map(({ id, status, merged = [] }) => `${id} ${status} ${merged.map((one) => one.id)}`),
  ).toEqual(expected);
});

test("after a fix, a minor finding is listed only if a seat says that it still holds", async () => {
  const findings = [
    blocker("Twice", CHARGE.architecture),
    blocker("No comment", "export function pay", { severity: "minor" }),
    blocker("No await", "send(order.email);", { severity: "minor" }),
  ];
  const script = (call) => (call.round === 1 ? refuse(findings) : vote(call, "agree"));
  const { project, provider, walk } = await branchWithPanel({}, { script });
  project.commit({ "pay.js": CODE });
  await walk();
  project.commit({ "pay.js": CODE.replace("charge(", "chargeOnce(").replace("send(", "await send(") });
  provider.script = () => approve({ positions: [position("F1", "resolved"), position("F2", "agree")] });
  const result = await walk();
  expect(result.verdict).toBe("APPROVED");
  expect(result.findings.filter(({ severity }) => severity === "minor")).toMatchObject([{ title: "No comment" }]);
});
