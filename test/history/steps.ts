import { join } from "node:path";
import { expect } from "vitest";

/** What a user or an agent may do. Each step takes the world and a small number that chooses among its ways. */

const pick = (list, n) => list[n % list.length];
const WALK = { mode: "code-walkthrough" };
const branches = (world) => world.git("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n");
const ownRef = (world) => `refs/heads/${world.git("branch", "--show-current") || "detached"}`;

const someFile = (world, n) => pick(world.list("src"), n) ?? "src/a.js";

function edit(world, n, change) {
  const path = someFile(world, n);
  world.write(path, change(world.read(path)));
}

const line = (world) => `run("line ${++world.count}");\n`;

function add(world, n, text) {
  edit(world, n, (old) => old + text);
  world.commit();
}

function orAbort(world, command, ...args) {
  if (!world.tries(command, ...args)) world.tries(command, "--abort");
}

const FLAGS = [
  {},
  {},
  {},
  { base: "HEAD~1" },
  { level: "complex" },
  { maxRounds: 2 },
  { addressed: "All fixed." },
  { fresh: true },
];

export const CHANGE_STEPS = {
  commit: (world, n) => add(world, n, line(world)),
  async commitFault(world, n) {
    add(world, n, `run("fault1${++world.count}x");\n`);
    if (n % 4 > 0) await world.review(WALK, { isSharp: true });
  },
  fix(world) {
    for (const path of world.list("src")) world.write(path, world.read(path).replace(/^.*fault.*\n/m, line(world)));
    world.commit();
  },
  moveFile: (world, n) => world.tries("mv", someFile(world, n), `src/m${++world.count}.js`) && world.commit(),
  reword: (world) =>
    world.tries("rev-parse", "HEAD~1") && world.tries("commit", "--amend", "--message", `Reworded ${++world.count}`),
  squash: (world) => world.tries("reset", "--soft", "HEAD~2") && world.commit(),
  reset: (world) => world.tries("reset", "--hard", "HEAD~1"),
  revert: (world) => orAbort(world, "revert", "--no-edit", "HEAD"),
  branch: (world, n) => world.tries("switch", "--create", `b${++world.count}`, pick(["HEAD", "origin/main"], n)),
  switch: (world, n) => world.tries("switch", pick(branches(world), n)),
  rename: (world) => world.tries("branch", "--move", `r${++world.count}`),
  detach: (world) => world.tries("switch", "--detach"),
  cherryPick: (world, n) => orAbort(world, "cherry-pick", pick(branches(world), n)),
  merge: (world, n) => orAbort(world, "merge", "--no-edit", "-X", "theirs", pick(branches(world), n)),
  rebase: (world) => orAbort(world, "rebase", "origin/main"),
  workTree(world) {
    const left = world.cwd;
    world.cwd = world.main;
    if (left !== world.main) return world.git("worktree", "remove", "--force", left);
    const name = `w${++world.count}`;
    world.git("worktree", "add", "-b", name, join(world.top, name));
    world.cwd = join(world.top, name);
  },
  ignore(world, n) {
    world.ignored = world.ignored.length > 0 ? [] : [someFile(world, n)];
    world.configure();
  },
  liftGates: (world) => world.setGates(["no-such-branch"]),
  clean: (world) => world.tries("clean", "-Xfd"),
  stash: (world, n) => world.tries("stash", ...pick([["push", "--all"], ["push"], ["pop"]], n)),
  async commitFaultAndKill(world, n) {
    add(world, n, `run("fault1${++world.count}x");\n`);
    await world.reviewAndKill();
    add(world, n + 1, line(world));
  },
  /** The author claims a fix that is in no commit, to seats that believe it. */
  async claimFix(world, n) {
    if ((await world.review(WALK)).verdict !== "REQUEST_CHANGES") return;
    await world.review({ ...WALK, addressed: `It is fixed (${n}).` }, { isGullible: true });
  },
  async rebaseOntoCaller(world, n) {
    add(world, n, line(world));
    const first = await world.review(WALK, { searchesFor: "caller" });
    const caller = `caller${++world.count}x`;
    world.landOnMain(`${caller}.js`, `${caller}();\n`);
    orAbort(world, "rebase", "origin/main");
    const second = await world.review(WALK, { searchesFor: "caller" });
    const isOnCaller = first.found !== "" && first.verdict === "APPROVED" && world.read(`${caller}.js`) !== "";
    if (isOnCaller && second.verdict === "APPROVED")
      expect(second.found, "an approval outlived what its seats read").toContain(caller);
  },
  review: (world, n) => world.review({ ...WALK, ...pick(FLAGS, n) }, { isSharp: n % 3 === 0 }),
  async stopAndReword(world, n) {
    await world.review(WALK, { isSharp: n % 2 === 0, failsFor: "feasibility" });
    CHANGE_STEPS.reword(world);
    await world.review(WALK);
  },
  async reviewUncommitted(world, n) {
    edit(world, n, (old) => old + line(world));
    await world.review({ ...WALK, uncommitted: true });
    world.commit();
  },
  push: (world, n) => world.push(pick([ownRef(world), "refs/heads/main", "refs/for/main"], n)),
  async fixPushAndGoBack(world, n) {
    const ref = pick([ownRef(world), "refs/heads/main"], n);
    CHANGE_STEPS.fix(world);
    await world.review(WALK);
    await world.push(ref);
    CHANGE_STEPS.reset(world);
    await world.push(ref);
  },
  async reviewAndPush(world, n) {
    await world.review({ ...WALK, ...pick(FLAGS, n) });
    await world.push(pick([ownRef(world), "refs/heads/main"], n));
  },
};

