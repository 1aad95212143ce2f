import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { guardEdit } from "@xp-gate/core/gates";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { remembering } from "../../packages/core/src/review/remember.js";
import { parseDecisions, withEntries } from "../../packages/core/src/subject/decisions.js";
import { saved } from "../files/samples.js";
import { closed } from "../gates/evidence.js";
import { waiveIn } from "../history/panel.js";
import { projectWithPanel, REPOSITORY, scratchProject } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { inTerminal } from "../support/terminal.js";
import { branchWithPanel } from "../walkthrough/panel.js";

const FILE = ".delphi-decisions.yaml";
const TEXT = readFileSync(join(REPOSITORY, "test/fixtures/decisions.v1.yaml"), "utf8");
const [ENTRY] = parse(TEXT).decisions;
const CODE = { "src/a.js": "run(eval(expression));\n" };

/** Seats that raise the finding whatever they are told. */
const stubborn = (call) => (call.ballot.length > 0 ? vote(call, "agree") : refuse([blocker(ENTRY.title, ENTRY.quote)]));

test("an entry in the base is told to the seats, blocks nothing, and is listed", async () => {
  const { project, walk } = await branchWithPanel({ [FILE]: TEXT }, { script: stubborn });
  project.commit(CODE);
  const result = await walk();
  expect(result).toMatchObject({
    code: 0,
    decisions: [{ ...ENTRY, applied_to: ["F1"] }],
    findings: [{ status: "waived" }],
  });
  expect(result.calls.map((call) => call.prompt.includes(ENTRY.reason))).toEqual([true, true, true]);
});

test("a change cannot bring its own entry, which counts once it is in the base", async () => {
  const { project, provider, walk } = await branchWithPanel({}, { script: stubborn });
  project.commit({ ...CODE, [FILE]: TEXT });
  expect(await walk()).toMatchObject({
    code: 1,
    warnings: expect.arrayContaining([expect.stringContaining("does not count yet")]),
  });
  project.git("switch", "main");
  project.commit({ [FILE]: TEXT });
  project.git("rebase", "main", "work");
  provider.script = stubborn;
  expect(await walk()).toMatchObject({ code: 0, waived: [{ id: "F1" }] });
});

test.for([
  ["its quote is gone", { "src/a.js": "run(parse(expression));\n" }],
  ["its file is not in the change", { "src/b.js": "run(eval(expression));\n" }],
])("an entry is not told of when %s", async ([, files]) => {
  const { project, walk } = await branchWithPanel({ [FILE]: TEXT, ...CODE }, { script: stubborn });
  project.commit(files);
  const { calls, failed_issues } = await walk();
  expect(calls[0].prompt).not.toContain(ENTRY.reason);
  if ("src/b.js" in files) expect(failed_issues).toMatchObject([{ file: "src/b.js" }]);
});

test("a broken file stops a review at its line, but not the review that mends it", async () => {
  const { project, walk } = await branchWithPanel({ [FILE]: TEXT.replace("major", "grave") });
  project.commit(CODE);
  expect(await walk()).toMatchObject({
    code: 2,
    error: { message: expect.stringMatching(/line 7: severity must be one of/) },
  });
  project.commit({ [FILE]: TEXT });
  expect((await walk()).code).toBe(0);
});

