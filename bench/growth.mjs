import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { projectOf, WALKTHROUGH } from "./project.mjs";
import { withCalls } from "./provider.mjs";
import { measured, megabytes } from "./scale.mjs";
import { ratio, seconds, targetTable, whole } from "./table.mjs";

const SMALL_CHANGE = { before: { "src/a.js": "a();\n" }, after: { "src/a.js": "b();\n" } };

function projectWithDump(size, config) {
  const project = projectOf({ ...SMALL_CHANGE, before: { ...SMALL_CHANGE.before, ...config } });
  const row = (id) => `INSERT INTO orders VALUES (${id}, 'Customer ${id % 9973}', ${(id * 7919) % 100_000}, 'paid');\n`;
  for (let [id, bytes] = [0, 0]; bytes < size * 1e6; id += 10_000) {
    const rows = Array.from({ length: 10_000 }, (_, at) => row(id + at)).join("");
    appendFileSync(join(project.root, "dump.sql"), rows);
    bytes += rows.length;
  }
  project.commit({}, "Add the orders");
  return project;
}

const withinLimits = (what, run, from) => [
  { what: `${what}: time`, value: run.ms, most: 5000, show: seconds, from },
  { what: `${what}: peak memory`, value: run.megabytes, most: 500, show: megabytes },
];

async function refusedDump(size) {
  const run = await measured(projectWithDump(size), [...WALKTHROUGH, "--dry-run"], { exits: [0, 2, 3] });
  const isRefused = run.output.includes("dump.sql holds over");
  return withinLimits(`A committed dump of ${size} MB`, run, isRefused ? "refused" : "read");
}

async function ignoredDumps() {
  const config = { ".delphi-config.json": JSON.stringify({ ignore: ["dump.sql"] }) };
  const review = (size) => withCalls(() => measured(projectWithDump(size, config), WALKTHROUGH));
  const [small, large] = [await review(20), await review(200)];
  const what = "An ignored dump of 200 MB, searched for secrets";
  const from = `${seconds(large.ms)}, ${seconds(small.ms)}`;
  return [
    { what: `${what}: time over that of 20 MB`, value: large.ms / small.ms, most: 12, show: ratio, from },
    { what: `${what}: peak memory`, value: large.megabytes, most: 500, show: megabytes },
  ];
}

async function buildFolder(count) {
  const project = projectOf(SMALL_CHANGE);
  const built = (at) => [`build/${at % 100}/${at}.js`, `export const chunk${at} = ${at};\n`.repeat(40)];
  project.write(Object.fromEntries(Array.from({ length: count }, (_, at) => built(at))));
  project.write({ "src/new.js": "c();\n" });
  const inGit = () =>
    readdirSync(join(project.root, ".git"), { recursive: true })
      .map((path) => statSync(join(project.root, ".git", path)))
      .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  const before = inGit();
  await project.run([...WALKTHROUGH, "--uncommitted", "--dry-run"]);
  const copied = inGit() - before;
  const run = await withCalls(() => measured(project, [...WALKTHROUGH, "--uncommitted"]));
  const what = `\`--uncommitted\` with ${whole(count)} build files`;
  return [
    ...withinLimits(what, run, `${run.calls.length} calls`),
    { what: `${what}: bytes that a dry run adds to \`.git\``, value: copied, most: 0, show: whole },
  ];
}

export async function measureGrowth() {
  return targetTable([
    ...(await refusedDump(20)),
    ...(await refusedDump(200)),
    ...(await ignoredDumps()),
    ...(await buildFolder(4000)),
    ...(await buildFolder(40_000)),
  ]);
}