const sentence = (world) => `Requirement ${++world.count} holds for every caller of the service.\n`;
const designs = (world) => world.list("docs");

function newDesign(world) {
  const path = `docs/d${++world.count}.md`;
  world.write(path, `# Design ${world.count}\n\n${sentence(world)}${sentence(world)}`);
  return path;
}

const someDesign = (world, n) => pick(designs(world), n) ?? newDesign(world);

function rewrite(world, n, change) {
  const path = someDesign(world, n);
  world.undo = [path, world.read(path)];
  world.write(path, change(world.read(path)));
}

export const DESIGN_STEPS = {
  write: newDesign,
  extend: (world, n) => rewrite(world, n, (text) => text + sentence(world)),
  async writeFault(world, n) {
    rewrite(world, n, (text) => `${text}The service relies on fault9${++world.count}x for its safety.\n`);
    await world.review({ files: n % 2 ? designs(world) : [world.undo[0]] }, { isSharp: true });
  },
  fix: (world, n) => rewrite(world, n, (text) => text.replace(/^.*fault.*\n/m, sentence(world))),
  undo: (world) => world.undo && world.write(...world.undo),
  rename(world, n) {
    const path = someDesign(world, n);
    world.write(`docs/r${++world.count}.md`, world.read(path));
    world.remove(path);
    world.undo = undefined;
  },
  moveSentence(world, n) {
    const [moved = ""] = /^.*fault.*\n/m.exec(world.read(someDesign(world, n))) ?? [];
    rewrite(world, n, (text) => text.replace(moved, ""));
    const path = newDesign(world);
    world.write(path, world.read(path) + moved);
  },
  delete: (world, n) => world.remove(someDesign(world, n)),
  branch(world, n) {
    CHANGE_STEPS.branch(world, n);
    world.feature++;
  },
  clean: CHANGE_STEPS.clean,
  renameBranch: CHANGE_STEPS.rename,
  reviewOne: (world, n) => world.review({ files: [someDesign(world, n)], ...pick(FLAGS.slice(4), n) }),
  reviewAll: (world, n) => someDesign(world, n) && world.review({ files: designs(world) }),
};
