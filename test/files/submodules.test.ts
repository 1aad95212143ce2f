import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lookUp } from "../support/provider.js";
import { branchWithPanel, subjectOf } from "../walkthrough/panel.js";

/** A branch that moves `lib` on by one commit. `lib` has a submodule of its own. */
async function withSubmodule(options = {}) {
  const branch = await branchWithPanel({}, options);
  const { project } = branch;
  const commitIn = (folder, files) => {
    for (const [path, text] of Object.entries(files)) project.write(`${folder}/${path}`, text);
    for (const args of [["init"], ["add", "--all"], ["commit", "-m", "Work"]]) project.git("-C", folder, ...args);
  };
  commitIn("lib/deep", { "c.js": "one();\n" });
  commitIn("lib", { "a.js": "safe();\n", "b.js": "unchanged();\n" });
  project.git("add", "lib");
  project.commit({});
  project.git("branch", "--force", "main");
  commitIn("lib/deep", { "c.js": "two();\n" });
  commitIn("lib", { "a.js": "harm();\n", "yarn.lock": "a 1\n" });
  project.git("add", "lib");
  project.commit({});
  return branch;
}

const statuses = ({ files }) => files.map(({ path, reason = "read" }) => `${path} ${reason}`);

test("a submodule's change is shown, and its files can be looked up", async () => {
  const tools = lookUp(["search", { pattern: "unchanged" }], ["read_file", { path: "lib/a.js", side: "base" }]);
  const { project, walk } = await withSubmodule({ script: ({ turn }) => (turn === 0 ? tools : undefined) });
  project.write("lib/a.js", "uncommitted();\n");
  const result = await walk();
  expect(statuses(result)).toEqual([
    "lib read",
    "lib/a.js read",
    "lib/deep read",
    "lib/deep/c.js read",
    "lib/yarn.lock read",
  ]);
  expect(subjectOf(result.calls[0])).toMatch(/b\/lib\/a.js\n.*\n-safe\(\);\n\+harm\(\);[\s\S]*\+two\(\);/);
  expect(result.calls.at(-1).results).toEqual([
    expect.stringContaining("lib/b.js:1: unchanged();"),
    expect.stringContaining("1: safe();"),
  ]);
});

test("one that is not checked out is listed as left out, and is read once it is", async () => {
  const { project, walk } = await withSubmodule();
  const [here, away] = [join(project.root, "lib"), join(project.top, "lib")];
  renameSync(here, away);
  const without = await walk();
  expect(statuses(without)).toEqual(["lib submodule"]);
  expect(without.warnings).toContainEqual(expect.stringMatching(/^lib: .*git submodule update/));
  renameSync(away, here);
  const again = await walk();
  expect(again.reused).toBe(false);
  expect(subjectOf(again.calls[0])).toContain("+harm();");
});

test("one that the config ignores is not opened", async () => {
  const { walk } = await withSubmodule({ config: { ignore: ["lib"] } });
  expect(statuses(await walk())).toEqual(["lib ignored"]);
});
