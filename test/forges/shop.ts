import { rmSync } from "node:fs";
import { join } from "node:path";
import { projectWithPanel } from "../support/project.js";
import { approve, blocker, refuse, vote } from "../support/provider.js";

const steps = (name) => Array.from({ length: 12 }, (_, at) => `  ${name}Step${at}(order);\n`).join("");
const pay = (...lines) => `export function pay(order) {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const refund = (check) =>
  `export function refund(order) {\n${steps("early")}${check}  repay(order);\n${steps("late")}}\n`;

export const PAY = "src/支付 pay.js";
export const FIXED = { [PAY]: pay("log(order.card);", "return charge(order, order.id);") };

/** One finding for each kind of place: an added, a removed and an unchanged line, and none. */
export const FINDINGS = {
  added: blocker("Charges twice on a retry", "return charge(order);", { file: PAY, severity: "critical" }),
  removed: blocker("Anyone can refund", "-  requireOwner(order);", { file: "src/refunds.js" }),
  unchanged: blocker("Repays without a limit", "repay(order);", { file: "src/refunds.js" }),
  nowhere: blocker("No test covers payment", ""),
  minor: blocker("The name is vague", "export function pay(order) {", { file: PAY, severity: "minor" }),
};

/** One seat raises these, and all uphold them, but for those that `isFixed` picks by their title. */
export function panelThat(findings, isFixed = (_title) => false) {
  return (call) => {
    if (call.round === 1) return call.role === "technical" && findings.length > 0 ? refuse(findings) : approve();
    const titleOf = (id) => JSON.parse(call.prompt.match(new RegExp(`^\\{"id":"${id}","severity".*`, "m"))[0]).title;
    const positions = vote(call, "agree").positions.map((position) =>
      isFixed(titleOf(position.id)) ? { ...position, stance: "resolved" } : position,
    );
    return positions.some(({ stance }) => stance === "agree") ? refuse([], { positions }) : approve({ positions });
  };
}

/** A branch `feature` that adds a file, and renames and edits another, off a `main` that has moved on since. */
export async function shop(findings) {
  const { project, provider } = await projectWithPanel(panelThat(findings));
  project.commit({ "src/refund.js": refund("  requireOwner(order);\n") });
  project.git("branch", "feature");
  project.commit({ "later.txt": "Only on main\n" });
  project.git("checkout", "feature");
  project.git("mv", "src/refund.js", "src/refunds.js");
  project.commit({ "src/refunds.js": refund(""), [PAY]: pay("log(order.card);", "return charge(order);") });
  const review = (...flags) => project.review(["--mode", "code-walkthrough", "--base", "main", ...flags]);
  return { project, provider, review };
}

/** As on another machine, or when a CI cache has expired. */
export const loseRecords = (project) => rmSync(join(project.root, ".git/xp-gate"), { recursive: true });
