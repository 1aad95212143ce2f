import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectOf, WALKTHROUGH, XP_GATE } from "./project.mjs";
import { blocker, refuse, vote, withCalls } from "./provider.mjs";
import { changeOf, design } from "./subjects.mjs";
import { ratio, targetTable, whole } from "./table.mjs";
import { median } from "./traffic.mjs";

const STORED = 2000;
const TAGS = 1000;
const RUNS = 15;
const MOST = 1.5;
const DESIGN = [...XP_GATE, "review", "design.md"];

const FAULTS = ["The first step has no limit.", "The second step has no owner."];
const rejecting = (call) =>
  call.ballot.length > 0 ? vote(call, "agree") : refuse(FAULTS.map((quote) => blocker(`Unsafe: ${quote}`, quote)));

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
  const { entries: models } = stored(source.root, "index.json");
  const entries = Array.from({ length: count }, (_, at) => {
    const model = models[at % models.length];
    const id = `20260101-000000-${at.toString(16).padStart(6, "0")}`;
    const renamed = (value) =>
      JSON.stringify(value)
        .replaceAll(model.id, id)
        .replaceAll("old.", `old-${at}.`)
        .replaceAll(" step ", ` step of ${at} `);
    project.write({ [`.git/xp-gate/${id}/record.json`]: renamed(stored(source.root, `${model.id}/record.json`)) });
    const [subject, commit] = [16, 20].map((bytes) => randomBytes(bytes).toString("hex"));
    return { ...JSON.parse(renamed(model)), branch: `work-${at}`, subject, commit, sequence: 0 };
  });
  const own = stored(project.root, "index.json");
  project.write({ ".git/xp-gate/index.json": JSON.stringify({ ...own, entries: [...entries, ...own.entries] }) });
}

/** A push of an approved branch, alone and with tags: half on new commits of its own, and half on pushed ones. */
async function measureTags() {
  const project = projectOf({ before: {}, after: { "a.py": "first()\n" } });
  const commitsOf = (count) =>
    Array.from(
      { length: count },
      (_, at) =>
        project.git("commit", "--allow-empty", `--message=Step ${at}`) && project.git("rev-parse", "HEAD").trim(),
    );
  const pushed = commitsOf(TAGS / 2);
  project.git("push", "origin", "work:main");
  project.commit({ "a.py": "second()\n" }, "Go on");
  const fresh = commitsOf(TAGS / 2);
  await withCalls(() => project.run(WALKTHROUGH));
  const lineOf = (commit, ref) => `x ${commit} ${ref} ${"0".repeat(40)}\n`;
  const branch = lineOf(fresh.at(-1), "refs/heads/work");
  const tags = [...pushed, ...fresh].map((commit, at) => lineOf(commit, `refs/tags/v${at}`)).join("");
  const times = [[], []];
  for (let turn = 0; turn < RUNS; turn++) {
    for (const [at, input] of [branch, tags + branch].entries())
      times[at].push((await project.run([...XP_GATE, "hook", "pre-push", "origin", "url"], { input })).ms);
  }
  const [none, all] = times.map(median);
  const from = `${whole(all)} ms, ${whole(none)} ms`;
  return { what: `A push with ${whole(TAGS)} tags, over one with none`, value: all / none, most: 5, show: ratio, from };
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
    await measureTags(),
  ]);
}
