import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, scratchProject } from "../support/project.js";

const inDocs = readdirSync(join(REPOSITORY, "docs"), { recursive: true, encoding: "utf8" });
const PAGES = [
  "README.md",
  "README.zh-CN.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...inDocs.flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const textOf = (page) => readFileSync(join(REPOSITORY, page), "utf8");
const proseOf = (page) => textOf(page).replace(/^```[\s\S]*?^```/gm, "");

function anchorsOf(page) {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchor(heading));
}

test("every link in the manual leads to a file, and to a heading in it", () => {
  const links = PAGES.flatMap((page) =>
    [
      ...proseOf(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const leads = ({ target, anchor }) =>
    existsSync(join(REPOSITORY, target)) && (!anchor || anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test("the manual names every command and flag", async () => {
  const project = scratchProject();
  const help = async (...words) => (await project.run([...words, "--help"])).stdout;
  const commands = (await help()).match(/(?<=^ {2})[a-z][a-z-]+/gm).filter((name) => name !== "help");
  const flags = (await Promise.all(commands.map((name) => help(name)))).join().match(/--[a-z][a-z-]+/g);
  expect(commands).toContain("review");
  expect(commands.filter((name) => !textOf("docs/reference.md").includes(`\`${name}`))).toEqual([]);
  expect(flags.filter((flag) => !PAGES.some((page) => textOf(page).includes(flag)))).toEqual([]);
});
