import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import matter from "gray-matter";
import { expect, test } from "vitest";
import { VERDICTS } from "../../packages/core/src/terms.js";
import { TOOL } from "../../packages/host/src/tool/parameters.js";
import { REPOSITORY } from "../support/project.js";
import { HOMES, machine, tree } from "./machine.js";

const SKILL = join(REPOSITORY, "skills/delphi-review");
const read = (...parts) => readFileSync(join(...parts), "utf8");

const FIRES = `/delphi-review, delphi review, run delphi, run delphi review, start delphi, review this design,
  design review, review this architecture, architecture review, consensus review, code walkthrough, push review,
  review this PR with delphi, review the requirements, requirements review, /requirements-review, 评审这个需求,
  评审这个设计, 评审这个架构, 评审需求, 评审PR, 多专家评审, delphi评审, delphi 评审, 执行delphi, 启动delphi评审,
  is it built?, 验收评审`;
const RESTS = `how does delphi work, what is delphi review, review guidelines/steps/format/checklist/template,
  can you review this, I need a review, quick review, review my code quickly, just review this, peer review, PR review,
  review my PR, review my requirements document, 帮我review一下`;

test("the description keeps the phrases on which the skill fires apart from those on which it rests", () => {
  const phrases = (list) =>
    list
      .replace(/\.\s*$/, "")
      .split(",")
      .map((phrase) => phrase.trim());
  const [, fires, rests] = matter(read(SKILL, "SKILL.md")).data.description.split(/Use on:|Do not use on[^:]*:/);
  expect([phrases(fires), phrases(rests)]).toEqual([phrases(FIRES), phrases(RESTS)]);
});

test("the skill covers every verdict, and its references every parameter of the tool", () => {
  for (const verdict of VERDICTS) expect(read(SKILL, "SKILL.md")).toContain(`| \`${verdict}\` |`);
  const rows = read(SKILL, "references/orchestrator-dispatch.md").match(/(?<=^\| `)\w+/gm);
  expect(rows.sort()).toEqual(Object.keys(TOOL.shape).sort());
});

test("each host's copy is a valid Agent Skill of at most 100 lines, with read-only tools and all its references", async () => {
  const m = machine(Object.keys(HOMES));
  await m.init("--global");
  const copies = Object.keys(tree(m.home))
    .filter((path) => path.endsWith("delphi-review/SKILL.md"))
    .map(m.inHome);
  expect(copies).toHaveLength(6);
  for (const path of [join(SKILL, "SKILL.md"), ...copies]) {
    const { data, content } = matter(read(path));
    expect(Object.keys(data).sort()).toEqual(["allowed-tools", "description", "license", "name"]);
    expect(data.name).toBe(basename(dirname(path)));
    expect(data.description.length).toBeLessThanOrEqual(1024);
    expect(data["allowed-tools"]).toMatch(/^\S*delphi-review read grep glob$/i);
    expect(read(path).split("\n").length).toBeLessThanOrEqual(100);
    const linked = new Set(content.match(/(?<=\]\(references\/)[^)]+/g));
    expect([...linked].sort()).toEqual(readdirSync(join(dirname(path), "references")).sort());
    expect(/one model's opinion.*never evidence/.test(content)).toBe(path.includes(".qoder"));
  }
});
