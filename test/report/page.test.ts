import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderHtml, renderMarkdown, resultOf } from "@xp-gate/core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/project.js";
import { requireTool } from "../support/tools.js";
import { finding, record, recordFilledWith, round, teamRecord } from "./records.js";

const PHONE = { viewport: { width: 320, height: 640 } };
let browser;
afterAll(() => browser?.close());

/** Opens the page from a file, offline. Any other request, and any complaint of the browser's, fails the test. */
async function open(context, review, options = {}) {
  browser ??= await chromium.launch({ executablePath: requireTool(context, "chromium/chromium", "chromium.sh") });
  const file = join(scratchFolder(), "report.html");
  writeFileSync(file, renderHtml(review));
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(file).href;
  const complaints = [];
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return Object.assign(page, { complaints });
}

const unfold = (page) => page.$$eval("details", (all) => all.map((details) => details.toggleAttribute("open", true)));
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test("the verdict and the next step are on a phone's first screen", async (context) => {
  const page = await open(context, record(), PHONE);
  expect(await page.innerText("h1")).toBe("Changes requested");
  expect(await page.innerText(".next-step")).toBe(resultOf(record()).next_step.replaceAll("`", ""));
  const { y, height } = await page.locator(".next-step").boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
});

test("the top of the page names the gravest open blockers, and counts the rest", async (context) => {
  const more = ["F7", "F8", "F9"].map((id) => finding(id, "disputed", "!.."));
  const page = await open(context, record({ findings: [...record().findings, ...more] }));
  const named = await page.locator(".in-the-way a").allInnerTexts();
  expect(named).toEqual(["F3 Title of F3", "F2 Title of F2", "F7 Title of F7", "2 more findings"]);
});

test("a screen reader gets each seat's position in each round, on a phone too", async (context) => {
  const page = await open(context, record(), PHONE);
  const spoken = async (selector, role) =>
    [...(await page.locator(selector).ariaSnapshot()).matchAll(new RegExp(`- ${role} "(.*)"`, "g"))].map(
      ([, name]) => name,
    );
  expect((await spoken("thead", "columnheader")).slice(2)).toEqual([
    "First review Round 1",
    "First review Round 2",
    "Re-review 1 Round 2",
  ]);
  expect(await spoken("tbody:has([href='#finding-F2'])", "row")).toEqual([
    "F2 Title of F2 Major · Disputed A Architecture (No position) Disputes Disputes",
    "B Technical Raises Upholds Upholds",
    "C Feasibility (No position) Disputes Upholds (Changed position)",
  ]);
  const shapes = await page.$$eval("tbody:has(a) svg", (all) => [...new Set(all.map((svg) => svg.innerHTML))]);
  expect(shapes).toHaveLength(4);
});

test("a finding stands beside its diff, with the seats' reasons", async (context) => {
  const page = await open(context, record());
  const card = page.locator("#finding-F2");
  expect(await card.locator("figcaption").innerText()).toBe("src/pay.ts:12");
  expect(await card.locator(".added mark").innerText()).toBe("+  charge(order);");
  expect(await card.locator(".removed").innerText()).toContain("charge(order, key)");
  const [detail, quote] = await Promise.all(
    [".case > div", "figure"].map((part) => card.locator(part).first().boundingBox()),
  );
  expect(quote.y).toBe(detail.y);
  expect((await card.innerText()).match(/Reason of .*/g)).toEqual(
    ["architecture", "technical", "feasibility"].map((role) => `Reason of ${role} on F2 at 2`),
  );
});

test("waivers, lost quotes, files, models and spending are told", async (context) => {
  const page = await open(context, record());
  await unfold(page);
  for (const [part, text] of [
    ["#finding-F5", /Waived by a person · 2026-03-01 08:30 UTC\s+Behind a flag/],
    ["#finding-F6", /Unanchored.*\s+charge\(order\)/],
    ["#finding-F1", /no longer in the subject/],
    ["#subject", /2 files read.*\s+src\/order.ts\s+src\/pay.ts\s+1 file left out\s+pnpm-lock.yaml Lockfile/],
    ["#panel", /model-a\s+Answered as\s+model-a-2026/],
    ["#panel", /model-b.*Tokens\s+16,070 in · 1,700 out.*model-c/s],
    ["#panel", /model-c\s+Answered as\s+Unknown/],
    ["#panel", /Input tokens\s+48,210.*Cost\s+0.0831\s+Time\s+2 min 0 s/s],
  ]) {
    expect(await page.innerText(part)).toMatch(text);
  }
});