test.for([
  [TEXT.replace("    file", "\tfile"), /line 4: this is not YAML/],
  [TEXT.replace("eval(expression)", "a: b: c"), /line 5: this is not YAML/],
  [TEXT.replace("eval(expression)", "*pointer"), /line 5: .*in quotes/],
  [TEXT.replace("false-positive", "wontfix"), /line 3: kind must be one of/],
  [TEXT.replace(/ {4}reason.*\n/, ""), /line 3: reason must be/],
  [TEXT.replace("format: 1", "format: 2"), /line 1: format must be 1/],
  [TEXT.replace("decisions:", "decision:"), /line [23]: the file must have the keys/],
  [TEXT.replace("It runs", "Accepted in ticket #123, as it runs"), /line 8: reason would end at the #/],
  [TEXT.replace("eval(expression)", "#include <a.h>"), /line 5: quote would end at the #/],
  [TEXT.replace("reaches eval", "reaches eval # old"), /line 6: title would end at the #/],
  [TEXT.replace("a.js", "a.js:2"), /line 4: file must be the path alone/],
  [TEXT.replace("a.js", "a.js#L2-L4"), /line 4: file must be the path alone/],
  [`${TEXT}<<<<<<< HEAD\n`, /line 9/],
])("a slip is named with its line (%#)", async ([text, message]) => {
  await expect(parseDecisions(text)).rejects.toThrow(message);
});

test("the file reads the same as people save it, and any text goes through it unchanged", async () => {
  const typed = `\ufeff${TEXT.replace("major", "Major ").replace("src/a.js", ".\\src\\a.js").replaceAll("\n", "\r\n")}`;
  expect(await parseDecisions(typed)).toEqual([ENTRY]);
  expect(await parseDecisions(TEXT.replaceAll("\n", "\r"))).toEqual([ENTRY]);
  expect(await parseDecisions(`${TEXT.replace(ENTRY.title, '"$&" # ours')}      # below\n`)).toEqual([ENTRY]);
  for (const empty of ["", "# none yet\n", "format: 1\ndecisions:\n"]) expect(await parseDecisions(empty)).toEqual([]);
  const odd = ["404", "true", "a: b # c", "- x\n  y: [", "密码：“明文”", "*x", "'\"\\"].map((quote) => ({
    ...ENTRY,
    quote,
  }));
  for (const before of ["", TEXT]) {
    const written = await withEntries(before, [ENTRY, ...odd, ENTRY], isDeepStrictEqual);
    expect(await parseDecisions(written)).toEqual([ENTRY, ...odd]);
    expect(parse(written)).toEqual({ format: 1, decisions: [ENTRY, ...odd] });
    expect(written.includes("# or accepted-risk")).toBe(before !== "");
  }
});

test("waive --remember adds the entry by any id of the finding, and once committed it counts on another machine", async (context) => {
  const quote = "Passwords are stored in plain text.";
  const script = (call) =>
    call.round === 0 ? undefined : call.ballot.length ? vote(call, "agree") : refuse([blocker("Plain", quote)]);
  const { project } = await projectWithPanel(script);
  expect((await project.review(["design.md"])).failed_issues).toHaveLength(1);
  const terminal = inTerminal(context, project, [
    "waive",
    "F3",
    "--reason",
    "A demo: 演示",
    "--remember",
    "--false-positive",
  ]);
  await terminal.type("Accept this risk?", "y", "Enter");
  expect(await terminal.exited()).toBe(0);
  const entry = {
    kind: "false-positive",
    file: "design.md",
    quote,
    title: "Plain",
    severity: "major",
    reason: "A demo: 演示",
  };
  expect(parse(project.read(FILE))).toEqual({ format: 1, decisions: [entry] });
  rmSync(join(project.root, ".git/xp-gate"), { recursive: true });
  project.commit({ [FILE]: project.read(FILE) });
  expect(await project.review(["design.md"])).toMatchObject({ code: 0, decisions: [{ applied_to: ["F1"] }] });
});

test("a file in another encoding is an error, and never written back", async () => {
  const reason = "它在沙箱里运行，不会接触用户的数据";
  const { project, walk } = await branchWithPanel({ [FILE]: saved(TEXT.replace(ENTRY.reason, reason), "gb18030") });
  project.commit(CODE);
  const refused = { code: 2, error: { message: expect.stringContaining(`${FILE} is not UTF-8 text`) } };
  expect(await walk()).toMatchObject(refused);
  expect(await project.review(["src/a.js"])).toMatchObject(refused);
  await expect(remembering(project.root, [], true, ENTRY)).rejects.toThrow("Save it as UTF-8");
});

test("the edit guard keeps agents out of the file, outside a sprint too", () => {
  const { root } = scratchProject();
  expect(guardEdit({ cwd: root, paths: [FILE] })).toEqual(closed(/holds the team's decisions/));
});

test("a waiver can be remembered later, and the file's own quote is not taken for the code's", async () => {
  const { project, walk } = await branchWithPanel({}, { script: stubborn });
  project.commit(CODE);
  await walk();
  await waiveIn(project.root, "F1");
  expect((await walk()).code).toBe(0);
  await waiveIn(project.root, "F1", { remember: "false-positive" });
  expect(parse(project.read(FILE)).decisions).toEqual([ENTRY]);
  expect(await walk(["--uncommitted"])).toMatchObject({ code: 0, findings: [{ file: "src/a.js", status: "waived" }] });
});

test.for([
  ["as it was written", ENTRY, "Only staff reach it: see #12", (text) => text],
  ["with a shorter quote", { ...ENTRY, quote: "eval(" }, "404", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["of a higher severity", { ...ENTRY, severity: "critical" }, "两行\n的理由", (text) => text],
])("remembering again changes an entry %s, and keeps comments and line ends", async ([, entry, reason, save]) => {
  const other = { ...ENTRY, file: "src/b.js" };
  const text = stringify({ format: 1, decisions: [other, entry] }).replace(/(kind: .*)/g, "$1 # agreed");
  const before = save(`# Ours\n${text}`);
  const { project, walk } = await branchWithPanel({ [FILE]: before }, { script: stubborn });
  project.commit(CODE);
  await walk();
  await waiveIn(project.root, "F1", { remember: "accepted-risk", reason });
  const after = project.read(FILE);
  expect(parse(after).decisions).toEqual([other, { ...entry, kind: "accepted-risk", reason }]);
  expect(after.match(/# (Ours|agreed)\s*?\n/g)).toEqual(before.match(/# (Ours|agreed)\s*?\n/g));
});
