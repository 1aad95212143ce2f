import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectOf, WALKTHROUGH, XP_GATE } from "./project.mjs";
import { blocker, refuse, vote, withCalls } from "./provider.mjs";
import { changeOf, design } from "./subjects.mjs";
import { ratio, targetTable, whole } from "./table.mjs";
import { median } from "./traffic.mjs";

const STORED = 2000;
const RUNS = 15;
const MOST = 1.5;
const DESIGN = [...XP_GATE, "review", "design.md"];

const FAULTS = ["The first step has no limit.", "The second step has no owner."];
const rejecting = (call) =>
  call.ballot.length > 0 ? vote(call, "agree") : refuse(FAULTS.map((quote) => blocker(`Unsafe: ${quote}`, quote)));

/** Other marks, of the same number. */
const scrambled = (packed) => randomBytes(Buffer.from(packed, "base64").length).toString("base64");

/**
 * Copies of four real reviews, each as if of other text on a branch of its own. Half are rejections whose two blockers
 * nobody ever dealt with, which is the most that a review has to look through.
 */
async function storeReviews(project, count) {
  const source = projectOf({
    before: {},
    after: { "old.js": `${FAULTS.join("\n")}\nrun();\n`, "old.md": `${design()}\n${FAULTS.join("\n")}\n` },
  });
  for (const command of [WALKTHROUGH, [...XP_GATE, "review", "old.md"]]) {
    await withCalls(() => source.run(command));
    await withCalls(() => source.run([...command, "--fresh"], { exits: [1] }), { script: rejecting });
  }
  const stored = (root, name) => JSON.parse(readFileSync(join(root, ".git/xp-gate", name), "utf8"));
  const { entries: models } = stored(source.root, "docket.json");
  const entries = Array.from({ length: count }, (_, at) => {
    const model = models[at % models.length];
    const id = `20260101-000000-${at.toString(16).padStart(6, "0")}`;
    const renamed = (value) =>
      JSON.parse(JSON.stringify(value).replaceAll(model.id, id).replaceAll("old.", `old-${at}.`));
    const entry = {
      ...renamed(model),
      branch: `work-${at}`,
      subject: randomBytes(16).toString("hex"),
      sample: scrambled(model.sample),
    };
    entry.head &&= randomBytes(20).toString("hex");
    entry.rulings = entry.rulings.map((ruling) => ({
      ...ruling,
      quote: scrambled(ruling.quote),
      near: scrambled(ruling.near),
    }));
    project.write({
      [`.git/xp-gate/${id}/record.json`]: JSON.stringify(renamed(stored(source.root, `${model.id}/record.json`))),
    });
    return entry;
  });
  const own = stored(project.root, "docket.json");
  project.write({ ".git/xp-gate/index.json": JSON.stringify({ ...own, entries: [...entries, ...own.entries] }) });
}

async function reviewedProject(others) {
  const { before, after } = changeOf(200);
  const project = projectOf({ before, after: { ...after, "design.md": design() } });
  for (const command of [DESIGN, WALKTHROUGH]) await withCalls(() => project.run(command));
  await project.run([...XP_GATE, "phase-transition", "3", "in_progress"]);
  if (others > 0) await storeReviews(project, others);
  return project;
}

export async function measureHistory() {
  const [few, many] = [await reviewedProject(0), await reviewedProject(STORED - 2)];
  /** By turns, so that both meet the same load. */
  async function compare(what, work) {
    const times = [[], []];
    for (let turn = 0; turn < RUNS; turn++) {
      for (const [at, project] of [few, many].entries())
        times[at].push((await withCalls(() => work(project, turn))).ms);
    }
    const [two, all] = times.map(median);
    const from = `${whole(all)} ms, ${whole(two)} ms`;
    return {
      what: `${what}, with ${whole(STORED)} stored reviews over two`,
      value: all / two,
      most: MOST,
      show: ratio,
      from,
    };
  }
  const push = (project) => `HEAD ${project.git("rev-parse", "HEAD").trim()} refs/heads/work ${"0".repeat(40)}\n`;
  const edit = ({ root }) =>
    JSON.stringify({ cwd: root, tool_name: "Edit", tool_input: { file_path: "shop/order.py" } });
  return targetTable([
    await compare("`verify push`", (project) => project.run([...XP_GATE, "verify", "push"])),
    await compare("`hook pre-push`", (project) =>
      project.run([...XP_GATE, "hook", "pre-push", "origin", "url"], { input: push(project) }),
    ),
    await compare("`hook pre-tool-use`", (project) =>
      project.run([...XP_GATE, "hook", "pre-tool-use"], { input: edit(project) }),
    ),
    await compare("Unchanged walkthrough", (project) => project.run(WALKTHROUGH)),
    await compare("Unchanged design", (project) => project.run(DESIGN)),
    await compare("New walkthrough, with calls that take no time", (project, turn) => {
      project.commit({ [`step-${turn}.py`]: `step(${turn})\n` }, "One more step");
      return project.run(WALKTHROUGH);
    }),
  ]);
}
