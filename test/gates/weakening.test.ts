import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { guardEdit, verifyPush } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import { pushedProject } from "../history/pushed-project.js";
import { inTerminal } from "../support/terminal.js";
import { closed, gatedProject, OPEN, REQUIREMENTS, WALK, WALKTHROUGH } from "./evidence.js";

/** What weakens a review or a gate comes from the base, or from a person. */

const CONFIG = ".delphi-config.json";
const configure = (project, settings) => project.write(CONFIG, { ...project.json(CONFIG), ...settings });

/** `main` is pushed with a tracked config that has these settings. */
async function withTrackedConfig(settings) {
  const pushed = await pushedProject(settings);
  const { project } = pushed;
  project.git("switch", "main");
  project.commit({ [CONFIG]: project.read(CONFIG) });
  project.git("push", "origin", "main");
  project.git("switch", "-C", "work");
  return pushed;
}

describe("an ignore that the base lacks", () => {
  async function ignoring() {
    const pushed = await pushedProject({ ignore: ["lib/**"] });
    pushed.project.commit({ "lib/a.js": "unread();\n", "b.js": "read();\n" });
    return { ...pushed, result: await pushed.walk() };
  }

  test("keeps the file from the seats, and the approval opens no gate", async () => {
    const { project, result, gate, root } = await ignoring();
    expect(result.calls.map(({ prompt }) => prompt).join()).not.toContain("unread()");
    expect(result).toMatchObject({
      verdict: "APPROVED",
      evidence: [],
      next_step: expect.stringMatching(/lib\/a.js.*on a terminal/),
    });
    expect([verifyPush(root).ok, (await gate(["work"])).ok]).toEqual([false, false]);
    expect(JSON.parse((await project.run(["status", "--json"])).stdout).next).toBe("accept");
  });

  test("is accepted by a person, once for that list", async (context) => {
    const { project, walk, gate } = await ignoring();
    const terminal = inTerminal(context, project, ["review", ...WALK]);
    await terminal.type("No seat read lib/a.js", "y", "Enter");
    expect(await terminal.exited()).toBe(0);
    expect(project.json(WALKTHROUGH).accepted_unread).toEqual(["lib/a.js"]);
    project.commit({ "lib/b.js": "unread();\n" });
    await walk();
    expect(await gate(["work"])).toEqual(OPEN);
    configure(project, { ignore: ["lib/**", "b.js"] });
    expect((await walk()).evidence).toEqual([]);
  });
});

test("an ignore of the base needs nobody's word", async () => {
  const { project, walk, gate } = await withTrackedConfig({ ignore: ["lib/**"] });
  project.commit({ "lib/a.js": "unread();\n" });
  await walk();
  expect(await gate(["work"])).toEqual(OPEN);
});

test.for([
  ["an uncommitted edit", (project) => configure(project, { gates: { edit: false, push: { branches: ["none"] } } })],
  ["its removal", (project) => rmSync(join(project.root, CONFIG))],
  [
    "a commit that is not in the base",
    (project) => project.commit({ [CONFIG]: { gates: { push: { branches: ["none"] } } } }),
  ],
])("%s lifts nothing of a tracked config's gates", async ([, lift]) => {
  const { project, gate, root } = await withTrackedConfig({ gates: { edit: true } });
  project.commit({ "a.js": "unread();\n" });
  lift(project);
  expect(guardEdit({ cwd: root, paths: ["a.js"] })).toEqual(closed(/needs an approved design/));
  expect((await gate(["work"])).ok).toBe(false);
});

test("an uncommitted edit takes no check away", async () => {
  const { project, walk } = await withTrackedConfig({ checks: ["npm test"] });
  project.commit({ "a.js": "untested();\n" });
  configure(project, { checks: [] });
  const message = expect.stringMatching(/takes out the check "npm test". Commit that edit/);
  expect(await walk()).toMatchObject({ code: 2, calls: [], error: { message } });
});

test("the edit guard keeps agents out of every config and the store, in a sprint or outside one", async () => {
  const { project, root } = await gatedProject();
  const own = join(project.home, ".config/xp-gate");
  for (const path of [
    CONFIG,
    `app/${CONFIG}`,
    join(own, CONFIG),
    join(own, "allowed.json"),
    ".git/xp-gate/index.json",
  ]) {
    expect(guardEdit({ cwd: root, paths: [path] }).ok, path).toBe(false);
  }
  expect(guardEdit({ cwd: root, paths: ["src/app.js"] })).toEqual(OPEN);
});

test("while the guard acts, a push of source needs the build gate, and one of documents does not", async () => {
  const { project, walk, gate, root } = await pushedProject({ gates: { edit: true } });
  project.commit({ "notes.md": "# Notes\n" });
  await walk();
  expect(await gate(["work"])).toEqual(OPEN);
  project.commit({ "a.js": "written();\n" });
  await walk();
  const refused = closed(/a.js is source, which needs an approved design/);
  expect([await gate(["work"]), verifyPush(root)]).toEqual([refused, refused]);
  await project.review(["design.md"]);
  expect([await gate(["work"]), verifyPush(root)]).toEqual([OPEN, OPEN]);

  project.git("switch", "main");
  project.git("merge", "--no-ff", "--no-edit", "work");
  await walk();
  expect(await gate(["main"])).toEqual(OPEN);
});

test("each pushed branch answers to its own build gate, whichever is checked out", async () => {
  const { project, walk, gate } = await pushedProject({ gates: { edit: true } });
  project.commit({ "design.md": project.read("design.md"), "a.js": "designed();\n" });
  await project.review(["design.md"]);
  await walk();
  project.git("switch", "-c", "other", "main");
  project.commit({ "b.js": "undesigned();\n" });
  await walk();
  expect(JSON.parse((await project.run(["status", "--json"])).stdout).next).toBe("design");
  for (const branch of ["other", "work", "main"]) {
    project.git("switch", branch);
    expect([(await gate(["work"])).ok, (await gate(["other"])).ok], branch).toEqual([true, false]);
  }
});

test("a config that git does not track cannot take the default branch out of the push gate", async () => {
  const { project, gate } = await pushedProject({ gates: { push: { branches: ["release"] } } });
  project.commit({ "a.js": "unread();\n" });
  expect([(await gate(["work"])).ok, (await gate(["work", "refs/heads/main"])).ok]).toEqual([true, false]);
});

test("npm packs no evidence, and the statement in it is masked", async () => {
  const { project, approved, root } = await gatedProject();
  project.commit({ "package.json": { name: "shop", version: "1.0.0" } });
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  await approved(["--mode", "requirements", "--text", `The export signs in with ${token} each night.`]);
  expect(project.read(REQUIREMENTS)).not.toContain(token);
  expect((await project.run(["verify", "requirements"])).code).toBe(0);
  await approved(["design.md"]);
  await approved(WALK);
  expect([verifyPush(root), project.json(WALKTHROUGH).verdict]).toEqual([OPEN, "APPROVED"]);
  expect(project.git("status", "--porcelain")).toBe("?? design.md");
  const listed = execFileSync("npm", ["pack", "--dry-run", "--json"], {
    cwd: root,
    env: project.env,
    encoding: "utf8",
  });
  const paths = JSON.parse(listed)[0].files.map(({ path }) => path);
  expect(paths).toContain("src/app.js");
  expect(paths.filter((path) => /sprint-state|walkthrough|xp-gate/.test(path))).toEqual([]);
});
