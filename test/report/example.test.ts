import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { projectWithPanel } from "../support/project.js";
import { approve, blocker, refuse } from "../support/provider.js";
import { requireTool } from "../support/tools.js";

const payment = (...body) => `export async function pay(order) {\n${body.map((line) => `  ${line}\n`).join("")}}\n`;
const retrying = (charge) =>
  payment(
    "for (let attempt = 1; attempt <= 3; attempt++) {",
    `  const receipt = await ${charge}.catch(() => null);`,
    "  if (receipt) return orders.markPaid(order, receipt);",
    "}",
    "return orders.markPaid(order, null);",
  );

const CHARGES_TWICE = blocker("A retry can charge the card twice", "await gateway.charge(order)");
const PAID_FOR_NOTHING = blocker("The order is marked paid when every attempt fails", "orders.markPaid(order, null)", {
  severity: "critical",
  detail: "After the third failure the loop falls through, and the order ships with no receipt.",
  fix: "Throw the last error, and leave the order unpaid.",
});

/** For each ballot and seat, the stances on F1 and F2. */
const BALLOTS = {
  first: { architecture: ["agree", "agree"], technical: ["agree", "agree"], feasibility: ["disagree", "agree"] },
  second: { architecture: ["resolved", "agree"], technical: ["resolved", "agree"], feasibility: ["resolved", "agree"] },
};
const REASONS = {
  architecture: "Fulfilment trusts this flag alone, so nothing later would catch it.",
  technical: "The new key stops the double charge, but the last line is unchanged.",
  feasibility: "One gateway outage would give away every order placed during it.",
};

const script = (ballot) => (call) => {
  if (call.round === 1) {
    return { architecture: refuse([CHARGES_TWICE]), technical: refuse([PAID_FOR_NOTHING]) }[call.role] ?? approve();
  }
  const stances = BALLOTS[ballot][call.role];
  return refuse([], {
    positions: stances.map((stance, at) => ({ id: `F${at + 1}`, stance, reason: REASONS[call.role] })),
  });
};

// With XP_GATE_SCREENSHOT set to a path, this also takes the picture in the docs.
test("the page of a real re-review follows each finding across both reviews", async (context) => {
  const executablePath = requireTool(context, "chromium/chromium", "chromium.sh");
  const models = ["scripted-a", "scripted-b", "scripted-c"];
  const { project, provider } = await projectWithPanel(script("first"), { models });
  project.git("add", "design.md");
  const base = project.commit({ "src/pay.js": payment("return orders.markPaid(order, await gateway.charge(order));") });
  const walkthrough = () => project.review(["--mode", "code-walkthrough", "--base", base]);
  project.commit({ "src/pay.js": retrying("gateway.charge(order)") }, "Retry failed payments");
  await walkthrough();
  provider.script = script("second");
  project.commit({ "src/pay.js": retrying("gateway.chargeOnce(order.id)") }, "Charge each order once");
  await walkthrough();
  await project.run(["report", "--html", "report.html"]);

  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  await page.goto(pathToFileURL(join(project.root, "report.html")).href);
  const tracks = (id) =>
    page.$$eval(`tbody:has([href='#finding-${id}']) tr`, (rows) =>
      rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.querySelector(".pill")?.textContent)),
    );
  expect(await tracks("F1")).toEqual([
    ["Raises", "Upholds", "Sees it fixed"],
    [undefined, "Upholds", "Sees it fixed"],
    [undefined, "Disputes", "Sees it fixed"],
  ]);
  expect(await page.innerText("#finding-F2 .added mark")).toBe("+  return orders.markPaid(order, null);");

  const path = process.env.XP_GATE_SCREENSHOT;
  const { y, height } = await page.locator("#finding-F2").boundingBox();
  if (path) await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: 1100, height: y + height + 16 } });
});
