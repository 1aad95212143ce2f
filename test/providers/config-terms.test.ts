import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { rulesForChange, termsAt } from "../../packages/core/src/config/terms.js";
import { readGateSettings } from "../../packages/core/src/evidence/gate-settings.js";
import { ignoreMatcher } from "../../packages/core/src/subject/change/globs.js";
import { projectWithPanel, scratchProject } from "../support/project.js";
import { PLAIN, projectWith, USER_CONFIG } from "./configs.js";

const FILE = ".delphi-config.json";
const load = (project) => loadConfig({ ...project, cwd: project.root });

describe("a key that would protect nothing", () => {
  test.each(
    Object.entries({
      ignore: ["ignores", "ignored", "ingore", "ignor", "ignorePaths", "ignore_patterns", "exclude", "ｉｇｎｏｒｅ"],
      lookups: ["lookup", "look_up", "max_lookups", "lookpus"],
      gates: ["gate", "gaets"],
      budget: ["budgets", "budjet", "tokenBudget"],
      checks: ["check"],
      rules: ["rule"],
    }).flatMap(([meant, keys]) => keys.map((key) => [key, meant])),
  )("%s is an error that names %s", (key, meant) => {
    expect(() => load(projectWith({ [key]: [] }))).toThrow(
      `${key} is not a known key, so it would protect nothing. Write "${meant}"`,
    );
  });

  test.each([
    [{ profiles: { work: { ...PLAIN, ignore: ["a"] } } }, "profiles.work.ignore is not a known key"],
    [{ ignore: ["a"], Ignore: ["b"] }, "Ignore is not a known key"],
    ['{ "ignore": ["a"], "ignore": ["b"] }', "ignore is set twice"],
    [{ gates: { edits: true } }, "gates.edits is not a known key"],
  ])("is an error when it is misplaced or repeated: %j", (config, message) => {
    expect(() => load(projectWith(config))).toThrow(message);
  });

  test.each(["gateway", "rate_limit", "hooks", "role", "language"])("is not suspected in %s", (key) => {
    expect(load(projectWith({ [key]: 1 })).warnings).toEqual([expect.stringContaining("unknown keys")]);
  });

  test("is an error in the user's own config too, whose broken seats stop nothing", () => {
    expect(() => load(projectWith(PLAIN, { [USER_CONFIG]: { ignores: ["a"] } }))).toThrow("ignores is not a known key");
    const broken = { ignore: ["a"], experts: { security: 1 }, num_experts: 2 };
    expect(load(projectWith(PLAIN, { [USER_CONFIG]: broken })).own.ignore).toEqual(["a"]);
  });
});