test("the page has every warning that the text output has", () => {
  const page = renderHtml(record({ trial: true, lasting_warnings: ["A note had no room"] }));
  for (const warning of ["This was a trial", "A note had no room", "model-c is unverified"])
    expect(page).toContain(warning);
});

test("a list item in a design is not drawn as a removed line", () => {
  expect(renderHtml(record({ mode: "design" }))).not.toContain('class="line removed"');
  expect(renderHtml(record())).toContain('class="line removed"');
});

test("the keyboard reaches a closed finding from the picture, and unfolds it", async (context) => {
  const page = await open(context, record());
  const focused = () => page.evaluate(() => document.activeElement.getAttribute("href"));
  for (let presses = 0; presses < 20 && (await focused()) !== "#finding-F4"; presses++) {
    await page.keyboard.press("Tab");
  }
  expect(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle)).toBe("solid");
  expect(await page.getByText("Detail of F4").isVisible()).toBe(false);
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.getByText("Detail of F4").isVisible()).toBe(true);
});

test.for(["light", "dark"])("all text has a contrast of 4.5 in the %s scheme", async (colorScheme, context) => {
  const review = record({ warnings: ["Careful"], error: { code: "DOWN", message: "503" } });
  const { pageLight, faint } = await (await open(context, review, { colorScheme })).evaluate(() => {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (colour) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const linear = (value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const behind = (element) => {
      const { backgroundColor } = getComputedStyle(element);
      return backgroundColor === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : luminance(backgroundColor);
    };
    const faint = [...document.body.querySelectorAll(":not(svg, svg *)")].filter((element) => {
      const ratio = luminance(getComputedStyle(element).color) / behind(element);
      return Math.max(ratio, 1 / ratio) < 4.5;
    });
    return { pageLight: behind(document.body) > 0.5, faint: faint.map((element) => element.outerHTML) };
  });
  expect(pageLight).toBe(colorScheme === "light");
  expect(faint).toEqual([]);
});

test("markup in every field stays text, and long words do not widen the page", async (context) => {
  const text = `"'></title></style><script>document.title=1</script><img src=x onerror=alert(1)>&lt;${"W".repeat(200)}`;
  const shapeOf = (page) => page.$$eval("*", (all) => all.map((node) => node.tagName + node.getAttributeNames()));
  const page = await open(context, recordFilledWith(text), PHONE);
  expect(await shapeOf(page)).toEqual(await shapeOf(await open(context, recordFilledWith("plain"))));
  expect(await page.innerText(".title")).toBe(text);
  expect(await page.title()).toContain(text);
  await unfold(page);
  expect(await overflow(page)).toBe(0);
});

test("what stands between backticks is shown as code", async (context) => {
  const code = `if (a < b) {\n  charge("${"W".repeat(90)}");\n}`;
  const texts = { title: "`pay()` runs twice", detail: "It calls `<b>`.", fix: `Write:\n\`\`\`js\n${code}\n\`\`\`` };
  const review = record({ findings: [finding("F1", "upheld", "!.. +++", texts)], warnings: ["Run `git fetch`."] });
  const page = await open(context, review, PHONE);
  expect(await page.innerText("main")).not.toContain("`");
  expect(await page.locator("#finding-F1 :is(h4, .prose, pre) code").allInnerTexts()).toEqual(["pay()", "<b>", code]);
  expect(await overflow(page)).toBe(0);
  const indented = `\`\`\`\n${code}\n\`\`\``.replace(/^/gm, "  ");
  expect(renderMarkdown(review)).toContain(`It calls \`<b>\`.\n- Fix: Write:\n  \n${indented}\n`);
});

test("characters that would reorder a quote are shown", () => {
  const page = renderHtml(recordFilledWith("admin\u202e\x1b"));
  expect(page).toContain("admin‹U+202E›‹U+001B›");
  expect(page).not.toContain("\u202e");
});

test("the policy would stop a script, should one get in", async (context) => {
  const page = await open(context, record());
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  expect(await page.title()).not.toBe("ran");
  expect(page.complaints.splice(0)).toEqual([expect.stringContaining("Content Security Policy")]);
});

test("a Chinese review has no English label", async (context) => {
  const page = await open(context, { ...recordFilledWith("文"), language: "zh", input: "partial" }, PHONE);
  expect(await page.getAttribute("html", "lang")).toBe("zh-Hans");
  await page.$$eval("code", (all) => all.map((code) => code.remove()));
  expect(new Set((await page.textContent("body")).match(/[a-z][a-z-]+/gi))).toEqual(
    new Set(["xp-gate", "token", "delphi-decisions", "yaml"]),
  );
});

test("a quote outside the subject, citations and each seat's look-ups are shown", async (context) => {
  const page = await open(context, teamRecord());
  await unfold(page);
  expect(await page.locator("#finding-F2 > .case figcaption").allInnerTexts()).toEqual([
    expect.stringMatching(/^src\/retry.ts:40\s+This file is not part of the subject/),
    "src/queue.ts:7",
    expect.stringMatching(/^src\/nowhere.ts\s+Unanchored/),
  ]);
  expect(await page.locator("#finding-F2 mark").allInnerTexts()).toEqual([" retry(pay);", " queue.push(pay);"]);
  const seats = await page.locator("#panel .model").allInnerTexts();
  expect(seats.map((seat) => seat.match(/Looked up.*/s)?.[0].split(/\n+/))).toEqual([
    ["Looked up (2)", "src/retry.ts", "search: charge("],
    undefined,
    ["Looked up (1)", "src/queue.ts"],
  ]);
});

test("a merged finding is one card, to which its old ids lead, and a decision links to what it settled", async (context) => {
  const page = await open(context, teamRecord(), PHONE);
  expect(await page.locator(".finding").count()).toBe(5);
  expect(await page.innerText("#finding-F1")).toMatch(/Raised by\s+Architecture, Technical, Feasibility/);
  expect(await page.getByText("Detail of F8").isVisible()).toBe(false);
  await page.evaluate(() => location.assign("#finding-F8"));
  await page.getByText("Detail of F8").waitFor();
  expect(await page.locator("#finding-F8 figcaption").innerText()).toBe("src/refund.ts:30");
  expect(await page.innerText("#decisions")).toMatch(/False positive · src\/pay.ts · settles F3.*not raised again/s);
  expect(await page.innerText("#finding-F3")).toMatch(/Settled by the team · False positive\s+It runs in the sandbox/);
  expect(await overflow(page)).toBe(0);
  expect(renderHtml(record())).not.toContain("#decisions");
});

test("an unfinished review shows its error, and no votes as its own", async (context) => {
  const stopped = { verdict: "PROCESS_BLOCK", error: { code: "DOWN", message: "Seat B got a 503." } };
  const text = await (await open(context, record({ ...stopped, rounds: [], findings: [] }))).innerText("main");
  expect(text).toMatch(/^Review not finished.*Seat B got a 503.*No round was finished.*for every seat to read/s);
  expect(renderHtml(record(stopped))).not.toContain("of 3 seats approve");
});

test("300 findings, 13 rounds and 5,000 files are all there, within a phone's width", async (context) => {
  const ballots = [0, 1, 2].flatMap((revision) => [2, 3, 4, 5].map((number) => round(number, revision, "-+-", 300)));
  const large = record({
    rounds: [round(1, 0, "-++", 300), ...ballots],
    findings: Array.from({ length: 300 }, (_, at) => finding(`F${at + 1}`, "disputed", "!.. +-+ +--")),
    files: Array.from({ length: 5000 }, (_, at) => ({ path: `src/${at}.ts`, left_out: null })),
  });
  const page = await open(context, large, PHONE);
  const counts = ["tbody a", "tbody a:visible", ".finding", ".files li"].map((part) => page.locator(part).count());
  expect(await Promise.all(counts)).toEqual([300, 10, 300, 5000]);
  const newest = await page.locator("thead th:visible").last().boundingBox();
  expect(newest.x + newest.width).toBeLessThan(PHONE.viewport.width);
  expect(await overflow(page)).toBe(0);
});
