import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectOf, WALKTHROUGH, XP_GATE } from "./project.mjs";
import { lookUp, withCalls } from "./provider.mjs";
import { measured, megabytes } from "./scale.mjs";
import { design } from "./subjects.mjs";
import { ratio, seconds, targetTable, whole } from "./table.mjs";

const SIZES = [4000, 40_000];

/** A small change, beside a folder of `count` files. */
function projectWithFolder(count) {
  const far = Array.from({ length: count }, (_, at) => [
    `far/${at % 100}/${at}.js`,
    `export const far${at} = ${at};\n`,
  ]);
  const before = { ...Object.fromEntries(far), "src/a.js": "total();\n", "design.md": design() };
  return projectOf({ before, after: { "src/a.js": "total(1);\n" } });
}

/** A review in which each seat makes one search, which must find `src/a.js` and name the folder that it lacks. */
async function searching(project, command) {
  const script = ({ turn, step }) =>
    turn === 0 && step === "round-1" ? lookUp(["search", { pattern: "total\\(" }]) : undefined;
  const run = await withCalls(() => measured(project, command), { script });
  const [result] = run.calls.flatMap(({ results }) => results);
  if (!/src\/a\.js:1.*"far\/"/s.test(result)) throw new Error(`The search went wrong: ${result}`);
  return run;
}

async function untrackedFolder(count) {
  const project = projectWithFolder(count);
  project.git("rm", "-r", "--cached", "--quiet", "far");
  return searching(project, [...XP_GATE, "review", "design.md"]);
}

/** Offline, so that a fetch would also fail the review. */
async function sparseClone(count) {
  const project = projectWithFolder(count);
  const [full, trace] = [join(project.home, "full"), join(project.home, "trace")];
  project.git("config", "uploadpack.allowFilter", "true");
  project.git("switch", "main");
  project.git("clone", "--filter=blob:none", "--sparse", pathToFileURL(project.root).href, "../sparse");
  project.git("-C", "../sparse", "sparse-checkout", "set", "src");
  renameSync(project.root, full);
  renameSync(join(project.home, "sparse"), project.root);
  project.git("remote", "set-url", "origin", join(project.home, "nowhere"));
  project.git("switch", "--create", "work");
  project.commit({ "src/a.js": "total(1);\n" }, "Pass the tax");
  const run = (command, options) =>
    project.run(command, { ...options, variables: { ...options?.variables, GIT_TRACE: trace } });
  const review = await searching({ ...project, run }, WALKTHROUGH);
  return { ...review, fetches: readFileSync(trace, "utf8").match(/built-in: git fetch/g)?.length ?? 0 };
}

function growthRows(what, [small, large]) {
  const [few, many] = SIZES.map(whole);
  const from = `${seconds(large.ms)}, ${seconds(small.ms)}`;
  return [
    {
      what: `${what} ${many} files: time over that of ${few}`,
      value: large.ms / small.ms,
      most: 10,
      show: ratio,
      from,
    },
    { what: "The same: peak memory", value: large.megabytes, most: 500, show: megabytes },
  ];
}

export async function measureLookUpGrowth() {
  const [clones, untracked] = [[], []];
  for (const count of SIZES) {
    clones.push(await sparseClone(count));
    untracked.push(await untrackedFolder(count));
  }
  return targetTable([
    ...growthRows("A walkthrough, offline, in a sparse partial clone that lacks", clones),
    { what: "The same: runs of `git fetch`", value: clones[0].fetches + clones[1].fetches, most: 0, show: whole },
    ...growthRows("A design review after `git rm -r --cached` of", untracked),
  ]);
}