test.each([FILE, `pkg/${FILE}`, USER_CONFIG])("the project's absolute path in the ignore of %s is an error", (path) => {
  const project = projectWith(PLAIN);
  project.git("init");
  const link = join(project.top, "link");
  symlinkSync(project.root, link);
  for (const root of [project.root, link]) {
    project.write(path, { ignore: ["/data", `${root}/data/**`] });
    expect(() => load(project)).toThrow(/ignore\[1\] holds the project's absolute path.* write "\/data\/\*\*"/);
  }
  project.write(`.${link}/data/a`, "The pattern fits this file");
  expect(() => load(project)).not.toThrow();
});

describe("a config in a folder", () => {
  test("is an error when it turns off look-ups that are on for the project", () => {
    const project = scratchProject();
    project.write(`pkg/${FILE}`, { lookups: 0 });
    expect(() => load(project)).toThrow("lookups cannot be turned off for one folder");
    project.write(FILE, { lookups: 0 });
    expect(load(project).lookups).toBe(0);
  });

  test.each(["pkg", "apps/[id] {a,b}", "包/!甲", "a*"])("%s hides what its globs name from there", async (folder) => {
    const project = scratchProject();
    const ignore = ["*.csv", "/top.txt", "./data/raw", "dumps/", "win\\path", "\\[x\\].ts"];
    project.commit({ [FILE]: { ignore: ["!*.csv"] }, [`${folder}/${FILE}`]: { ignore } });
    const isHidden = await ignoreMatcher(load(project).ignore);
    const hidden = ["a.csv", "x/a.csv", "top.txt", "data/raw/a", "x/dumps/a", "win/path", "x/[x].ts"];
    expect(hidden.filter((path) => !isHidden(`${folder}/${path}`))).toEqual([]);
    expect(["x/top.txt", "x/data/raw/a", "dumps", "a.ts"].filter((path) => isHidden(`${folder}/${path}`))).toEqual([]);
    expect(["a.csv", "ab/a.csv", `x/${folder}/a.csv`].filter(isHidden)).toEqual([]);
  });

  test("takes back nothing that the root hides, and says so", async () => {
    const project = scratchProject();
    project.commit({ [FILE]: { ignore: ["*.csv"] }, [`pkg/${FILE}`]: { ignore: ["!a.csv"] } });
    expect(load(project)).toMatchObject({
      ignore: ["*.csv"],
      warnings: [expect.stringContaining("takes nothing back")],
    });
  });

  test("has its rules apply to that folder, and none of its other keys", () => {
    const project = scratchProject();
    const rules = [{ text: "All" }, { paths: ["*.ts", "!gen/a.ts"], text: "Some" }];
    project.write(`pkg/${FILE}`, { rules, checks: ["make"], num_experts: 2 });
    expect(load(project)).toMatchObject({
      checks: [],
      rules: [
        { paths: ["/pkg/"], text: "All" },
        { paths: ["/pkg/**/*.ts", "!/pkg/gen/a.ts"], text: "Some" },
      ],
    });
  });

  test("counts when git ignores it or it is not checked out, but not inside an ignored folder", () => {
    const project = scratchProject();
    project.commit({ [`sparse/${FILE}`]: { ignore: ["/a"] } });
    rmSync(join(project.root, "sparse"), { recursive: true });
    project.write(".gitignore", `${FILE}\nnode_modules\n`);
    for (const folder of ["own", "node_modules/dep"]) project.write(`${folder}/${FILE}`, { ignore: ["/a"] });
    expect(load(project).ignore).toEqual(["/own/a", "/sparse/a"]);
  });

  test.each(['{ "ignores": ["a"] }', '{ "ignore": "a" }', "{"])("is an error when it says %s", (text) => {
    const project = scratchProject();
    project.write(`pkg/${FILE}`, text);
    expect(() => load(project)).toThrow(join("pkg", FILE));
  });
});

test("a commit's terms are those that were committed, in the root and in folders", () => {
  const project = scratchProject();
  project.write("team.json", Buffer.from('\ufeff{ "ignore": ["备份"] }', "utf16le"));
  symlinkSync("team.json", join(project.root, FILE));
  project.write(`broken/${FILE}`, "{");
  project.write(`包/b/${FILE}`, { ignore: ["/a"], rules: [{ text: "Rule" }] });
  project.git("add", "--force", ".");
  const commit = project.commit({ "a.txt": "a" });
  project.write(`包/b/${FILE}`, { ignore: ["**"] });
  expect(termsAt(project.root, commit)).toEqual({
    ignore: ["备份", "/包/b/a"],
    rules: [{ paths: ["/包/b/"], text: "Rule" }],
  });
  for (const absent of ["gone.json", "../outside.json"]) {
    expect(termsAt(project.root, commit, absent).ignore).toEqual(["/包/b/a"]);
  }
  expect(termsAt(project.root, null)).toEqual({ ignore: [], rules: [] });
});

test("a change is judged by each tracked config's rules in the base, and by the untracked ones as they are", () => {
  const project = scratchProject();
  const saying = (text) => ({ rules: [{ text }] });
  const base = project.commit({ [FILE]: saying("Root"), [`a/${FILE}`]: saying("Agreed") });
  const head = project.commit({ [`a/${FILE}`]: saying("Rewritten"), [`b/${FILE}`]: saying("Added") });
  project.write(`c/${FILE}`, saying("Own"));
  expect(rulesForChange(load(project), { base, head }).map(({ text }) => text)).toEqual(["Own", "Root", "Agreed"]);
});

test("a package's rules reach the seats of a walkthrough, and the files that it ignores do not", async () => {
  const { project, provider } = await projectWithPanel();
  project.commit({ [`pkg/${FILE}`]: { ignore: ["data/"], rules: [{ text: "Amounts are in cents." }] } });
  project.git("switch", "--create", "work");
  project.commit({
    "pkg/data/customers.txt": "Kept here\n",
    "pkg/pay.js": "pay();\n",
    "data/open.txt": "Sent along\n",
  });
  await project.review(["--mode", "code-walkthrough"]);
  const sent = provider.calls.map(({ prompt }) => prompt).join();
  expect(["Amounts are in cents.", "Sent along", "Kept here"].map((text) => sent.includes(text))).toEqual([
    true,
    true,
    false,
  ]);
});

test("a misspelt gates key switches the edit guard on, and is named", () => {
  expect(readGateSettings(projectWith({ gate: { edit: true } }).root)).toEqual({
    edit: true,
    fault: expect.stringContaining("gate is not a known key"),
  });
});
